"""Which wins count. docs/champions.md has the same rules in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from lounge.champions.models import Win
from lounge.tables.games import log
from lounge.tables.models import Player
from lounge.tables.values.conduct import was_carried

MOVES_FOR_A_CONTEST = 3
NEW_FOR = timedelta(days=1)
# Guests and new accounts cost nothing to make, so the cap takes them all for one opponent.
NEWCOMERS = 0


def judge(
    winner: Player, players: Sequence[Player], networks: Mapping[int, str], at: datetime
) -> Win:
    """A win on the merits of its own game. `apply_cap` then weighs it with the rest of its day.

    `networks` says where each person whom quick match brought to the table came from.
    """
    assert winner.user_id is not None
    people = [one for one in players if one.is_person and one.user_id != winner.user_id]
    opponents = [
        [one.seat, known_as(one, networks.get(winner.user_id, ""), networks, at)]
        for one in people
        if one.stayed or one.own_moves >= MOVES_FOR_A_CONTEST
    ]
    if not people:
        verdict = Win.Verdict.HOUSE_ONLY
    elif was_carried(winner):
        verdict = Win.Verdict.CARRIED
    else:
        verdict = Win.Verdict.FAIR if opponents else Win.Verdict.NO_CONTEST
    return Win(
        game_id=winner.game_id,
        seat=winner.seat,
        user_id=winner.user_id,
        at=at,
        day=timezone.localdate(at),
        opponents=opponents,
        verdict=verdict,
    )


def apply_cap(wins: Iterable[Win]) -> list[Win]:
    """Weigh one person's wins of one day, earliest first. Gives those whose verdict changed.

    A voided win still uses up its share, or voiding one would only let the next take its place.
    """
    beaten: Counter[int] = Counter()
    changed = []
    for win in wins:
        opponents = {who for _, who in win.opponents}
        if not opponents:
            verdict = Win.Verdict.NO_CONTEST
        elif any(beaten[who] < settings.WHOT_WINS_PER_OPPONENT for who in opponents):
            verdict = Win.Verdict.FAIR
            beaten.update(opponents)
        else:
            verdict = Win.Verdict.CAPPED
        if verdict != win.verdict:
            win.verdict = verdict
            changed.append(win)
    return changed


def known_as(opponent: Player, winners: str, networks: Mapping[int, str], at: datetime) -> int:
    user = opponent.user
    if user is None:
        return NEWCOMERS
    if not user.is_guest and user.date_joined <= at - NEW_FOR:
        return user.pk
    # In an empty lounge, quick match would as gladly bring the winner a guest of their own making.
    is_stranger = winners and networks.get(user.pk, "") not in ("", winners)
    if is_stranger and (opponent.game_id, opponent.seat) in log.who_played_cards(
        [opponent.game_id]
    ):
        return user.pk
    return NEWCOMERS
