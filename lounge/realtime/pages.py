"""A page that keeps itself up to date. One subclass gives its view, its socket and its poll."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple, Self, cast

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts import notices
from accounts.guests import signed_in
from accounts.models import User
from lounge.lib import limits
from lounge.lib.htmx import HtmxRequest
from lounge.lib.links import origin_of
from lounge.realtime import feeds, polling, process, routing, versions
from lounge.realtime.regions import Screen
from lounge.realtime.sockets import LiveSocket


class Visitor(NamedTuple):
    user: User | None
    address: str
    origin: str

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None


class LivePage:
    """One is made for each request and each socket. Every method runs on a thread."""

    template: str
    """It includes live.html in its head, and places `regions`."""
    missing_template = ""
    """Shown in place of the site's own 404 page."""
    topic: str
    """Publishing `Changed` here shows a change at once. `Presence` rows are filed under it."""
    variant = ""
    """Tells apart the pages that one address can show. An open page reloads when it changes."""
    lists_viewers = False
    """Whether those who have the page open are listed in `Presence`."""
    has_socket = True
    """Without one, the page polls, and only while it is being looked at."""
    read_seconds: float = 5
    """The longest time between two reads for its sockets."""
    rest_seconds: float = 0.2
    """The shortest, so that a crowd that arrives together costs one read."""
    poll_seconds = 5
    """How often a browser pings a quiet socket, or polls when it has none."""

    def __init__(self, visitor: Visitor) -> None:
        """A subclass also takes its address's arguments, and raises Http404 if they are wrong."""
        self.visitor = visitor

    def screens(self, user_ids: Collection[int | None]) -> Mapping[int | None, Screen]:
        """What these viewers see now, with None for strangers. One who is left out reloads.

        The first viewer's instance is called again and again, for all who share its `feed_key`.
        """
        raise NotImplementedError

    def screen(self) -> Screen:
        """What this visitor sees now."""
        return self.screens([self.visitor.user_id])[self.visitor.user_id]

    def context(self) -> dict[str, Any]:
        """What the template needs besides its regions."""
        return {}

    @property
    def feed_key(self) -> Hashable:
        return type(self).__qualname__, self.topic, self.variant

    def in_feed(self, *, only_current: bool) -> Self | None:
        """The instance that reads this page for the process's sockets, in the reader's language.

        A request may use what that last read for everybody, which its socket is about to be sent.
        """
        feed = feeds.running(self, get_language())
        return cast(Self, feed.page) if feed and (feed.is_current or not only_current) else None

    def note_request(self, request: HtmxRequest) -> None:
        if self.lists_viewers and self.visitor.user:
            process.note_page_load(self.topic, self.visitor.user.pk)

    def respond(self, request: HtmxRequest) -> HttpResponse:
        self.note_request(request)
        screen = self.screen()
        if request.htmx:
            unread = [notices.region_of(notices.first_for(request))] if self.visitor.user else []
            return polling.answer(request, screen, [*map(polling.Extra, unread)], self.variant)
        live = {
            "socket": routing.socket_address(request) if self.has_socket else "",
            "version": versions.current(self.variant),
            "seen": polling.digests(screen),
            "seconds": self.poll_seconds,
        }
        context = {"regions": screen.regions, "live": live}
        return render(request, self.template, context | self.context())

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponse]:
        @require_safe
        def view(request: HtmxRequest, **arguments: Any) -> HttpResponse:
            visitor = Visitor(signed_in(request), limits.address(request), origin_of(request))
            try:
                page = cls(visitor, **arguments)
            except Http404:
                if not cls.missing_template:
                    raise
                return render(request, cls.missing_template, status=404)
            return page.respond(request)

        return routing.with_socket(partial(_PageSocket, cls))(view) if cls.has_socket else view


class _PageSocket(LiveSocket):
    _feed: feeds.Feed | None = None

    def __init__(self, page_class: type[LivePage]) -> None:
        super().__init__()
        self._page_class = page_class

    async def admits(self) -> bool:
        visitor = Visitor(self.user, self.address, self.origin)
        try:
            self._page = await process.runtime().database.run(
                partial(self._page_class, visitor, **self.arguments)
            )
        except Http404:
            return False
        self.variant = self._page.variant
        return True

    async def opened(self) -> None:
        self._feed = feeds.join(self._page, self, self.query.get("seen", ""))

    def closed(self) -> None:
        if self._feed:
            self._feed.audience.remove(self)
