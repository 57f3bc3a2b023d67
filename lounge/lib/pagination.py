"""Lists that cost the same however long they are, since they look only a few pages ahead."""

from __future__ import annotations

from typing import Any

from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

PAGES_AHEAD = 5


class AtLeast(int):
    """A count that was cut short, which the admin's templates then show as "600+"."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class LookaheadPaginator(Paginator[Any]):
    def __init__(self, rows: QuerySet[Any], per_page: int, limit: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._limit = rows, limit

    @cached_property
    def count(self) -> int:
        found = self._rows.order_by().values("pk")[: self._limit].count()
        return AtLeast(found) if found == self._limit else found


def row_limit(request: HttpRequest, per_page: int) -> int:
    """How many rows this page of a list needs to know of."""
    page = request.GET.get(PAGE_VAR, "")
    return per_page * (PAGES_AHEAD + (int(page) if page.isdecimal() and len(page) < 10 else 1))
