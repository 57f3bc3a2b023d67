"""What tables tell the apps above them."""

from __future__ import annotations

from collections import deque
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.dispatch import Signal

from lounge.lib.commits import after_commit

# Sent with `game`, whose `results` are then final and need no query. It is sent again until every
# listener has run without raising, so each must be idempotent. They run in INSTALLED_APPS order.
game_ended = Signal()

# Sent with `kind` and `codes` after a change to the seats, rules or game of those tables has been
# committed. For one table, `version` may say which version has the change, and is otherwise None.
tables_changed = Signal()

# Sent with `user`, `table` and the form's `fields` when someone has opened a table of their own.
table_opened = Signal()

# Sent with `table` and `user`, with the table locked, before someone who has no seat there is given
# one. A receiver refuses by raising RefusedError.
seat_wanted = Signal()

# Sent with `table` and `user` when someone has left their seat, before any deal that is due.
seat_left = Signal()

# Sent with `game`, at every kind of table, once the listeners of `game_ended` have run. Each
# receiver gives the `ResultNote`s that it adds under the result.
notes_wanted = Signal()

# Sent with `user_id`. Each receiver gives the ids of people who do not hear that user's talk.
muters_wanted = Signal()

_unsent: ContextVar[deque[dict[str, Any]] | None] = ContextVar("unsent", default=None)


def tell_of_change(kind: str, codes: list[str], version: int | None = None) -> None:
    after_commit(partial(_send, kind=kind, codes=codes, version=version))


def _send(**change: Any) -> None:
    """Send `tables_changed`. A change made by a receiver is queued until this send has finished."""
    if (unsent := _unsent.get()) is not None:
        unsent.append(change)
        return
    token = _unsent.set(unsent := deque([change]))
    try:
        while unsent:
            tables_changed.send_robust(None, **unsent.popleft())
    finally:
        _unsent.reset(token)
