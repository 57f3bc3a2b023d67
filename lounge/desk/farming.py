"""Which of a day's leaders may be farming wins. This only reads: staff decide."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import Prefetch

from lounge.champions.boards import Board, Row
from lounge.champions.judging import MOVES_FOR_A_CONTEST
from lounge.champions.models import Win
from lounge.tables.games import log
from lounge.tables.models import Player
from lounge.tables.values.conduct import was_carried

LEADERS = 50
FEWEST_WINS = 3
# "A few opponents" are at most this many, each beaten at least this often.
FEW, OFTEN = 3, 3


class Examined(NamedTuple):
    win: Win
    opponents: list[Player]
    is_from_the_few: bool
    given_away: str
    """How, or "" if somebody played it out."""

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
    """The leaders of whose counted wins more than half are doubtful, in the board's order."""
    leaders = [row for row in Board.day(day).top(LEADERS) if row.wins >= FEWEST_WINS]
    wins = _counted_wins(day, [row.user_id for row in leaders])
    tried = log.who_played_cards([win.game_id for theirs in wins.values() for win in theirs])
    examined = (Suspect(row, _examine(wins[row.user_id], tried)) for row in leaders)
    return [one for one in examined if sum(win.is_doubtful for win in one.wins) * 2 > len(one.wins)]


def _counted_wins(day: date, user_ids: list[int]) -> dict[int, list[Win]]:
    people = Player.objects.filter(house=None).select_related("user")
    counted = Win.objects.filter(
        day=day, user__in=user_ids, verdict=Win.Verdict.FAIR, void_reason=""
    ).select_related("game")
    wins = defaultdict(list)
    for win in counted.prefetch_related(Prefetch("game__players", people)).order_by("at"):
        wins[win.user_id].append(win)
    return wins


def _examine(wins: list[Win], tried: set[tuple[int, int | None]]) -> list[Examined]:
    # As for the cap, guests and new accounts that the winner may have made are one opponent.
    known = [{who for _, who in win.opponents} for win in wins]
    beaten = Counter(who for opponents in known for who in opponents)
    few = {who for who, times in beaten.most_common(FEW) if times >= OFTEN}
    examined = []
    for win, opponents in zip(wins, known, strict=True):
        others = [one for one in win.game.players.all() if one.user_id != win.user_id]
        ways = [_gave_up(one, (one.game_id, one.seat) in tried) for one in others]
        given_away = ", ".join(dict.fromkeys(ways)) if all(ways) else ""
        examined.append(Examined(win, others, opponents <= few, given_away))
    return examined


def _gave_up(opponent: Player, played_a_card: bool) -> str:
    if not opponent.stayed:
        return "left before the end"
    if was_carried(opponent):
        return "let the house play"
    if opponent.own_moves >= MOVES_FOR_A_CONTEST and not played_a_card:
        return "only went to market"
    return ""
