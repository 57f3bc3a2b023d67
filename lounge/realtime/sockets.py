"""What every socket in the lounge has in common: who may connect, pings and limits."""

import asyncio
import json
import secrets
import time
from collections import Counter
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from prometheus_client import Gauge

from accounts import languages
from accounts.models import User
from lounge.lib import codes, idempotency
from lounge.lib.errors import RefusedError, TooManyError, TryAgainError
from lounge.lib.limits import LocalRateLimit
from lounge.realtime import process, sign_in, site_wide, versions
from lounge.realtime.batch import Batch
from lounge.realtime.bus import Listener
from lounge.realtime.database import OUTAGES
from lounge.realtime.messages import Disconnect, Message, Show, SocketClosed, SocketOpened
from lounge.realtime.regions import toast

SOCKETS_FOR_A_USER = 12
# In one process. A stranger can only watch, and a whole carrier may be behind one address.
STRANGERS_AT_AN_ADDRESS = 2000
MESSAGES_A_SECOND = 10
MESSAGE_BURST = 40
# A page that is told to reload has this long to do so. Telling it again would restart its reload.
RELOAD_SECONDS = 30
CHECKED_AT_ONCE = 500
# Thousands of checks in a row would crowd out the moves.
CHECKING_REST = 0.1

# Close codes. A browser answers the first by loading its page again.
LOOK_AGAIN = 4001
COME_BACK = 4013
TOO_FAST = 4029
TOO_MANY_TABS = 4030

SOCKETS = Gauge("whot_sockets", "Open sockets")
PONG = " "
UNREADABLE = _("That message could not be read")


class LiveSocket(AsyncWebsocketConsumer):
    """Takes JSON objects and sends HTML for out-of-band swaps. `{}` is a ping.

    Sockets have no channel of their own: they `listen` on the process's bus.
    """

    user: User | None = None
    user_id: int | None = None
    browser: str | None = None
    """The cookie that tells one stranger from another."""
    origin = ""
    language = ""
    """It is active throughout the socket's own task."""
    arguments: dict[str, Any]
    """Those of its page's address."""
    variant = ""
    """Set by `admits` where one address can show several pages."""
    pinged_at: float | None = None
    is_open = False
    _site_wide = ""
    paces_itself = False
    """Whether messages that `received` accepts are left out of the limit, as legal moves are."""

    @property
    def address(self) -> str:
        return str(self.scope["client"][0])

    @property
    def query(self) -> dict[str, str]:
        asked = self.scope["query_string"].decode("latin-1")
        return dict(parse_qsl(asked, keep_blank_values=True))

    async def admits(self) -> bool:
        """Whether this visitor may connect."""
        return True

    def is_outdated(self) -> bool:
        """A script sends no query, and is never outdated. A page of version 0.2.0 sends no `v`."""
        query = self.query
        is_page = not query.keys().isdisjoint({"v", "seen", "dropped"})
        return is_page and query.get("v") != versions.current(self.variant)

    async def opened(self) -> None:
        """Send the first frame."""

    async def received(self, message: dict[str, Any]) -> None:
        """Act on a message, or raise RefusedError to tell its sender why not."""
        raise RefusedError(UNREADABLE)

    def closed(self) -> None:
        """Undo whatever `opened` set up."""

    def listen(self, topic: str, listener: Listener) -> None:
        """Subscribe for as long as this socket is open."""
        bus = process.runtime().bus
        bus.subscribe(topic, listener)
        self._on_leaving.callback(bus.unsubscribe, topic, listener)

    async def push(self, html: str) -> None:
        if self.is_open:
            with suppress(Disconnected):
                await self.base_send({"type": "websocket.send", "text": html})

    async def push_site_wide(self) -> None:
        with translation.override(self.language):
            html = site_wide.regions_for(self._cookies)
        if html and html != self._site_wide:
            self._site_wide = html
            await self.push(html)

    def hang_up(self, code: int = LOOK_AGAIN) -> None:
        if self.is_open:
            self.is_open = False
            process.runtime().spawn(self.close(code))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self._next_event = scope, send, receive
        self._on_leaving = ExitStack()
        self._newer: set[str] = set()
        self._rate_limit = LocalRateLimit(MESSAGES_A_SECOND, MESSAGE_BURST)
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

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        # Until a socket is accepted, its only possible event is a disconnect.
        gone = asyncio.create_task(self._next_event())
        with ExitStack() as handshake, suppress(TooManyError):
            handshake.callback(gone.cancel)
            handshake.enter_context(await process.runtime().admission.handshakes.turn(gone))
            if await self._is_welcome(gone):
                gone.cancel()
                await self._open()
                return
        await self.close()
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if self._rate_limit.reached(time.monotonic()):
            await self._close_with_reason(_("Too many messages at once"), TOO_FAST)
            return
        self._rate_limit.count()
        try:
            if message := _read(text_data):
                await self.received(message)
                if self.paces_itself:
                    self._rate_limit.refund()
            else:
                self.pinged_at = time.time()
                await self.push(PONG)
        except (RefusedError, TooManyError) as refusal:
            await self.push(toast(str(refusal)))
        except OUTAGES:
            await self.push(toast(str(TryAgainError())))

    async def _is_welcome(self, gone: asyncio.Task[Any]) -> bool:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        cookies = self._cookies = parse_cookie(headers.get(b"cookie", ""))
        self.browser = cookies.get(settings.CSRF_COOKIE_NAME)
        self.origin = _our_origin(headers.get(b"host", ""), headers.get(b"origin"))
        try:
            if not (self.origin and await self._identify(cookies)) or gone.done():
                return False
            self._choose_language(headers.get(b"accept-language", ""))
            return await self.admits() and not gone.done()
        except (RefusedError, TooManyError, *OUTAGES):
            return False

    def _choose_language(self, accepted: str) -> None:
        """A page keeps its own language, unless its account has since chosen another."""
        request = HttpRequest()
        request.COOKIES, request.META["HTTP_ACCEPT_LANGUAGE"] = self._cookies, accepted
        self.language = (
            languages.chosen_by(self.user)
            or versions.language_of(self.query.get("v", ""))
            or translation.get_language_from_request(request)
        )
        translation.activate(self.language)

    async def _open(self) -> None:
        await self.accept()
        self.is_open = True
        self._on_leaving.enter_context(SOCKETS.track_inprogress())
        if self.is_outdated():
            await self.push(versions.RELOAD)
            hanging_up = process.runtime().loop.call_later(RELOAD_SECONDS, self.hang_up, COME_BACK)
            self._on_leaving.callback(hanging_up.cancel)
            return
        if self.user_id:
            self._join_own_sockets(process.user_topic(self.user_id))
        elif self.browser:
            self._join_own_sockets(f"browser.{sha256(self.browser.encode()).hexdigest()[:24]}")
        try:
            await self.opened()
        except (TryAgainError, *OUTAGES):
            self.hang_up(COME_BACK)
        open_sockets.add(self)
        self._on_leaving.callback(open_sockets.discard, self)
        await self.push_site_wide()

    async def _identify(self, cookies: dict[str, str]) -> bool:
        """Find out who this is. False for a stranger who cannot be let in just now."""
        database, key = process.runtime().database, cookies.get(settings.SESSION_COOKIE_NAME, "")
        if key.isalnum() and (user := await _users.get(database, key)):
            self.user, self.user_id = user, user.pk
            _signed_in[self] = sign_in.SignIn(key, user.pk, user.password)
            self._on_leaving.callback(_signed_in.pop, self)
            return True
        # Another tab is signing in. Accepting now would make a player a watcher of their own game.
        is_early = await database.run(idempotency.awaits_session, cookies) if key else False
        if is_early:
            return False
        if key.isalnum() and (suspended := await database.run(sign_in.suspended_with, key)):
            _signed_in[self] = suspended
            self._on_leaving.callback(_signed_in.pop, self)
            self.listen(process.user_topic(suspended.user_id), self._hear_while_suspended)
        _strangers[self.address] += 1
        self._on_leaving.callback(_forget_stranger, self.address)
        return _strangers[self.address] <= STRANGERS_AT_AN_ADDRESS

    def _join_own_sockets(self, topic: str) -> None:
        """One person's sockets, in every process, tell each other as they come and go.

        Past the limit the oldest goes, since on a bad network it is probably dead already.
        """
        bus, name = process.runtime().bus, secrets.token_hex(6)
        bus.publish(topic, SocketOpened(name))
        self._on_leaving.callback(bus.publish, topic, SocketClosed(name))
        self.listen(topic, self._hear_of_own)

    def _hear_of_own(self, message: Message) -> None:
        match message:
            case Disconnect() if self._is_meant_by(message):
                self.hang_up()
            case Show():
                html = message.for_reader(self.language, idempotency.browser_id(self._cookies))
                process.runtime().spawn(self.push(html))
            case SocketClosed(name):
                self._newer.discard(name)
            case SocketOpened(name):
                self._newer.add(name)
                if len(self._newer) >= SOCKETS_FOR_A_USER:
                    reason = _("You have too many tabs open, so this one is resting")
                    process.runtime().spawn(self._close_with_reason(reason, TOO_MANY_TABS))

    def _hear_while_suspended(self, message: Message) -> None:
        if isinstance(message, Disconnect) and self._is_meant_by(message):
            self.hang_up()

    def _is_meant_by(self, message: Disconnect) -> bool:
        key = self._cookies.get(settings.SESSION_COOKIE_NAME, "")
        return message.session in ("", codes.digest(key))

    async def _close_with_reason(self, reason: StrOrPromise, code: int) -> None:
        with translation.override(self.language):
            await self.push(toast(str(reason)))
        self.hang_up(code)


open_sockets: set[LiveSocket] = set()
_users = Batch(sign_in.users_of)
_signed_in: dict[LiveSocket, sign_in.SignIn] = {}
_strangers: Counter[str] = Counter()


async def check_sign_ins() -> None:
    """Hang up on anyone no longer signed in, in case the message that said so never came."""
    holders = iter(list(_signed_in.items()))
    while batch := dict(islice(holders, CHECKED_AT_ONCE)):
        lapsed = await process.runtime().database.run(sign_in.lapsed, list(batch.values()))
        for socket, held in batch.items():
            if held in lapsed:
                socket.hang_up()
        await asyncio.sleep(CHECKING_REST)


def _forget_stranger(address: str) -> None:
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


def _read(text: str | None) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text or ""), dict):
            return message
    raise RefusedError(UNREADABLE)
