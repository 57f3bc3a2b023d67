"""A night's page and its wall."""

import time
from collections.abc import Collection, Hashable
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts import notices
from accounts.languages import preview_in_language_of
from lounge.lib.htmx import HtmxRequest
from lounge.nights import attendance, finding, points
from lounge.nights.kinds import kind_of
from lounge.nights.models import Night
from lounge.nights.notices import StartingSoon
from lounge.nights.screens import page
from lounge.nights.screens.wall import Wall
from lounge.realtime.pages import LivePage, Visitor
from lounge.realtime.regions import Screen

# With no script the page reloads itself: slowly before joining, so as not to clear a typed name.
REFRESH_SECONDS = 8
SLOW_REFRESH_SECONDS = 60


class _OfNight(LivePage):
    missing_template = "nights/unknown.html"
    poll_seconds = 6

    def __init__(self, visitor: Visitor, code: str) -> None:
        super().__init__(visitor)
        if (night := finding.find(code, visitor.user_id, visitor.address)) is None:
            raise Http404
        self.night, self.topic, self.kind = night, night.topic, kind_of(night)

    def admitted(self, user_ids: Collection[int | None]) -> list[int | None]:
        return list(filter(kind_of(self.night).admits, user_ids))

    def respond(self, request: HtmxRequest) -> HttpResponse:
        if not self.kind.admits(self.visitor.user_id):
            door = reverse(self.kind.door)
            return HttpResponseClientRedirect(door) if request.htmx else redirect(door)
        return super().respond(request)

    def context(self) -> dict[str, Any]:
        now = round(time.time() * 1000)
        return {"night": self.night, "kind": self.kind, "now": now, "origin": self.visitor.origin}


class NightPage(_OfNight):
    template = "nights/night.html"
    lists_viewers = True
    rest_seconds = 0.7
    _last: page.Common | None = None
    """What `screens` last read."""

    @property
    def feed_key(self) -> Hashable:
        # The page holds its own link, which differs with the name that this machine is known by.
        return super().feed_key, self.visitor.origin

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        night, admitted = Night.objects.get(code=self.night.code), self.admitted(user_ids)
        self._last = page.Common.read(night)
        screens = page.Screens(night, self._last, self.visitor.origin, admitted)
        return {user_id: screens.of(user_id) for user_id in admitted}

    def screen(self) -> Screen:
        return self._screens.of(self.visitor.user_id)

    @cached_property
    def _screens(self) -> page.Screens:
        """For one request. The feed has yet to hear of a visitor who has only now checked in."""
        user_id, live = self.visitor.user_id, self.in_feed(only_current=True)
        common = live._last if live else None
        if common is None or common.marks_absent(user_id):
            common = page.Common.read(self.night)
        return page.Screens(self.night, common, self.visitor.origin, [user_id])

    def context(self) -> dict[str, Any]:
        night, is_in = self.night, self._screens.is_in(self.visitor.user_id)
        return super().context() | {
            "limit": round(night.time_limit.total_seconds() / 60),
            "is_in": is_in,
            "awaits_start": is_in and night.starts_at and night.phase == night.Phase.WAITING,
            "scales": points.BY_PLACE,
            "refresh": REFRESH_SECONDS if is_in else SLOW_REFRESH_SECONDS,
        }

    def note_request(self, request: HtmxRequest) -> None:
        if self.visitor.user:
            attendance.check_in(self.night, self.visitor.user)
            if not request.htmx and notices.HAS_UNREAD.holds_for(self.visitor.user):
                notices.withdraw(self.visitor.user.pk, StartingSoon, self.night)

    def respond(self, request: HtmxRequest) -> HttpResponse:
        if request.path != self.night.get_absolute_url():
            return redirect(self.night)
        preview_in_language_of(request, [self.night.organiser_id])
        return super().respond(request)


class WallPage(_OfNight):
    template = "nights/wall.html"
    read_seconds, rest_seconds = 0.5, 0.4

    def __init__(self, visitor: Visitor, code: str) -> None:
        super().__init__(visitor, code)
        self._wall = Wall(self.night.code)

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        return dict.fromkeys(self.admitted(user_ids), self._wall.screen())
