"""What every socket in the lounge has in common: who may connect, pings and limits."""

from __future__ import annotations

import json
import secrets
import time
from collections import Counter
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import islice
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from accounts.limits import TooManyError
from accounts.models import User
from lounge.tables import live, passes
from lounge.tables.errors import RefusedError, TryAgainError
from lounge.tables.live import metrics
from lounge.tables.live.bus import Listener, Message
from lounge.tables.live.database import OUTAGES
from lounge.tables.live.floor import Floor
from lounge.tables.screens import notice

SOCKETS_FOR_A_USER = 12
# In one process. A stranger can only watch, and a whole carrier may be behind one address.
STRANGERS_AT_AN_ADDRESS = 2000
MESSAGES_A_SECOND = 10
MESSAGE_BURST = 40
CHECKED_AT_ONCE = 500

# Close codes. A browser answers the first by loading its page again.
LOOK_AGAIN = 4001
COME_BACK = 4013
TOO_FAST = 4029
TOO_MANY_TABS = 4030

PONG = " "
UNREADABLE = "That message could not be read"


class LoungeSocket(AsyncWebsocketConsumer):
    """Takes JSON objects and sends HTML for out-of-band swaps. `{}` is a ping.

    Sockets have no channel of their own: they `listen` on the process's bus.
    """

    user: User | None = None
    user_id: int | None = None
    browser: str | None = None
    """The cookie that tells one stranger from another."""
    origin = ""
    pinged_at: float | None = None
    is_open = False
    paces_itself = False
    """Whether messages that `received` accepts are left out of the limit, as legal moves are."""

    @property
    def address(self) -> str:
        return str(self.scope["client"][0])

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
        bus = live.floor().bus
        bus.subscribe(topic, listener)
        self._on_leaving.callback(bus.unsubscribe, topic, listener)

    async def push(self, html: str) -> None:
        if self.is_open:
            with suppress(Disconnected):
                await self.base_send({"type": "websocket.send", "text": html})

    def hang_up(self, code: int = LOOK_AGAIN) -> None:
        if self.is_open:
            self.is_open = False
            live.floor().spawn(self.close(code))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self._on_leaving = ExitStack()
        self._newer: set[str] = set()
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        with self._on_leaving:
            self._on_leaving.callback(self.closed)
            try:
                # For each message, Channels' own loop would start a task to watch a channel that
                # we do not have, and wait on a database thread that we never use.
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
            except StopConsumer:
                pass
            finally:
                self.is_open = False

    async def websocket_disconnect(self, message: Message) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        cookies = parse_cookie(headers.get(b"cookie", ""))
        self.browser = cookies.get(settings.CSRF_COOKIE_NAME)
        try:
            self.origin = _our_origin(headers.get(b"host", ""), headers.get(b"origin"))
            welcome = self.origin and await self._identify(cookies) and await self.admits()
        except (RefusedError, TooManyError, *OUTAGES):
            welcome = False
        if not welcome:
            await self.close()
            return
        await self.accept()
        self.is_open = True
        self._on_leaving.enter_context(metrics.SOCKETS.track_inprogress())
        if self.user_id:
            self._join_own_sockets(f"user.{self.user_id}")
        elif self.browser:
            self._join_own_sockets(f"browser.{sha256(self.browser.encode()).hexdigest()[:24]}")
        try:
            await self.opened()
        except (TryAgainError, *OUTAGES):
            self.hang_up(COME_BACK)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if not self._spend_allowance():
            await self._turn_out("Too many messages at once", TOO_FAST)
            return
        try:
            if message := _read(text_data):
                await self.received(message)
                self._allowance += self.paces_itself
            else:
                self.pinged_at = time.time()
                await self.push(PONG)
        except (RefusedError, TooManyError) as refusal:
            await self.push(notice(str(refusal)))
        except OUTAGES:
            await self.push(notice(str(TryAgainError())))

    async def _identify(self, cookies: dict[str, str]) -> bool:
        """Find out who this is. False for a stranger whose address has no room for another."""
        key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        if key.isalnum() and (user := await live.floor().database.run(passes.user_of, key)):
            self.user, self.user_id = user, user.pk
            _signed_in[self] = passes.Pass(key, user.pk, user.password)
            self._on_leaving.callback(_signed_in.pop, self)
            return True
        _strangers[self.address] += 1
        self._on_leaving.callback(_count_out, self.address)
        return _strangers[self.address] <= STRANGERS_AT_AN_ADDRESS

    def _join_own_sockets(self, topic: str) -> None:
        """One person's sockets, in every process, tell each other as they come and go.

        Past the limit it is the oldest that goes, since on a bad line it is probably dead already.
        """
        bus, name = live.floor().bus, secrets.token_hex(6)
        bus.publish(topic, {"opened": name})
        self._on_leaving.callback(bus.publish, topic, {"closed": name})
        self.listen(topic, self._hear_of_own)

    def _hear_of_own(self, message: Message) -> None:
        if "hang_up" in message:
            self.hang_up()
        elif "closed" in message:
            self._newer.discard(message["closed"])
        elif "opened" in message:
            self._newer.add(message["opened"])
            if len(self._newer) >= SOCKETS_FOR_A_USER:
                reason = "You have too many tabs open, so this one is resting"
                live.floor().spawn(self._turn_out(reason, TOO_MANY_TABS))

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._allowance_at) * MESSAGES_A_SECOND
        self._allowance, self._allowance_at = min(self._allowance + earned, MESSAGE_BURST) - 1, now
        return self._allowance >= 0

    async def _turn_out(self, reason: str, code: int) -> None:
        await self.push(notice(reason))
        self.hang_up(code)


_signed_in: dict[LoungeSocket, passes.Pass] = {}
_strangers: Counter[str] = Counter()


async def check_passes(floor: Floor) -> None:
    """Hang up on anyone no longer signed in, in case the message that said so never came."""
    holders = iter(list(_signed_in.items()))
    while batch := dict(islice(holders, CHECKED_AT_ONCE)):
        lapsed = await floor.database.run(passes.lapsed, list(batch.values()))
        for socket, held in batch.items():
            if held in lapsed:
                socket.hang_up()


def _count_out(address: str) -> None:
    _strangers[address] -= 1
    if not _strangers[address]:
        del _strangers[address]


def _our_origin(host: str, origin: str | None) -> str:
    """The site's address, or "" if another site's page opened this socket.

    CSRF tokens do not cover sockets, but a browser always sends an Origin. A script need not.
    """
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return ""
    ours = [settings.WHOT_URL, f"https://{host}"]
    if not settings.WHOT_URL.startswith("https:"):
        ours.append(f"http://{host}")
    if origin is not None and not (origin and origin in ours):
        return ""
    return settings.WHOT_URL or origin or f"http://{host}"


def _read(text: str | None) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text or ""), dict):
            return message
    raise RefusedError(UNREADABLE)


class Nowhere(LoungeSocket):
    """Refuses a socket to an address that has none."""

    async def connect(self) -> None:
        await self.close()
