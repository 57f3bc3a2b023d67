"""Keeping two people apart. Whoever is blocked is never told so."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from lounge.hall.models import Block
from lounge.lib.errors import RefusedError
from lounge.lib.querysets import compiled_once
from lounge.tables.kinds import kind_of
from lounge.tables.models import Table

NO_SEAT = gettext_lazy("You cannot take a seat at this table, but you can watch")


def add(user_id: int, blocked_id: int) -> None:
    Block.objects.get_or_create(user_id=user_id, blocked_id=blocked_id)


def has_blocked(user_id: int, blocked_id: int) -> bool:
    return bool(_blocks(user_id, blocked_id))


@compiled_once
def _blocks(user_id: int, blocked_id: int) -> QuerySet[Block, int]:
    return Block.objects.filter(user=user_id, blocked=blocked_id).values_list("pk", flat=True)


def refuse_if_blocking(user: User, other: User) -> None:
    if has_blocked(user.pk, other.pk):
        text = _("You have blocked %(name)s. Unblock them first")
        raise RefusedError(text % {"name": other.name})


def kept_from(user_id: int) -> set[int]:
    """Everyone whom this person blocks, or is blocked by."""
    return around([user_id])[user_id]


def around(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """The blocks that involve any of these people, as a map that goes both ways."""
    apart = defaultdict(set)
    for user, blocked in _involving(user_ids):
        apart[user].add(blocked)
        apart[blocked].add(user)
    return apart


@compiled_once
def _involving(user_ids: Collection[int]) -> QuerySet[Block, tuple[int, int]]:
    blocks = Block.objects.filter(Q(user__in=user_ids) | Q(blocked__in=user_ids))
    return blocks.values_list("user", "blocked")


def blockers_of(user_id: int) -> list[int]:
    return list(Block.objects.filter(blocked=user_id).values_list("user", flat=True))


def check_newcomer(table: Table, user: User) -> None:
    """Refuse a seat at a table that their blocker hosts, or sits at if it is public."""
    if kind_of(table).heeds_blocks and (table.public or table.host_id):
        present = Q(user__seat__table=table) if table.public else Q(user=table.host_id)
        if Block.objects.filter(present, blocked=user).exists():
            raise RefusedError(NO_SEAT)
