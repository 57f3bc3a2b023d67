"""What a player's page shows. Each part costs the same however long they have played."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy

from accounts.models import User
from lounge.champions import wins
from lounge.clubs.months import titles_of
from lounge.nights.listing import won_by
from lounge.profiles import history
from lounge.ratings import listing, lookup
from lounge.solo.daily.results import streak_of
from lounge.solo.ladder import progress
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


def context(player: User, visitor: User | None) -> dict[str, Any]:
    totals = scores.totals_of(player.pk)
    overall = totals.get(scores.ALL, scores.Totals())
    ranking = listing.ranking_of(player.pk)
    is_other = visitor is not None and visitor != player
    return {
        "player": player,
        "totals": {"played": overall.played, "won": overall.won, "counted": wins.total(player.pk)},
        "overall": overall,
        "by_opponent": [(name, totals[key]) for key, name in OPPONENTS.items() if key in totals],
        "score": scores.between(visitor.pk, player.pk) if visitor and is_other else None,
        "ranking": ranking,
        "rated": ranking.rated if ranking else lookup.UNRATED,
        "ratings": listing.history_of(player.pk, GAMES_IN_THE_CHART),
        "nights_won": won_by(player)[:NIGHTS],
        "titles": titles_of(player)[:TITLES],
        "trip": progress.of(player.pk),
        "streak": streak_of(player),
        "recent_games": history.recent(player, visitor),
    }
