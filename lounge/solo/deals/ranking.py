"""Who did best at a deal, and the running score of people who send each other deals."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Case, IntegerField, OuterRef, Q, QuerySet, Subquery, When, Window
from django.db.models.functions import Rank

from accounts import columns
from accounts.models import User
from lounge.lib.querysets import compiled_once, counted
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
_OF_A_ROW = (
    *("rank", "place", "won", "turn_moves", "points", "game__key"),
    *("user_id", "user__username", "user__nickname", "user__is_guest", "user__avatar"),
)


def ranked(deal: Deal | int, users: Iterable[User | int] | None = None) -> QuerySet[Player]:
    """Each try that is over, best first and with a `rank`. `users` ranks only those people.

    The order is by place, and then by fewest turns for a winner or fewest points for the others.
    """
    rank = Window(Rank(), order_by=[_PLACE, _TIE_BREAK])
    players = _tries(deal)
    if users is not None:
        players = players.filter(game__attempt__user__in=users)
    players = players.select_related("user", "game").annotate(rank=rank)
    players = players.defer(*columns.unshown("user"), "game__settings", "game__cuts")
    return players.order_by("rank", "game_id")


def part(deal: Deal, start: int, length: int) -> list[Any]:
    """Some of `ranked`, as plain rows. Few people read past the first part, which is compiled."""
    return list(_rows(deal.pk)[start : start + length]) if start else _first(deal.pk, most=length)


@compiled_once
def _first(deal_id: int, *, most: int) -> QuerySet[Player, Any]:
    return _rows(deal_id)[:most]


def _rows(deal_id: int) -> QuerySet[Player, Any]:
    return ranked(deal_id).values_list(*_OF_A_ROW, named=True)


def count() -> Subquery:
    """To annotate a deal with how many are `ranked` at it."""
    return Subquery(counted(_tries(OuterRef("pk"))))


def running_scores(user_id: int, other_ids: Collection[int]) -> dict[int, Score]:
    """The user's score against each of these, in the deals that one of the two sent."""
    deals: dict[tuple[int, int], dict[int, Any]] = defaultdict(dict)
    for deal, sender, player, *order in _orders(user_id, [user_id, *other_ids]):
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


@compiled_once
def _orders(user_id: int, people: list[int]) -> QuerySet[Player, Any]:
    sent = Attempt.objects.filter(deal__sender__in=people, user=user_id).values("deal")
    tries = _over().filter(game__attempt__deal__in=sent, game__attempt__user__in=people)
    whose = ("game__attempt__deal", "game__attempt__deal__sender", "user")
    return tries.values_list(*whose, _PLACE, _TIE_BREAK)


def _tries(deal: Any) -> QuerySet[Player]:
    return _over().filter(game__attempt__deal=deal, game__attempt__user__is_active=True)


def _over() -> QuerySet[Player]:
    played_out = Q(game__ending__in=[Game.Ending.WON, Game.Ending.STALLED])
    return Player.objects.filter(played_out | Q(left=True), seat=SEAT)
