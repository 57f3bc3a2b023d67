"""Queries that are compiled once, since Django takes longer to write their SQL than to run it."""

from collections.abc import Callable, Collection, Hashable
from contextvars import ContextVar
from copy import copy
from datetime import timedelta
from functools import cache
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import DateTimeField, Expression, Field, Func, IntegerField, QuerySet
from django.utils import timezone

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")

# SQLite raises at a larger number, which an address may hold. No row has this one either.
_LARGEST = 2**63 - 1

_is_compiling = ContextVar("is_compiling", default=False)


class compiled_once(Generic[Arguments, Row]):
    """Each call reads the database afresh, with SQL that `build` gave for an earlier call.

    A positional argument is a number, a string, a date, or a collection of those for `__in`.
    `build` gets a placeholder for it, which it can only put in a filter. None and an empty
    collection change the SQL, so it gets those as they are. So it does with keyword arguments,
    which can have only a few values. It must tell the time by `Ago`.
    """

    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._build = build

    def __call__(self, *values: Arguments.args, **fixed: Arguments.kwargs) -> list[Row]:
        stand_ins = map(_stand_in, values)
        compiled = _compile(self._build, *stand_ins, **fixed)  # type: ignore[arg-type]
        return compiled.read(values) if compiled else []

    def first(self, *values: Arguments.args, **fixed: Arguments.kwargs) -> Row | None:
        """Unlike Django's `first`, it adds no order and no limit."""
        return next(iter(self(*values, **fixed)), None)


def counted(rows: QuerySet[Any, Any]) -> QuerySet[Any, int]:
    """One row, which is how many there are. Unlike `count`, it can be compiled or nested."""
    count = Func("pk", function="COUNT", output_field=IntegerField())
    return rows.order_by().values_list(count, flat=True)


class Ago(Expression):
    """This long before the query runs. Django's `Now` would go by the database's clock."""

    def __init__(self, length: timedelta = timedelta(0)) -> None:
        super().__init__(_MOMENT)
        self.length = length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if _is_compiling.get():
            return "%s", [self]
        return "%s", [connection.ops.adapt_datetimefield_value(timezone.now() - self.length)]

    def get_group_by_cols(self) -> list[Any]:
        return []


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []


class _Compiled(NamedTuple):
    rows: QuerySet[Any, Any]
    compiler: Any
    """It knows how to make rows of what the database answers."""
    sql: str
    params: tuple[Any, ...]

    def read(self, values: tuple[Any, ...]) -> list[Any]:
        # Copies, because threads share these and each has a connection of its own.
        rows: Any = self.rows.all()
        compiler = copy(self.compiler)
        compiler.connection = connections[compiler.using]
        compiler.as_sql = lambda: self._filled(values, compiler.connection.ops)
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    def _filled(self, values: tuple[Any, ...], operations: Any) -> tuple[str, list[Any]]:
        now, marks, params = timezone.now(), [], []
        for param in self.params:
            given = [param]
            if isinstance(param, Ago):
                given = [operations.adapt_datetimefield_value(now - param.length)]
            elif isinstance(param, _Placeholder):
                value = values[param.position]
                given = [
                    min(one, _LARGEST) if type(one) is int else operations.adapt_unknown_value(one)
                    for one in (value if _is_many(value) else [value])
                ]
            marks.append(", ".join(["%s"] * len(given)))
            params += given
        return self.sql.replace("%%", "%%%%") % tuple(marks), params


@cache
def _compile(
    build: Callable[..., QuerySet[Any, Any]], *stand_ins: Hashable, **fixed: Any
) -> _Compiled | None:
    """None if no row could match."""
    rows = build(
        *(_Placeholder(n) if one is ... else one for n, one in enumerate(stand_ins)), **fixed
    )
    compiler = rows.query.get_compiler(rows.db)
    token = _is_compiling.set(True)
    try:
        sql, params = compiler.as_sql()
    except EmptyResultSet:
        return None
    finally:
        _is_compiling.reset(token)
    return _Compiled(rows, compiler, sql, tuple(params))


def _stand_in(value: Any) -> Hashable:
    """What `build` gets for a value, with `...` for a placeholder."""
    if value is None:
        return None
    return () if _is_many(value) and not value else ...


def _is_many(value: Any) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


_MOMENT: DateTimeField[Any, Any] = DateTimeField()
