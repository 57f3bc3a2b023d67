from __future__ import annotations

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from lounge.tables import codes

M = TypeVar("M", bound=Model)


class LoungeAdmin(admin.ModelAdmin[M]):
    """Nothing is deleted, so no game is orphaned, and a list filters only by what it offers."""

    # Django would otherwise filter by any column in the address, `?secret__startswith=` included.
    lookups: tuple[str, ...] = ()
    show_full_result_count = False
    code_field = ""
    """Where a search finds a table's code, typed any way that the lounge's code box takes."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if self.code_field and (code := codes.read_code(search_term)):
            found = queryset.filter(**{self.code_field: code})
            if found.exists():
                return found, False
        return super().get_search_results(request, queryset, search_term)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
