import re

import pytest
from django.test import Client, override_settings

from accounts import passwords, resets
from accounts.models import User
from tests.support.mail import MailServer
from tests.support.members import client_of, make_member, sign_in, who_is
from tests.support.services import free_port, wait_until
from tests.support.tables import make_user
from tests.support.visitors import Visitor

NEW = {"new_password1": "suya at night", "new_password2": "suya at night"}


@pytest.fixture
def smtp(lounge_db, settings, tmp_path, monkeypatch):
    with MailServer(tmp_path) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = server.LOGIN
        settings.WHOT_URL = "https://whot.example"
        yield server


@pytest.fixture
def mails(smtp):
    return smtp.mails


def post(email="ada@example.org", **request):
    return Client().post("/accounts/reset/", {"email": email}, **request)


def ask(*email, **request):
    """Post the form, and wait until its mail has gone or failed."""
    answer = post(*email, **request)
    resets._sender.submit(int).result()
    return answer


def links_in(mail):
    return re.findall(r"https://whot\.example(/\S+)", mail.get_content())


def test_a_link_sets_a_password_once_and_lifts_a_lockout(mails):
    member = make_member("Sa'adu Ɗan", email="Ada@example.org")
    elsewhere, guest = client_of(member), make_user(is_guest=True)
    for _ in range(passwords.WRONG_PASSWORDS.most):
        sign_in(Client(), member.name, "not it")
    assert "/accounts/reset/" in sign_in(Client(), member.name).text

    ask(headers={"Host": "other.example"})
    [mail] = mails
    assert (mail["To"], mail.get_content_type()) == ("Ada@example.org", "text/plain")
    assert "Sa'adu Ɗan" in mail.get_content()
    assert "other.example" not in str(mail)

    [link], client = links_in(mail), client_of(guest)
    client.post(client.get(link).url, NEW)
    assert (who_is(client), who_is(elsewhere)) == (member, None)
    assert not User.objects.filter(pk=guest.pk).exists()
    assert sign_in(Client(), member.name, "suya at night").status_code == 302
    assert "no longer works" in Client().get(link).text


def test_a_shared_mailbox_gets_one_mail_and_the_suspended_get_no_link(mails):
    ada, _, _ = (make_member(email="ada@example.org", is_active=on) for on in (True, True, False))
    ask()
    [mail] = mails
    first, second = links_in(mail)
    User.objects.filter(pk=ada.pk).update(is_active=False)
    assert "no longer works" in Client().get(first).text
    assert "A new password" in Client().get(second, follow=True).text


def test_known_and_unknown_addresses_get_the_same_answers_even_past_the_limit(mails):
    make_member(email="ada@example.org")
    for email in "ada@example.org", "nobody@example.org":
        answers = [ask(spelling).url for spelling in [email, email.upper()] * 2]
        assert answers == ["/accounts/reset/sent/"] * 4
    assert len(mails) == resets.TO_A_MAILBOX.most


@pytest.mark.parametrize(
    ("setting", "wrong", "logged"),
    [
        ("EMAIL_PORT", free_port, "ConnectionRefusedError"),
        ("EMAIL_HOST_PASSWORD", lambda: "not it", "SMTPAuthenticationError"),
        ("EMAIL_HOST", lambda: "localhost", "SSLCertVerificationError"),
    ],
)
def test_a_failed_mail_is_logged_and_costs_no_allowance(mails, caplog, setting, wrong, logged):
    make_member(email="ada@example.org")
    with override_settings(**{setting: wrong()}):
        for _ in range(resets.TO_A_MAILBOX.most):
            assert ask().status_code == 302
    assert f"could not be sent: {logged}" in caplog.text
    assert not mails
    ask()
    assert len(mails) == 1


def test_a_stalled_mail_server_holds_up_no_page_and_only_so_much_waits(smtp):
    make_member(email="ada@example.org")
    with smtp.stalled():
        answers = [post().status_code for _ in range(resets.MOST_WAITING + 1)]
        assert answers == [302] * resets.MOST_WAITING + [429]
        assert not smtp.mails
    wait_until(lambda: ask().status_code == 302)
    assert len(smtp.mails) == resets.TO_A_MAILBOX.most


def test_serve_mails_with_starttls_and_a_login(smtp, serve):
    make_member(email="ada@example.org")
    server = serve(
        WHOT_URL="http://whot.example",
        WHOT_SMTP_HOST="127.0.0.1",
        WHOT_SMTP_PORT=smtp.port,
        WHOT_SMTP_USER=smtp.LOGIN[0],
        WHOT_SMTP_PASSWORD=smtp.LOGIN[1],
    )
    Visitor(server).post("/accounts/reset/", email="ada@example.org")
    [mail] = wait_until(lambda: smtp.mails)
    assert mail["From"] == "Whot Lounge <lounge@whot.example>"


@pytest.mark.parametrize("who", ["x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "%ff"])
def test_a_mangled_link_says_so(mails, client, who):
    assert "no longer works" in client.get(f"/accounts/reset/{who}/x-y/").text


def test_without_mail_the_option_is_hidden(db, client):
    assert "/accounts/reset/" not in client.get("/accounts/login/").text
    assert ask().status_code == 404
