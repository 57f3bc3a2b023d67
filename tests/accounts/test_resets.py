import re
from functools import partial

import pytest
from django.test import Client, override_settings

from accounts import passwords, resets
from accounts.models import User
from lounge.lib.outbox.models import Outgoing
from tests.support.mail import MailServer
from tests.support.members import PASSWORD, client_of, make_member, sign_in, sign_up, who_is
from tests.support.outbox import come_due, send_all
from tests.support.processes import at_once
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
    """Post the form, and try once to send its mail."""
    answer = post(*email, **request)
    send_all()
    return answer


def links_in(mail):
    return re.findall(r"https://whot\.example(/\S+)", mail.get_content())


def test_a_link_sets_a_password_once_and_lifts_a_lockout(mails):
    member = make_member("Sa'adu Ɗan", email="Ada@example.org")
    elsewhere, guest = client_of(member), make_user(is_guest=True)
    for _ in range(passwords.WRONG_PASSWORDS.most):
        sign_in(Client(), member.name, "not it")
    assert "/accounts/recover/" in sign_in(Client(), member.name).text
    assert "/accounts/reset/" in Client().get("/accounts/recover/").text

    ask(headers={"Host": "other.example"})
    [mail] = mails
    assert (mail["To"], mail.get_content_type()) == ("Ada@example.org", "text/plain")
    assert "Sa'adu Ɗan" in mail.get_content()
    assert "other.example" not in str(mail)

    [link], client = links_in(mail), client_of(guest)
    client.post(link, NEW)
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
    assert Client().post(first, NEW).status_code == 403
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
def test_a_mail_goes_once_a_setting_is_put_right(mails, caplog, setting, wrong, logged):
    make_member(email="ada@example.org")
    with override_settings(**{setting: wrong()}):
        for _ in range(resets.TO_A_MAILBOX.most):
            assert ask().status_code == 302
            come_due()
    assert f"will be tried again: {logged}" in caplog.text
    assert not mails
    send_all()
    assert len(mails) == 1


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
@pytest.mark.parametrize(("code", "delivered"), [(451, 1), (550, 0)])
def test_a_mail_is_tried_again_unless_refused_for_good(smtp, caplog, command, code, delivered):
    make_member(email="ada@example.org")
    smtp.refusals[command].append(f"{code} Not for ada@example.org")
    ask()
    assert not smtp.mails
    come_due()
    send_all()
    assert (len(smtp.mails), Outgoing.objects.count()) == (delivered, 0)
    assert str(code) in caplog.text
    assert "ada@" not in caplog.text


def test_only_the_address_is_stored_and_an_erased_account_gets_no_late_mail(smtp):
    ada = make_member(email="ada@example.org")
    smtp.refusals["DATA"].append("451 Later")
    ask("Ada@example.org")
    stored = Outgoing.objects.values_list("key", "values").get()
    assert stored == ("ada@example.org", {"typed": "Ada@example.org"})
    ada.delete()
    come_due()
    send_all()
    assert (smtp.mails, Outgoing.objects.count()) == ([], 0)


def test_only_so_much_waits(mails, monkeypatch):
    monkeypatch.setattr(resets, "MOST_WAITING", 2)
    assert [post(f"{name}@example.org").status_code for name in "aabc"] == [302, 302, 302, 429]
    send_all()
    assert post().status_code == 302


def test_serve_sends_what_was_left_and_a_stalled_mail_server_holds_up_no_page(smtp, serve):
    make_member(email="ada@example.org")
    make_member(email="bisi@example.org")
    post("bisi@example.org")
    server = serve(
        WHOT_URL="http://whot.example",
        WHOT_SMTP_HOST="127.0.0.1",
        WHOT_SMTP_PORT=smtp.port,
        WHOT_SMTP_USER=smtp.LOGIN[0],
        WHOT_SMTP_PASSWORD=smtp.LOGIN[1],
    )
    wait_until(lambda: smtp.mails)
    with smtp.stalled():
        answer = Visitor(server).post("/accounts/reset/", email="ada@example.org")
        assert (answer.url.path, len(smtp.mails)) == ("/accounts/reset/sent/", 1)
    wait_until(lambda: not Outgoing.objects.exists())
    assert [mail["To"] for mail in smtp.mails] == ["bisi@example.org", "ada@example.org"]
    assert smtp.mails[0]["From"] == "Whot Lounge <lounge@whot.example>"


def give_address(client, email):
    answer = client.post(
        "/accounts/email/", {"email": email, "old_password": PASSWORD}, follow=True
    )
    send_all()
    return answer.text


def test_no_reset_goes_to_an_address_until_it_is_confirmed(mails, client):
    sign_up(client, "Ada", email="ada@example.org")
    ask()
    [[link]] = map(links_in, mails)
    assert "ada@example.org" in Client().get(link).text
    ask()
    assert len(mails) == 1

    assert (stranger := Client()).post(link).status_code == 302
    assert (who_is(stranger), stranger.post(link).status_code) == (None, 410)
    ask()
    assert "A new password for Ada" in Client().get(*links_in(mails[1])).text


def test_links_follow_the_address_that_is_the_accounts(mails):
    client = client_of(make_member(email="ada@example.org"))
    ask()
    for email in "typo@example.org", "new@example.org":
        give_address(client, email)
    [reset], [mistyped], [confirm] = map(links_in, mails)
    assert [Client().get(link).status_code for link in (reset, mistyped)] == [200, 410]
    client.post(confirm)
    assert (who_is(client).email, Client().get(reset).status_code) == ("new@example.org", 410)


def test_a_mailbox_is_not_flooded_with_confirmations(mails):
    client = client_of(make_member())
    *sent, held = (
        give_address(client, "a@example.org") for _ in range(resets.CONFIRMATIONS.most + 1)
    )
    assert len(mails) == sum("on its way" in page for page in sent) == resets.CONFIRMATIONS.most
    assert "No mail can go" in held


def test_of_two_who_race_for_a_reset_link_one_gets_in(mails):
    ada, racers = make_member(email="ada@example.org"), [Client(), Client()]
    ask()
    at_once(*(partial(one.post, *links_in(mails[0]), NEW) for one in racers))
    assert {who_is(one) for one in racers} == {ada, None}


def test_without_mail_the_option_is_hidden(db, client):
    assert "/accounts/reset/" not in client.get("/accounts/recover/").text
    assert ask().status_code == 404
