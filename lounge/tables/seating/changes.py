"""The one way to change a table between deals, and who is told of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import notices
from accounts.models import Notice, User
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.rulesets import rulebook
from lounge.tables.models import Table
from lounge.tables.notices import DealtUnderNewRules, RulesChanged
from lounge.tables.signals import tell_of_change
from whot import Rules

READING_TIME = timedelta(seconds=5)
NEW_RULES = "The rules have just changed. Read them, then tap again"
_FIELDS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def changing(table: Table, by: User | None = None) -> Iterator[Table]:
    """Lock the table and yield it freshly read. On exit, save its changes and tell its viewers."""
    with transaction.atomic():
        # Joining the game here would miss one that was dealt while we waited for the lock.
        current = locks.lock_one(table)
        before = {name: getattr(current, name) for name in _FIELDS}
        yield current
        changes = {name: now for name in _FIELDS if (now := getattr(current, name)) != before[name]}
        if changes.keys() & {"preset_id", "house_rules", "public"}:
            tell_of_new_rules(current, Table(**before).rules, but=by)
        changes |= {"version": F("version") + 1, "active_at": timezone.now()}
        Table.objects.filter(pk=table.pk).update(**changes)
        tell_of_change(current.kind, [current.code])


def tell_of_new_rules(table: Table, before: Rules, but: User | None = None) -> None:
    """Notify those who are ready for the next deal that the rules they agreed to have changed."""
    if rulebook.differences(table.rules, before):
        change = RulesChanged(table.rules_name, before.to_stored(), table.rules.to_stored())
        for seat in table.seats.filter(ready=True).exclude(user=but):
            notices.tell(seat.user_id, change)


def shorten_rules_notices(table: Table) -> None:
    """At the deal, replace unread lists of rule changes, which would cover the cards."""
    if table.rules_changed_at:
        unread = Notice.objects.unread().on(RulesChanged).filter(user__seat__table=table)
        for user_id in list(unread.values_list("user", flat=True)):
            notices.tell(user_id, DealtUnderNewRules(table.rules_name))


def check_rules_shown(table: Table, digest: str) -> None:
    """Refuse a form from a page that showed other rules. A script may send no digest."""
    if digest and digest != table.rules_digest:
        raise RefusedError(NEW_RULES)


def rules_read_at(table: Table) -> datetime:
    """When everyone will have had time to read the last change of rules."""
    return table.rules_changed_at + READING_TIME if table.rules_changed_at else table.opened_at
