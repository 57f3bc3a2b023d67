from __future__ import annotations

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from accounts import names
from lounge.lib.admin import CarefulAdmin
from lounge.tables.admin import paging

M = TypeVar("M", bound=Model)


class LoungeAdmin(CarefulAdmin[M]):
    """Nothing is deleted, so no game is orphaned."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class HistoryAdmin(LoungeAdmin[M]):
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
        # An action on "all" must have them all, and not only those within reach.
        reach = None if request.method == "POST" else paging.reach(request, self.list_per_page)
        # Joined by OR, they would have the database read every row.
        first, *others = (
            self.model._default_manager.filter(
                pk__in=queryset.filter(way).order_by(*self.ordering).values("pk")[:reach]
            ).values("pk")
            for way in self.ways_to_match(search_term)
        )
        return queryset.filter(pk__in=first.union(*others)), False

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[M], per_page: int, *args: Any, **kwargs: Any
    ) -> paging.NearPaginator:
        return paging.NearPaginator(queryset, per_page, paging.reach(request, per_page))


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def has_namesake(row: Model, name: str, among: QuerySet[Any]) -> bool:
    """Whether `name` is new for this row, and passes for the name of another."""
    if row.pk and among.filter(pk=row.pk, name=name).exists():
        return False
    others = among.exclude(pk=row.pk).values_list("name", flat=True)
    return any(names.are_alike(name, other) for other in others)
