from __future__ import annotations

from typing import Any

from django.db.models import Model, QuerySet

from accounts import names


def has_namesake(row: Model, name: str, among: QuerySet[Any]) -> bool:
    """Whether this row is being given a new name that looks like another row's."""
    if row.pk and among.filter(pk=row.pk, name=name).exists():
        return False
    others = among.exclude(pk=row.pk).values_list("name", flat=True)
    return any(names.are_alike(name, other) for other in others)
