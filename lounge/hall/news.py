"""What one process reads from the database for everyone it has in the lounge. Runs on a thread."""

import time
from collections import defaultdict
from collections.abc import Callable, Set
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Count, Max, Sum
from django.utils.safestring import SafeString

from accounts.models import User
from lounge.champions.boards import Board, Rank
from lounge.hall import blocks, follows, invitations, presence, quick_match, regions
from lounge.hall.listing import Listed
from lounge.hall.models import Follow, Request
from lounge.lib.limits import LocalRateLimit
from lounge.lib.querysets import compiled_once
from lounge.realtime.regions import Screen

T = TypeVar("T")

BURST = 10
SECONDS_A_CHANGE = 5

_invitations = compiled_once(
    lambda: invitations.awaiting_answer().filter(recipient__in=presence.here())
)
_follows = compiled_once(lambda: follows.in_now().filter(user__in=presence.here()))


class RateLimitedValue(Generic[T]):
    """A value that follows every change in a quiet lounge, and changes slowly in a busy one.

    This is what keeps each person's traffic from growing with the crowd.
    """

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._value: T | None = None
        self._changes = LocalRateLimit(1 / SECONDS_A_CHANGE, BURST)

    def at(self, now: float) -> T:
        if not self._changes.reached(now) or self._value is None:
            before, self._value = self._value, self._read()
            if before != self._value:
                self._changes.count()
        return self._value


class Common(NamedTuple):
    """What the lounge page holds, whoever reads it."""

    shared: dict[str, SafeString]
    tables: tuple[Listed, ...]
    seekers: Set[int]
    ranks: dict[int, Rank]

    @staticmethod
    def read_for(user: User | None) -> "Common":
        """As it is now, with this person's rank and nobody else's."""
        rank = user and Board.today().rank_of(user)
        return Common(
            {name: read() for name, read in regions.SHARED.items()},
            regions.first_tables(),
            quick_match.some_who_want_a_game(),
            {user.pk: rank} if user and rank else {},
        )

    def lists_seat_of(self, user: User) -> bool:
        return any(user.pk in table.people for table in self.tables)


class News:
    def __init__(self) -> None:
        self.last: Common | None = None
        self._shared = {name: RateLimitedValue(read) for name, read in regions.SHARED.items()}
        self._board = RateLimitedValue(_board_in_brief)
        self._seekers = RateLimitedValue(quick_match.some_who_want_a_game)
        self._tables = RateLimitedValue(regions.first_tables)
        self._ranked: object = None
        self._ranks: dict[int, Rank] = {}

    def read(
        self, user_ids: frozenset[int | None], now: float | None = None
    ) -> dict[int | None, Screen]:
        now = time.monotonic() if now is None else now
        shared = {name: region.at(now) for name, region in self._shared.items()}
        if (board := self._board.at(now)) != self._ranked:
            self._ranks, self._ranked = Board.today().ranks(), board
        invited: dict[int | None, list[Request]] = defaultdict(list)
        for one in _invitations():
            invited[one.recipient_id].append(one)
        followed: dict[int | None, list[Follow]] = defaultdict(list)
        for follow in _follows():
            followed[follow.user_id].append(follow)
        tables, seekers = self._tables.at(now), self._seekers.at(now)
        self.last = Common(shared, tables, seekers, self._ranks)
        apart = blocks.around(seekers.union(*(table.people for table in tables)))
        usual = regions.company(None, tables, seekers, set())

        def screen(user: int | None) -> Screen:
            company = usual
            if user and (user in seekers or user in apart):
                company = regions.company(user, tables, seekers, apart[user])
            own = regions.personal(self._ranks.get(user or 0), invited[user], followed[user])
            return Screen(shared | company | own)

        return {user: screen(user) for user in user_ids}


def _board_in_brief() -> object:
    """Something that changes whenever anyone's place does, and is cheaper to read."""
    today = Board.today()
    return today, today.ranked.aggregate(Count("pk"), Sum("wins"), Max("reached_at"))
