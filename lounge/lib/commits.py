"""Work that follows a commit, and whose failure must not undo the answer."""

from collections.abc import Callable
from typing import Any

from django.db import transaction


def after_commit(work: Callable[..., object], *arguments: Any) -> None:
    """Call it once the transaction commits. If it fails, that is logged and later work goes on."""
    # Not a `partial`: Django logs the callback's `__qualname__`, and would fail on one with none.
    transaction.on_commit(lambda: work(*arguments), robust=True)
