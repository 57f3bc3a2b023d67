"""Querysets that are built once, since a nested one takes longer to build than to run."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db.models import DateTimeField, Expression, QuerySet
from django.utils import timezone

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])
Arguments = TypeVarTuple("Arguments")

BUILT: dict[tuple[Any, ...], Any] = {}
"""Each queryset, by the function that built it and that function's arguments."""


def built_once(build: Callable[[*Arguments], Rows]) -> Callable[[*Arguments], Rows]:
    """Each call gives a copy, which reads the database afresh.

    `build` must tell the time by `Ago`, and any argument of its own can have only a few values.
    """

    @wraps(build)
    def copy(*arguments: *Arguments) -> Rows:
        if (key := (build, *arguments)) not in BUILT:
            BUILT[key] = build(*arguments)
        built: Rows = BUILT[key]
        return built.all()

    return copy


class Ago(Expression):
    """This long before the query runs. Django's `Now` would go by the database's clock."""

    def __init__(self, length: timedelta = timedelta(0)) -> None:
        super().__init__(_MOMENT)
        self.length = length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [connection.ops.adapt_datetimefield_value(timezone.now() - self.length)]

    def get_group_by_cols(self) -> list[Any]:
        return []


_MOMENT: DateTimeField[Any, Any] = DateTimeField()
