"""A club's page, its months, its games and its people."""

from collections.abc import Collection, Hashable
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import names, notices
from accounts.languages import preview_in_language_of
from lounge.clubs import finding, months
from lounge.clubs.forms import JoinForm
from lounge.clubs.models import Club, Membership, Placing
from lounge.clubs.notices import NightSoon
from lounge.clubs.screens import MONTHS_SHOWN, Screens, month_values
from lounge.clubs.views.decorators import inside_view
from lounge.lib.htmx import HtmxRequest
from lounge.lib.links import origin_of
from lounge.lib.spreadsheets import csv_response
from lounge.realtime.pages import LivePage, Visitor
from lounge.realtime.regions import Screen
from lounge.tables import scores

GAMES_A_PAGE = 20
INSIDE = "inside"


class ClubPage(LivePage):
    """The club for its people, and its door for everybody else."""

    missing_template = "clubs/unknown.html"
    rest_seconds, poll_seconds = 0.7, 6
    _last: Screens | None = None
    """What `screens` last read."""

    def __init__(self, visitor: Visitor, code: str) -> None:
        super().__init__(visitor)
        if (found := finding.find(code, visitor.user_id, visitor.address)) is None:
            raise Http404
        self.club, self.own = found
        self.topic, self.found = self.club.topic, _page_for(self.club, self.own)
        # What is outside the regions holds the link, name and rules, so a change reloads the page.
        self.variant = _variant(self.club, self.own)
        self.lists_viewers = self.found == INSIDE
        self.template = "clubs/club.html" if self.found == INSIDE else "clubs/door.html"

    @property
    def feed_key(self) -> Hashable:
        return super().feed_key, self.visitor.origin

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        club = Club.objects.select_related("preset").get(pk=self.club.pk)
        viewers = club.people.filter(user__in=[pk for pk in user_ids if pk])
        people: dict[int | None, Membership] = {one.user_id: one for one in viewers}
        staying = [pk for pk in user_ids if _variant(club, people.get(pk)) == self.variant]
        if self.found != INSIDE:
            return dict.fromkeys(staying, Screen({}))
        shared = self._last = Screens(club, self.visitor.origin)
        return {pk: shared.of(people[pk]) for pk in staying}

    def screen(self) -> Screen:
        if self.own is None or self.found != INSIDE:
            return Screen({})
        return self._screens.of(self.own)

    def context(self) -> dict[str, Any]:
        club, user = self.club, self.visitor.user
        context = {"club": club, "own": self.own, "found": self.found}
        if self.own is None or self.found != INSIDE:
            return context | {"form": JoinForm(club, user)}
        return context | self._screens.fixed_parts(self.own)

    @cached_property
    def _screens(self) -> Screens:
        live = self.in_feed(only_current=True)
        return Screens(self.club, self.visitor.origin, live._last if live else None)

    def note_request(self, request: HtmxRequest) -> None:
        super().note_request(request)
        user = self.visitor.user
        if self.lists_viewers and not request.htmx and user and notices.HAS_UNREAD.holds_for(user):
            mine = {"user": self.visitor.user_id, "kind": NightSoon.kind}
            notices.withdraw_from_all(NightSoon, self.club, **mine)

    def respond(self, request: HtmxRequest) -> HttpResponse:
        if request.path != self.club.get_absolute_url() and not request.htmx:
            return redirect(self.club)
        owners = self.club.people.filter(role=Membership.Role.OWNER)
        preview_in_language_of(request, owners.values_list("user", flat=True))
        return super().respond(request)


@require_safe
@inside_view
def month_page(request: HttpRequest, club: Club, own: Membership, month: date) -> HttpResponse:
    before, after = months.neighbours(club, month)
    context = month_values(club, month, origin_of(request), own.pk)
    context |= {"own": own, "before": before, "after": after, "titles": months.titles(club)}
    return render(request, "clubs/month.html", context)


@require_safe
@inside_view
def spreadsheet(request: HttpRequest, club: Club, own: Membership, month: date) -> HttpResponse:
    columns = _("Place"), _("Name"), _("Points"), _("Games"), _("Wins")
    rows = (
        (place or "", total.person.name, Decimal(total.points), total.games, total.wins)
        for place, total in months.table(club, month)
    )
    return csv_response(f"{slugify(club.name) or 'whot-club'}-{month:%Y-%m}.csv", columns, rows)


@require_safe
@inside_view
def games(request: HttpRequest, club: Club, own: Membership, month: date) -> HttpResponse:
    """The newest first. Pages go by id, so that none has to count the month's games."""
    found, before = club.games.filter(month=month), request.GET.get("before", "")
    if before.isascii() and before.isdecimal() and len(before) < 19:
        found = found.filter(pk__lt=int(before))
    placings = Prefetch("placings", Placing.objects.select_related("total__person__user"))
    # With `game` joined, PostgreSQL walks back through every club's games to find these.
    found = found.select_related("struck_by__user").prefetch_related("game", placings)
    shown = list(found.order_by("-pk")[: GAMES_A_PAGE + 1])
    context = {"club": club, "own": own, "month": month, "games": shown[:GAMES_A_PAGE]}
    context["before"] = shown[-2].pk if len(shown) > GAMES_A_PAGE else None
    return render(request, "clubs/games.html", context)


@require_safe
@inside_view
def everyone(request: HttpRequest, club: Club, own: Membership) -> HttpResponse:
    listed = club.people.exclude(user=None).exclude(status=Membership.Status.OUT)
    found = sorted(
        listed.select_related("user"), key=lambda one: (-one.role, names.outline(one.name))
    )
    context = {
        "club": club,
        "own": own,
        "people": [one for one in found if one.is_in],
        "barred": [one for one in found if one.status == Membership.Status.BARRED],
    }
    return render(request, "clubs/people.html", context)


@require_safe
@inside_view
def person(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    other = get_object_or_404(club.people.select_related("user"), pk=number)
    is_rival = own.user_id and other.user_id and other != own
    context = {
        "club": club,
        "own": own,
        "person": other,
        "player": other.user,
        "score": scores.between(own.user_id or 0, other.user_id or 0) if is_rival else None,
        "totals": other.totals.filter(games__gt=0).order_by("-month")[:MONTHS_SHOWN],
    }
    return render(request, "clubs/person.html", context)


def _page_for(club: Club, own: Membership | None) -> str:
    if club.closed_at:
        return "closed"
    if own and own.is_in:
        return INSIDE
    return own.status if own else Membership.Status.OUT


def _variant(club: Club, own: Membership | None) -> str:
    rules = club.preset_id, sorted(club.house_rules.items()), club.zone
    return repr((club.code, club.name, rules, _page_for(club, own), own.role if own else 0))
