"""Base classes for the admin."""

from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.paginator import Paginator
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lounge.lib import fields

M = TypeVar("M", bound=models.Model)

PAGES_AHEAD = 5


class CleanInputAdmin(admin.ModelAdmin[M]):
    """Text is cleaned, times are read as people write them, and a list has only its own filters."""

    # Django would otherwise filter by any column in the address, `?secret__startswith=` included.
    lookups: tuple[str, ...] = ()
    formfield_overrides = {
        models.CharField: {"form_class": fields.LineField},
        models.TextField: {"form_class": fields.LinesField},
        # With no entry, a slug would get the CharField's, since it is a subclass.
        models.SlugField: {},
        models.DateTimeField: {"form_class": fields.SplitMomentField, "widget": None},
        models.DurationField: {"form_class": fields.LengthField},
    }

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except (IncorrectLookupParameters, OverflowError) as error:
            # Django checks a filter as it builds the query, but year 1 overflows only as that runs.
            refusal = "A filter or page in that address makes no sense, so this is the whole list."
            self.message_user(request, refusal, messages.WARNING)
            raise IncorrectLookupParameters from error


class NoDeleteAdmin(CleanInputAdmin[M]):
    """Nothing is deleted, so no game is orphaned."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class AtLeast(int):
    """A count that was cut short, which the admin's templates then show as "600+"."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class LookaheadPaginator(Paginator[Any]):
    """Counts no further than `limit`, so a page costs the same however long the list is."""

    def __init__(self, rows: QuerySet[Any], per_page: int, limit: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._limit = rows, limit

    @cached_property
    def count(self) -> int:
        found = self._rows.order_by().values("pk")[: self._limit].count()
        return AtLeast(found) if found == self._limit else found


class HistoryAdmin(NoDeleteAdmin[M]):
    """A list that grows for ever. It runs newest first, and is never counted or sorted whole."""

    ordering = ["-pk"]
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER

    def ways_to_match(self, typed: str) -> list[Q]:
        """A search finds the rows that meet any of these. Each must be able to use an index."""
        return []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if not (search_term.strip() and self.search_fields):
            return queryset, False
        # An action on "all" must have them all, and not only the first few pages.
        limit = None if request.method == "POST" else self._row_limit(request)
        # Joined by OR, they would have the database read every row.
        first, *others = (
            self.model._default_manager.filter(
                pk__in=queryset.filter(way).order_by(*self.ordering).values("pk")[:limit]
            ).values("pk")
            for way in self.ways_to_match(search_term)
        )
        return queryset.filter(pk__in=first.union(*others)), False

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[M], per_page: int, *args: Any, **kwargs: Any
    ) -> LookaheadPaginator:
        return LookaheadPaginator(queryset, per_page, self._row_limit(request))

    def _row_limit(self, request: HttpRequest) -> int:
        """The rows up to this page, and those of the next few."""
        page = request.GET.get(PAGE_VAR, "")
        number = int(page) if page.isdecimal() and len(page) < 10 else 1
        return self.list_per_page * (number + PAGES_AHEAD)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
