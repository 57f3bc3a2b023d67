"""What tables tell the apps above them."""

from __future__ import annotations

from collections import deque
from contextvars import ContextVar
from functools import partial

from django.db import transaction
from django.dispatch import Signal

# Sent with `game` once its outcome is stored, and again until every listener has run without
# raising, so listeners must be idempotent for each game. They run in INSTALLED_APPS order.
game_ended = Signal()

# Sent with `codes` after a change to those tables' seats, rules or game has been committed.
# `standing` has the codes of the standing tables among them.
tables_changed = Signal()

# Sent with `user`, `table` and the form's `fields` when someone has opened a table of their own.
table_opened = Signal()

_unsent: ContextVar[deque[dict[str, bool]] | None] = ContextVar("unsent", default=None)


def tell_of_change(tables: dict[str, bool]) -> None:
    """`tables` says of each changed table, by its code, whether it is a standing one."""
    transaction.on_commit(partial(_send, tables))


def _send(tables: dict[str, bool]) -> None:
    """A change that a listener makes is sent once every listener has heard of this one."""
    if (unsent := _unsent.get()) is not None:
        unsent.append(tables)
        return
    token = _unsent.set(unsent := deque([tables]))
    try:
        while unsent:
            tables = unsent.popleft()
            standing = [code for code, is_standing in tables.items() if is_standing]
            tables_changed.send_robust(None, codes=list(tables), standing=standing)
    finally:
        _unsent.reset(token)
