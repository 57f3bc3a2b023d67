"""The lounge page, the code box and the list of tables."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.facts import Fact
from accounts.guests import ensure_user, signed_in
from accounts.models import User
from lounge.champions.boards import Rank
from lounge.hall import (
    blocks,
    follows,
    invitations,
    listing,
    lounge_cards,
    preferences,
    presence,
    regions,
)
from lounge.hall.models import Block, Follow, Preferences, Request
from lounge.hall.news import Common, News
from lounge.lib.htmx import HtmxRequest
from lounge.lib.languages import cached_by_language
from lounge.lib.querysets import compiled_once
from lounge.realtime.pages import LivePage
from lounge.realtime.regions import Screen
from lounge.tables.finding import lookup, pasted
from lounge.tables.finding.seats import HAS_LIVE_SEAT
from lounge.tables.forms.new_table import NewTableForm
from lounge.tables.kinds import kind_of
from whot import Rules

TABLES_A_PAGE = 30

_HAS_BLOCKS = Fact(
    lounge_cards.FACTS, lambda user: Block.objects.filter(Q(user=user) | Q(blocked=user))
)
_FOLLOWS_ANYONE = Fact(lounge_cards.FACTS, lambda user: Follow.objects.filter(user=user))
_HAS_CHOSEN = Fact(lounge_cards.FACTS, lambda user: Preferences.objects.filter(user=user))


class _RuleSet(NamedTuple):
    slug: str
    name: str
    blurb: str
    rules: Rules


class LoungePage(LivePage):
    """Whoever has it open is listed as in the lounge."""

    template = "hall/lounge.html"
    topic = presence.LOUNGE
    lists_viewers = True
    read_seconds, rest_seconds, poll_seconds = 1, 0.4, 10

    @cached_property
    def _news(self) -> News:
        return News()

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        return self._news.read(frozenset(user_ids))

    def screen(self) -> Screen:
        """`screens` reads everybody's invitations and follows, which one visitor has no need of."""
        mine, kept_from, common = regions.personal(None, (), ()), set[int](), self._common()
        if user := self.visitor.user:
            lounge_cards.FACTS.read(user)
            mine = _personal_regions(user, common.ranks.get(user.pk))
            kept_from = _kept_from(user) if _HAS_BLOCKS.holds_for(user) else kept_from
        company = regions.company(self.visitor.user_id, common.tables, common.seekers, kept_from)
        return Screen(common.shared | company | mine)

    def _common(self) -> Common:
        """The feed's, unless it could be wrong about this visitor's own seat."""
        user, live = self.visitor.user, self.in_feed(only_current=False)
        last = live._news.last if live else None
        if last and not (user and (last.lists_seat_of(user) or HAS_LIVE_SEAT.holds_for(user))):
            return last
        return Common.read_for(user)

    def context(self) -> dict[str, Any]:
        user = self.visitor.user
        chosen = preferences.choices_of(user if user and _HAS_CHOSEN.holds_for(user) else None)
        sets = tuple(_RuleSet(one.slug, one.name, one.blurb, one.rules) for one in chosen.presets)
        picked = chosen.preset.slug if chosen.preset else ""
        best, places, tiles = lounge_cards.for_page(user)
        return {
            "table_choices": _table_choices(sets, picked, chosen.seats, chosen.level),
            "chosen": chosen,
            "best": best,
            "places": places,
            "tiles": tiles,
        }

    def note_request(self, request: HtmxRequest) -> None:
        # A page with no script could not show an invitation, so only a poll counts.
        if request.htmx:
            super().note_request(request)


@require_POST
def enter(request: HtmxRequest) -> HttpResponse:
    """Make a stranger a guest, so that they are listed and can be invited. A GET never does."""
    ensure_user(request)
    return HttpResponseClientRefresh() if request.htmx else redirect("/#room")


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    typed, user = request.GET.get("code", "").strip(), signed_in(request)
    if not typed:
        return render(request, "hall/join.html")
    if shared := pasted.shared_page(typed):
        return redirect(shared)
    table = lookup.find_for(request, typed)
    if table is None:
        if address := lounge_cards.address_for(typed, user):
            return redirect(address)
        return render(request, "hall/join.html", {"typed": typed, "trouble": "unknown"}, status=404)
    if elsewhere := kind_of(table).turns_away(user):
        return redirect(elsewhere)
    seated = set(table.seats.values_list("user_id", flat=True))
    is_full = len(seated) >= table.size and request.user.pk not in seated
    if not (table.closed_at or is_full):
        return redirect(table)
    context = {"typed": typed, "table": table, "trouble": "closed" if table.closed_at else "full"}
    return render(request, "hall/join.html", context)


@require_safe
def all_tables(request: HttpRequest) -> HttpResponse:
    shown = Paginator(listing.open_tables(), TABLES_A_PAGE).get_page(request.GET.get("page"))
    tables = listing.shown_to(
        request.user.pk, listing.listed(list(shown)), _kept_from(signed_in(request))
    )
    return render(request, "hall/tables.html", {"page": shown, "tables": tables})


def _personal_regions(user: User, rank: Rank | None) -> dict[str, SafeString]:
    invited: Iterable[Request] = ()
    followed: Iterable[Follow] = ()
    if lounge_cards.IS_ASKED.holds_for(user):
        invited = _invitations_to(user.pk)
    if _FOLLOWS_ANYONE.holds_for(user):
        followed = _followed_by(user.pk)
    return regions.personal(rank, invited, followed)


@compiled_once
def _invitations_to(user_id: int) -> QuerySet[Request]:
    return invitations.awaiting_answer().filter(recipient=user_id)[: regions.INVITATIONS]


@compiled_once
def _followed_by(user_id: int) -> QuerySet[Follow]:
    return follows.in_now().filter(user=user_id)[: regions.FOLLOWED]


@cached_by_language(256)
def _table_choices(sets: tuple[_RuleSet, ...], picked: str, seats: int, level: str) -> SafeString:
    form = NewTableForm(initial={"seats": seats, "level": level}, auto_id=False)
    return render_to_string(
        "hall/table_choices.html", {"sets": sets, "picked": picked, "form": form}
    )


def _kept_from(user: User | None) -> set[int]:
    return blocks.kept_from(user.pk) if user else set()
