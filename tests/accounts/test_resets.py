import re
import socketserver
from email import message_from_bytes, policy
from threading import Thread

import pytest
from django.test import Client

from accounts import passwords, resets
from accounts.models import User
from tests.support.members import client_of, make_member, sign_in, who_is
from tests.support.services import free_port
from tests.support.tables import make_user

NEW = {"new_password1": "suya at night", "new_password2": "suya at night"}


class Postman(socketserver.StreamRequestHandler):
    """Just enough SMTP to take a mail."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                mail = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mails.append(message_from_bytes(mail, policy=policy.default))
            self.wfile.write(b"250 ok\r\n")


@pytest.fixture
def mails(db, settings):
    with socketserver.TCPServer(("127.0.0.1", 0), Postman) as server:
        server.mails = []
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_USE_TLS = False
        settings.WHOT_URL = "https://whot.example"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.mails
        server.shutdown()


def ask(email="ada@example.org", **request):
    return Client().post("/accounts/reset/", {"email": email}, **request)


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


def test_known_and_unknown_addresses_get_the_same_answers_and_the_same_limit(mails):
    make_member(email="ada@example.org")
    for email in "ada@example.org", "nobody@example.org":
        answers = [ask(spelling).status_code for spelling in [email, email.upper()] * 2]
        assert answers == [302, 302, 302, 429]
    assert len(mails) == resets.TO_A_MAILBOX.most


def test_a_dead_mail_server_is_logged(mails, settings, caplog):
    make_member(email="ada@example.org")
    settings.EMAIL_PORT = free_port()
    assert ask().status_code == 302
    assert "could not be sent: ConnectionRefusedError" in caplog.text


@pytest.mark.parametrize("who", ["x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "%ff"])
def test_a_mangled_link_says_so(mails, client, who):
    assert "no longer works" in client.get(f"/accounts/reset/{who}/x-y/").text


def test_without_mail_the_option_is_hidden(db, client):
    assert "/accounts/reset/" not in client.get("/accounts/login/").text
    assert ask().status_code == 404
