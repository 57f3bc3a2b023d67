"""What a player's page shows. Each part costs the same however long they have played."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.facts import Fact, Facts
from accounts.models import User
from lounge.champions import wins
from lounge.clubs.models import Total
from lounge.clubs.months import titles_of
from lounge.lib.querysets import compiled_once
from lounge.nights.listing import won_by
from lounge.nights.models import Entrant
from lounge.profiles import history
from lounge.ratings import listing, lookup
from lounge.realtime.templates import joined
from lounge.solo.daily.results import streak_of
from lounge.solo.ladder import progress
from lounge.solo.models import Attempt, Climb
from lounge.tables import scores

GAMES_IN_THE_CHART = 100
NIGHTS = 5
TITLES = 12
OPPONENTS = {
    scores.PEOPLE: gettext_lazy("People"),
    "easy": gettext_lazy("Easy house"),
    "normal": gettext_lazy("Normal house"),
    "master": gettext_lazy("Master house"),
}

_HONOURS = Facts()
_HAS_WON_A_NIGHT = Fact(_HONOURS, lambda user: Entrant.objects.filter(user=user, place=1))
_HAS_A_TITLE = Fact(_HONOURS, lambda user: Total.objects.filter(person__user=user, champion=True))
_HAS_CLIMBED = Fact(_HONOURS, lambda user: Climb.objects.filter(user=user, won=True))
_PLAYS_DAILY = Fact(
    _HONOURS, lambda user: Attempt.objects.filter(user=user, deal__day__isnull=False)
)


def player(pk: int) -> User | None:
    """They are read with their ranking, their wins and which honours they have."""
    return _players.first(pk)


@compiled_once
def _players(pk: int) -> QuerySet[User]:
    found = listing.with_rankings().filter(pk=pk, is_active=True)
    return found.annotate(counted_wins=wins.total(), **_HONOURS.annotations())


def context(player: User, reader: User | AnonymousUser) -> dict[str, Any]:
    """The player must have been read by `player`, above."""
    visitor = reader if isinstance(reader, User) else None
    totals, score = scores.career_of(player.pk, None if reader == player else reader.pk)
    overall = totals.get(scores.ALL, scores.Totals())
    ranking = listing.ranking_of(player)
    recent = history.recent(player, visitor)
    return {
        "player": player,
        "overall": overall,
        "by_opponent": [(name, totals[key]) for key, name in OPPONENTS.items() if key in totals],
        "score": score,
        "ranking": ranking,
        "rated": ranking.rated if ranking else lookup.UNRATED,
        "ratings": listing.history_of(player.pk, GAMES_IN_THE_CHART),
        "nights_won": won_by(player)[:NIGHTS] if _HAS_WON_A_NIGHT.holds_for(player) else (),
        "titles": titles_of(player)[:TITLES] if _HAS_A_TITLE.holds_for(player) else (),
        "trip": progress.of(player.pk if _HAS_CLIMBED.holds_for(player) else None),
        "streak": streak_of(player) if _PLAYS_DAILY.holds_for(player) else 0,
        "recent_games": recent,
        "recent_rows": joined(one.html(reader) for one in recent),
    }
