"""Who did best at a deal, and the running score of people who send each other deals."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Case, IntegerField, Q, QuerySet, When, Window
from django.db.models.functions import Rank

from accounts.models import User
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
    attempts = deal.attempts.filter(user__is_active=True)
    if users is not None:
        attempts = attempts.filter(user__in=users)
    rank = Window(Rank(), order_by=[_PLACE, _TIE_BREAK])
    players = _over(attempts).select_related("user", "game").annotate(rank=rank)
    return players.order_by("rank", "game_id")


def running_scores(user_id: int, other_ids: Collection[int]) -> dict[int, Score]:
    """The user's score against each of these, in the deals that one of the two sent."""
    sent = Attempt.objects.filter(
        Q(deal__sender=user_id) | Q(deal__sender__in=other_ids), user=user_id
    )
    attempts = Attempt.objects.filter(deal__in=sent.values("deal"), user__in=[user_id, *other_ids])
    deals: dict[tuple[int, int], dict[int, Any]] = defaultdict(dict)
    for deal, sender, player, *order in _over(attempts).values_list(
        "game__attempt__deal", "game__attempt__deal__sender", "user", _PLACE, _TIE_BREAK
    ):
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


def _over(attempts: QuerySet[Attempt]) -> QuerySet[Player]:
    played_out = Q(game__ending__in=[Game.Ending.WON, Game.Ending.STALLED])
    return Player.objects.filter(played_out | Q(left=True), seat=SEAT, game__attempt__in=attempts)
