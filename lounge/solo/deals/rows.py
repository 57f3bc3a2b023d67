"""The rows of a deal's ranking. Those with the same result share one rendering."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import display_name, profile_of
from accounts.templatetags.avatars import avatar
from lounge.realtime.templates import Blank, Templates, joined
from lounge.solo.models import Deal
from lounge.tables.models import Player
from lounge.tables.scores import Score

_templates = Templates("solo", kept=0)


def html(
    deal: Deal,
    players: Iterable[Any],
    scores: Mapping[int, Score],
    *,
    own: Player | None,
    is_alone: bool,
) -> SafeString:
    """`players` are from `ranking.part`, and `own` is the reader's finished try."""
    compare = reverse("solo:compare", args=[deal.code]) + (f"?a={own.user_id}&" if own else "?")

    def row(player: Any) -> SafeString:
        is_own = own is not None and player.user_id == own.user_id
        replays = is_own or is_alone
        address = f"{compare}b={player.user_id}"
        blanks: dict[str, Blank] = {
            "rank": player.rank,
            "name": display_name(
                player.user__username, player.user__nickname, player.user__is_guest
            ),
            "face": avatar(player.user__avatar),
            "profile": profile_of(player.user_id),
            "address": reverse("tables:replay", args=[player.game__key]) if replays else address,
        }
        return _templates.filled(
            "ranking_row",
            blanks,
            place=player.place,
            won=player.won,
            count=player.turn_moves if player.won else player.points,
            score=scores.get(player.user_id),
            is_own=is_own,
            replays=replays,
        )

    return joined(map(row, players))
