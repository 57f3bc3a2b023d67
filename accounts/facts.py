"""Asking in one query whether a person has any rows of several kinds.

Most people have no notice, no invitation and no night to come. A page that knows this skips the
queries that would have found nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from lounge.lib.querysets import compiled_once

RowsOf = Callable[[Any], QuerySet[Any, Any]]

_numbers = count()


class Fact:
    """Whether a person has any of some rows. Declare it before its group is first read."""

    def __init__(self, group: Facts, rows_of: RowsOf) -> None:
        self.rows_of, self._name = rows_of, f"fact_{next(_numbers)}"
        group.facts[self._name] = self

    def holds_for(self, user: User) -> bool:
        """It costs a query of its own, unless its group was read for this instance of the user."""
        known: bool | None = getattr(user, self._name, None)
        return self.rows_of(user.pk).exists() if known is None else known


class Facts:
    """Facts that are read together, as annotations on the request's user."""

    def __init__(self) -> None:
        self.facts: dict[str, Fact] = {}
        self._answers = compiled_once(
            lambda pk: User.objects.filter(pk=pk).values(**self.annotations())
        )

    def annotations(self) -> dict[str, Exists]:
        return {name: Exists(fact.rows_of(OuterRef("pk"))) for name, fact in self.facts.items()}

    def read(self, user: User) -> None:
        for answers in self._answers(user.pk):
            vars(user).update(answers)

    def forget(self, user: User) -> None:
        vars(user).update(dict.fromkeys(self.facts))


# These are read in the query that reads the session.
ON_EVERY_PAGE = Facts()
