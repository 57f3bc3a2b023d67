"""A real SMTP server on loopback, which takes mail only after STARTTLS and a login."""

import asyncio
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.services import free_port, make_certificate


class MailServer:
    LOGIN = "lounge", "stamp & seal"

    def __init__(self, folder):
        self.mails, self.port, self._stalled = [], free_port(), False
        self.refusals = {"RCPT": [], "DATA": []}
        """Replies to give to these commands, one each time, before taking mail again."""
        self.certificate, key = make_certificate(folder)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate, key)
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="mail.example",
            ready_timeout=60,
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=self._check_login,
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    @contextmanager
    def stalled(self):
        self._stalled = True
        try:
            yield
        finally:
            self._stalled = False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals["RCPT"]:
            return self.refusals["RCPT"].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refusals["DATA"]:
            return self.refusals["DATA"].pop(0)
        while self._stalled:
            await asyncio.sleep(0.01)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def _check_login(self, server, session, envelope, mechanism, given):
        login = given.login.decode(), given.password.decode()
        return AuthResult(success=login == self.LOGIN, handled=False)
