"""Which of a day's leaders may be farming wins. This only reads: staff decide."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from lounge.champions.boards import Board, Row
from lounge.champions.judging import MOVES_FOR_A_CONTEST, NEWCOMERS
from lounge.champions.models import Win
from lounge.tables.games import log
from lounge.tables.models import Player
from lounge.tables.models.games import prefetch_players
from lounge.tables.values.results import Result

LEADERS = 50
FEWEST_WINS = 3
# "A few opponents" are at most this many, each beaten at least this often.
FEW, OFTEN = 3, 3


class Examined(NamedTuple):
    win: Win
    opponents: list[Player]
    is_from_the_few: bool
    given_away: str
    """How the opponents gave the game away, or "" if one of them really played."""

    @property
    def is_doubtful(self) -> bool:
        return self.is_from_the_few or bool(self.given_away)


class Suspect(NamedTuple):
    leader: Row
    wins: list[Examined]

    @property
    def from_the_few(self) -> int:
        return sum(one.is_from_the_few for one in self.wins)

    @property
    def given_away(self) -> int:
        return sum(bool(one.given_away) for one in self.wins)


def suspects(day: date) -> list[Suspect]:
    """The leaders of whose counted wins more than half are doubtful, most wins first."""
    leaders = [row for row in _leaders(Board.day(day)) if row.wins >= FEWEST_WINS]
    wins = _counted_wins(day, [row.user_id for row in leaders])
    tried = log.who_played_cards([win.game_id for theirs in wins.values() for win in theirs])
    examined = (Suspect(row, _examine(wins[row.user_id], tried)) for row in leaders)
    return [one for one in examined if sum(win.is_doubtful for win in one.wins) * 2 > len(one.wins)]


def _leaders(board: Board) -> list[Row]:
    """The board's leaders, plus suspended players, whose wins count again once they are back."""
    suspended = board.win_counts.filter(user__is_active=False).select_related("user")
    unplaced = (
        Row(0, one.user_id, one.user.name, one.user.avatar, one.wins)
        for one in suspended.order_by("-wins", "reached_at")[:LEADERS]
    )
    return sorted([*board.top(LEADERS), *unplaced], key=lambda row: -row.wins)


def _counted_wins(day: date, user_ids: list[int]) -> dict[int, list[Win]]:
    counted = Win.objects.filter(
        day=day, user__in=user_ids, verdict=Win.Verdict.FAIR, void_reason=""
    ).select_related("game")
    wins = defaultdict(list)
    for win in counted.prefetch_related(prefetch_players("game__players")).order_by("at"):
        wins[win.user_id].append(win)
    return wins


def _examine(wins: list[Win], tried: set[tuple[int, int | None]]) -> list[Examined]:
    known = [_opponents(win) for win in wins]
    beaten = Counter(who for opponents in known for who in opponents)
    few = {who for who, times in beaten.most_common(FEW) if times >= OFTEN}
    examined = []
    for win, opponents in zip(wins, known, strict=True):
        game, seats = win.game, win.game.results[win.seat].opponents
        others = [game.dealt_in[seat] for seat in seats]
        ways = [_gave_up(game.results[seat], (game.pk, seat) in tried) for seat in seats]
        given_away = ", ".join(dict.fromkeys(ways)) if all(ways) else ""
        examined.append(Examined(win, others, opponents <= few, given_away))
    return examined


def _opponents(win: Win) -> set[int | Player]:
    """The opponents who made a win count. Unlike the daily cap, it tells newcomers apart."""
    seated = win.game.dealt_in
    # A newcomer who has deleted their account has no id, so their Player row is used instead.
    return {
        seated[seat].user_id or (seated[seat] if who == NEWCOMERS else who)
        for seat, who in win.opponents
    }


def _gave_up(opponent: Result, played_a_card: bool) -> str:
    if not opponent.stayed:
        return "left before the end"
    if not opponent.in_person:
        return "let the house play"
    if opponent.own_moves >= MOVES_FOR_A_CONTEST and not played_a_card:
        return "only went to market"
    return ""
