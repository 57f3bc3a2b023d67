"""What one process reads from the database for everyone it has in the lounge. Runs on a thread."""

from __future__ import annotations

import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from django.db import IntegrityError
from django.db.models import Count, Max, Sum

from lounge.champions.boards import Board, Rank
from lounge.hall import invitations, presence, regions
from lounge.hall.models import Invitation

T = TypeVar("T")
Page = dict[str, str]

BURST = 10
SECONDS_A_CHANGE = 5


class Paced(Generic[T]):
    """A value that follows every change in a quiet lounge, and changes slowly in a busy one.

    This is what keeps each person's traffic from growing with the crowd.
    """

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._value: T | None = None
        self._allowance, self._allowance_at = float(BURST), 0.0

    def at(self, now: float) -> T:
        earned = (now - self._allowance_at) / SECONDS_A_CHANGE
        self._allowance, self._allowance_at = min(self._allowance + earned, BURST), now
        if self._value is None or self._allowance >= 1:
            before, self._value = self._value, self._read()
            self._allowance -= before != self._value
        return self._value


class News:
    def __init__(self) -> None:
        self._process = uuid.uuid4()
        self._reported: frozenset[int] = frozenset()
        self._renew_at = 0.0
        self._shared = {name: Paced(read) for name, read in regions.SHARED.items()}
        self._board = Paced(_board_in_brief)
        self._ranked: object = None
        self._ranks: dict[int, Rank] = {}

    def read(self, user_ids: frozenset[int], now: float | None = None) -> dict[int | None, Page]:
        """Report who is here, and give each one's regions. A stranger's are under None."""
        now = time.monotonic() if now is None else now
        self._report(user_ids, now)
        shared: Page = {name: region.at(now) for name, region in self._shared.items()}
        if (board := self._board.at(now)) != self._ranked:
            self._ranks, self._ranked = Board.today().ranks(), board
        invited: dict[int | None, list[Invitation]] = defaultdict(list)
        for one in invitations.awaiting_answer().filter(
            recipient__presences__process=self._process
        ):
            invited[one.recipient_id].append(one)
        return {
            user_id: shared | regions.personal(self._ranks.get(user_id or 0), invited[user_id])
            for user_id in (None, *user_ids)
        }

    def _report(self, user_ids: frozenset[int], now: float) -> None:
        if due := now >= self._renew_at:
            presence.renew(self._process)
            self._renew_at = now + presence.RENEW_SECONDS
        if due or user_ids != self._reported:
            # Someone may be deleted just as they arrive; the next look will do without them.
            with suppress(IntegrityError):
                presence.report(self._process, user_ids)
                self._reported = user_ids


def _board_in_brief() -> object:
    """Something that changes whenever anyone's place does, and is cheaper to read."""
    today = Board.today()
    return today, today.ranked.aggregate(Count("pk"), Sum("wins"), Max("reached_at"))
