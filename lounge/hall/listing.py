"""The public tables, as the lounge lists them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from typing import NamedTuple

from django.db.models import Case, Count, F, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts import columns
from lounge.lib.phrases import stored
from lounge.lib.querysets import compiled_once
from lounge.tables import codes
from lounge.tables.kinds import Standing
from lounge.tables.models import Seat, Table


class Listed(NamedTuple):
    code: str
    name: str
    host: str
    rules: str
    size: int
    people: frozenset[int]
    in_play: bool

    @staticmethod
    def of(table: Table, people: frozenset[int]) -> Listed:
        rules = table.game.rules_name if table.game and table.in_play else table.rules_name
        host = table.host.name if table.host else ""
        return Listed(table.code, table.name, host, rules, table.size, people, table.in_play)

    @property
    def title(self) -> str:
        if self.name:
            return stored(self.name)
        if self.host:
            return _("%(host)s’s table") % {"host": self.host}
        return _("Table %(code)s") % {"code": codes.spaced(self.code)}

    @property
    def seated(self) -> int:
        return len(self.people)

    @property
    def has_room(self) -> bool:
        return self.seated < self.size and not self.in_play

    @property
    def chairs(self) -> list[bool]:
        return [number < self.seated for number in range(self.size)]


def open_tables() -> QuerySet[Table]:
    """Standing tables first, then those where someone waits, those with room, and the rest."""
    has_room = Q(seated__lt=F("size")) & (Q(game=None) | Q(game__ended_at__isnull=False))
    standing = Q(kind=Standing.key)
    interest = Case(
        When(standing, then=0),
        When(has_room & Q(waiting__gt=0), then=1),
        When(has_room, then=2),
        default=3,
    )
    counts = {"seated": Count("seats"), "waiting": Count("seats", filter=Q(seats__ready=True))}
    tables = Table.objects.open().filter(public=True).annotate(**counts)
    tables = tables.filter(standing | Q(seated__gt=0))
    tables = tables.select_related("preset", "game", "host")
    tables = tables.only(
        *("code", "name", "size", "public", "house_rules", "rules_locked"),
        *("preset__name", "preset__settings", "game__rules_name", "game__ended_at"),
        *columns.shown("host"),
    )
    return tables.order_by(interest, "pk")


@compiled_once
def first_open(*, most: int) -> QuerySet[Table]:
    return open_tables()[:most]


def listed(tables: Collection[Table]) -> tuple[Listed, ...]:
    """`tables` are from `open_tables`."""
    people = defaultdict(set)
    for table_id, user_id in _seated([table.pk for table in tables]):
        people[table_id].add(user_id)
    return tuple(Listed.of(table, frozenset(people[table.pk])) for table in tables)


@compiled_once
def _seated(table_ids: list[int]) -> QuerySet[Seat, tuple[int, int]]:
    return Seat.objects.filter(table__in=table_ids).order_by().values_list("table", "user")


def shown_to(
    user_id: int | None, tables: Iterable[Listed], kept_from: Set[int]
) -> tuple[Listed, ...]:
    """Leaves out tables that seat someone in `kept_from`, unless this person sits there too."""
    return tuple(one for one in tables if user_id in one.people or kept_from.isdisjoint(one.people))
