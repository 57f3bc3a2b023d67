"""Which wins count. docs/players/ratings.md has the same rules in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from lounge.champions.models import Win
from lounge.tables.games import log
from lounge.tables.models import Game
from lounge.tables.values.results import Result

MOVES_FOR_A_CONTEST = 3
NEW_FOR = timedelta(days=1)
# Guests and new accounts cost nothing to make, so the cap takes them all for one opponent.
NEWCOMERS = 0


def judge(game: Game, winner: Result, networks: Mapping[int, str]) -> Win:
    """Judge a win by its own game alone. `apply_cap` then compares it with the rest of its day.

    `networks` says where each person whom quick match brought to the table came from.
    """
    assert winner.user_id is not None
    assert game.ended_at is not None
    opponents = [
        [one.seat, cap_key(game, winner, one.seat, networks)]
        for one in (game.results[seat] for seat in winner.opponents)
        if one.stayed or one.own_moves >= MOVES_FOR_A_CONTEST
    ]
    if not winner.opponents:
        verdict = Win.Verdict.HOUSE_ONLY
    elif not winner.in_person:
        verdict = Win.Verdict.CARRIED
    else:
        verdict = Win.Verdict.FAIR if opponents else Win.Verdict.NO_CONTEST
    return Win(
        game_id=game.pk,
        seat=winner.seat,
        user_id=winner.user_id,
        at=game.ended_at,
        day=timezone.localdate(game.ended_at),
        opponents=opponents,
        verdict=verdict,
    )


def apply_cap(wins: Iterable[Win]) -> list[Win]:
    """Cap one person's wins of one day, earliest first. Returns those whose verdict changed.

    A voided win still counts towards the cap, or voiding it would let a capped win count.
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


def cap_key(game: Game, own: Result, seat: int, networks: Mapping[int, str]) -> int:
    """What the daily cap counts the opponent in this seat under: their user id, or NEWCOMERS."""
    assert game.ended_at is not None
    user = game.dealt_in[seat].user
    if user is None:
        return NEWCOMERS
    if not user.is_guest and user.date_joined <= game.ended_at - NEW_FOR:
        return user.pk
    # In an empty lounge, quick match could pair a player with a guest that they made themselves.
    own_network = networks.get(own.user_id or 0, "")
    is_stranger = own_network and networks.get(user.pk, "") not in ("", own_network)
    if is_stranger and (game.pk, seat) in log.who_played_cards([game.pk]):
        return user.pk
    return NEWCOMERS
