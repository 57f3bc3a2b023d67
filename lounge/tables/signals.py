"""What tables tell the apps above them."""

from __future__ import annotations

from collections import deque
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal

# Sent with `game` once its outcome is stored, and again until every listener has run without
# raising, so listeners must be idempotent for each game. They run in INSTALLED_APPS order.
game_ended = Signal()

# Sent with `codes` after a change to those tables' seats, rules or game has been committed.
# `standing` has the codes of the standing tables among them, and `version` is the one table's new
# version, or None if that is not known.
tables_changed = Signal()

# Sent with `user`, `table` and the form's `fields` when someone has opened a table of their own.
table_opened = Signal()

_unsent: ContextVar[deque[dict[str, Any]] | None] = ContextVar("unsent", default=None)


def tell_of_change(tables: dict[str, bool], version: int | None = None) -> None:
    """`tables` says of each changed table, by its code, whether it is a standing one."""
    standing = [code for code, is_standing in tables.items() if is_standing]
    transaction.on_commit(partial(_send, codes=list(tables), standing=standing, version=version))


def _send(**change: Any) -> None:
    """A change that a listener makes is sent once every listener has heard of this one."""
    if (unsent := _unsent.get()) is not None:
        unsent.append(change)
        return
    token = _unsent.set(unsent := deque([change]))
    try:
        while unsent:
            tables_changed.send_robust(None, **unsent.popleft())
    finally:
        _unsent.reset(token)
