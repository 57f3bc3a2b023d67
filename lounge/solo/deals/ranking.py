"""Who did best at a deal, and the running score of people who send each other deals."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Case, IntegerField, Q, QuerySet, When, Window
from django.db.models.functions import Rank

from accounts import columns
from accounts.models import User
from lounge.lib.querysets import built_once
from lounge.solo.dealing import SEAT
from lounge.solo.models import Attempt, Deal
from lounge.tables.models import Game, Player
from lounge.tables.scores import Score

# Someone who left has no place, and comes after everyone who has one.
_NO_PLACE = 99
_PLACE = Case(When(place=None, then=_NO_PLACE), default="place", output_field=IntegerField())
_TIE_BREAK = Case(
    When(place=None, then=0),
    When(won=True, then="turn_moves"),
    default="points",
    output_field=IntegerField(),
)


def ranked(deal: Deal, users: Iterable[User | int] | None = None) -> QuerySet[Player]:
    """Each try that is over, best first and with a `rank`. `users` ranks only those people.

    The order is by place, and then by fewest turns for a winner or fewest points for the others.
    """
    players = _ranked().filter(game__attempt__deal=deal)
    return players if users is None else players.filter(game__attempt__user__in=users)


@built_once
def _ranked() -> QuerySet[Player]:
    rank = Window(Rank(), order_by=[_PLACE, _TIE_BREAK])
    players = _over().filter(game__attempt__user__is_active=True)
    players = players.select_related("user", "game").annotate(rank=rank)
    players = players.defer(*columns.unshown("user"), "game__settings", "game__cuts")
    return players.order_by("rank", "game_id")


def running_scores(user_id: int, other_ids: Collection[int]) -> dict[int, Score]:
    """The user's score against each of these, in the deals that one of the two sent."""
    sent = Attempt.objects.filter(
        Q(deal__sender=user_id) | Q(deal__sender__in=other_ids), user=user_id
    )
    tries = _orders().filter(
        game__attempt__deal__in=sent.values("deal"), game__attempt__user__in=[user_id, *other_ids]
    )
    deals: dict[tuple[int, int], dict[int, Any]] = defaultdict(dict)
    for deal, sender, player, *order in tries:
        deals[deal, sender][player] = order
    scores: dict[int, Score] = {}
    for (_, sender), orders in deals.items():
        own = orders.pop(user_id, None)
        for other, theirs in orders.items():
            if own and sender in (user_id, other):
                above, below, level = scores.get(other, Score())
                scores[other] = Score(
                    above + (own < theirs), below + (own > theirs), level + (own == theirs)
                )
    return scores


@built_once
def _orders() -> QuerySet[Player, Any]:
    whose = ("game__attempt__deal", "game__attempt__deal__sender", "user")
    return _over().values_list(*whose, _PLACE, _TIE_BREAK)


def _over() -> QuerySet[Player]:
    played_out = Q(game__ending__in=[Game.Ending.WON, Game.Ending.STALLED])
    return Player.objects.filter(played_out | Q(left=True), seat=SEAT)
