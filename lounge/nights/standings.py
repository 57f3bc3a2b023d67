"""A night's standings, added up from its scores."""

from typing import Any, NamedTuple

from django.db.models import Count, Q, Sum
from django.db.models.functions import Coalesce
from django_stubs_ext import StrOrPromise

from accounts.models import display_name
from lounge.lib.querysets import compiled_once
from lounge.nights import points
from lounge.nights.models import FORMER_PLAYER, Entrant, Night
from lounge.nights.points import Total
from lounge.tables.values.results import shared_places


class Row(NamedTuple):
    place: int
    """Tied players share a place. It is 0 with no game played, or when out."""
    entrant_id: int
    user_id: int | None
    name: StrOrPromise
    avatar: str
    has_profile: bool
    total: Total
    finalist: bool
    """Whether the final gave them their place, whatever their points."""
    out: bool
    """Whether they left, were suspended or deleted their account before the night ended."""

    @property
    def points(self) -> str:
        return points.written(self.total.sixths)

    @property
    def shown_points(self) -> str:
        return points.shown(self.total.sixths)


def read(night: Night, through: int | None = None) -> list[Row]:
    """The finalists, once the final is over, then the rest by their totals, then the unplaced.

    `through` is the last round to count while the night is on. Those who are level stay in the
    order that they joined. A cancelled night gives no places.
    """
    keyed = []
    for one in _entrants(night.pk, through):
        total = Total(one.sixths, one.wins, one.left_in_hand, one.games)
        # What happens to an account after the night has ended changes no place.
        stayed = one.status == Entrant.Status.IN and (one.user__is_active or one.night__ended_at)
        out = not (stayed or one.place)
        has_played = bool(total.games or one.place)
        if not (has_played or (one.user and stayed)):
            continue
        name: StrOrPromise = FORMER_PLAYER
        avatar = ""
        if one.user:
            name = display_name(one.user__username, one.user__nickname, one.user__is_guest)
            avatar = one.user__avatar
        has_profile = bool(one.user__is_active)
        row = Row(0, one.pk, one.user, name, avatar, has_profile, total, bool(one.finals), out)
        placed = has_played and not out and one.night__phase != Night.Phase.CANCELLED
        keyed.append(((not placed, not one.place, one.place or 0, total.order), placed, row))
    keyed.sort(key=lambda one: one[0])
    places = shared_places([key for key, *_ in keyed])
    return [
        row._replace(place=place) if placed else row
        for place, (_, placed, row) in zip(places, keyed, strict=True)
    ]


@compiled_once
def _entrants(night_id: int, through: int | None) -> Any:
    """In one query, so that the totals, the places and the night's phase are of one moment."""
    in_rounds = Q(scores__round_game__round__lte=Coalesce("night__cut_to", "night__rounds"))
    in_final = Q(scores__round_game__round__gt=Coalesce("night__cut_to", "night__rounds"))
    counted = in_rounds & Q(scores__round_game__scored=True)
    if through is not None:
        counted &= Q(scores__round_game__round__lte=through) | Q(night__ended_at__isnull=False)
    entrants = Entrant.objects.filter(night=night_id).exclude(status=Entrant.Status.REMOVED)
    entrants = entrants.order_by("pk")
    sums = {
        "sixths": Sum("scores__sixths", filter=counted, default=0),
        "wins": Count("scores", filter=counted & Q(scores__won=True)),
        "left_in_hand": Sum("scores__left_in_hand", filter=counted, default=0),
        "games": Count("scores", filter=counted),
        "finals": Count("scores__place", filter=in_final),
    }
    columns = (
        *("pk", "status", "place", "night__phase", "night__ended_at", "user", "user__is_active"),
        *("user__username", "user__nickname", "user__is_guest", "user__avatar"),
    )
    return entrants.values(*columns).annotate(**sums).values_list(*columns, *sums, named=True)
