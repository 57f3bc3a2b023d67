"""What every socket in the lounge has in common: who may connect, pings and limits."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from accounts.models import User
from lounge.tables import live
from lounge.tables.errors import RefusedError
from lounge.tables.live import metrics
from lounge.tables.live.bus import Listener, Message
from lounge.tables.screens import notice

SOCKETS_FOR_A_USER = 12
# Pings and refused messages. Moves that the rules accept limit themselves.
MESSAGES_A_SECOND = 10
MESSAGE_BURST = 40

# Close codes. A browser answers the first by loading its page again.
LOOK_AGAIN = 4001
TOO_MANY = 4029

PONG = " "
UNREADABLE = "That message could not be read"


class LoungeSocket(AsyncWebsocketConsumer):
    """Takes JSON objects and sends HTML for out-of-band swaps. `{}` is a ping.

    Sockets have no channel of their own: they `listen` on the process's bus.
    """

    user: User | None = None
    user_id: int | None = None
    origin = ""
    pinged_at: float | None = None
    is_open = False

    async def admits(self) -> bool:
        """Whether this visitor may connect."""
        return True

    async def opened(self) -> None:
        """Send the first frame."""

    async def received(self, message: Message) -> None:
        """Act on a message, or raise RefusedError to tell its sender why not."""
        raise RefusedError(UNREADABLE)

    def closed(self) -> None:
        """Let go of whatever `opened` took."""

    def listen(self, topic: str, listener: Listener) -> None:
        """Subscribe for as long as this socket is open."""
        self._subscriptions.append((topic, listener))
        live.floor().bus.subscribe(topic, listener)

    async def push(self, html: str) -> None:
        if self.is_open:
            with suppress(Disconnected):
                await self.base_send({"type": "websocket.send", "text": html})

    def hang_up(self, code: int = LOOK_AGAIN) -> None:
        if self.is_open:
            self.is_open = False
            live.floor().spawn(self.close(code))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._subscriptions: list[tuple[str, Listener]] = []
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        try:
            with metrics.SOCKETS.track_inprogress():
                await super().__call__(scope, receive, send)
        finally:
            self.is_open = False
            for topic, listener in self._subscriptions:
                live.floor().bus.unsubscribe(topic, listener)
            self.closed()

    async def dispatch(self, message: Message) -> None:
        # Channels would first wait on its one database thread, which we never use.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if self.scope["user"].is_authenticated:
            self.user = self.scope["user"]._wrapped
            self.user_id = self.scope["user"].pk
        try:
            welcome = self._is_from_our_page() and await self.admits()
        except RefusedError:
            welcome = False
        if not welcome:
            await self.close()
            return
        await self.accept()
        self.is_open = True
        if self.user_id:
            topic = f"user.{self.user_id}"
            if live.floor().bus.listener_count(topic) >= SOCKETS_FOR_A_USER:
                await self._turn_out("You have too many tabs open. Close some, then reload")
                return
            self.listen(topic, lambda _: self.hang_up())
        await self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            if message := _read(text_data):
                await self.received(message)
                return
            self.pinged_at = time.time()
            answer = PONG
        except RefusedError as refusal:
            answer = notice(str(refusal))
        if self._spend_allowance():
            await self.push(answer)
        else:
            await self._turn_out("Too many messages at once")

    def _is_from_our_page(self) -> bool:
        """CSRF tokens do not cover sockets, but a browser always says which site opened one."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host, origin = headers.get(b"host", ""), headers.get(b"origin")
        self.origin = settings.WHOT_URL or origin or f"http://{host}"
        with suppress(ValueError):
            return origin in (None, settings.WHOT_URL) or urlsplit(origin).netloc == host
        return False

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._allowance_at) * MESSAGES_A_SECOND
        self._allowance, self._allowance_at = min(self._allowance + earned, MESSAGE_BURST) - 1, now
        return self._allowance >= 0

    async def _turn_out(self, reason: str) -> None:
        await self.push(notice(reason))
        self.hang_up(TOO_MANY)


def _read(text: str | None) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text or ""), dict):
            return message
    raise RefusedError(UNREADABLE)
