"""The one way to change a table between deals, and who is told of it."""

from __future__ import annotations

from collections.abc import Iterator, Set
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.models import Notice, User
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.rulesets import rulebook
from lounge.tables.models import Table
from lounge.tables.notices import DealtUnderNewRules, LetBackIn, RulesChanged, SatDown
from lounge.tables.signals import tell_of_change
from lounge.tables.values import terms

READING_TIME = timedelta(seconds=5)
NEW_RULES = gettext_lazy("The rules have just changed. Read them, then tap again")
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
        if changes.keys() & {"preset_id", "house_rules", "public", "rules_changed_at"}:
            tell_of_new_rules(current, Table(**before), by)
        _withdraw_notices(current, before, changes.keys())
        changes |= {"version": F("version") + 1, "active_at": timezone.now()}
        Table.objects.filter(pk=table.pk).update(**changes)
        current.version += 1
        tell_of_change(current.kind, [current.code], current.version)


def tell_of_new_rules(table: Table, before: Table, by: User | None = None) -> None:
    """Notify those who are ready for the next deal that the game they agreed to has changed."""
    old, new = (terms.Terms(one.size, one.house_level, one.may_be_rated) for one in (before, table))
    if rulebook.differences(table.rules, before.rules) or terms.differences(new, old):
        rules = before.rules.to_stored(), table.rules.to_stored()
        ready = table.seats.filter(ready=True).exclude(user=by).values_list("user", flat=True)
        notices.tell_all(ready, RulesChanged(table, by, table.rules_name, *rules, [*old], [*new]))


def shorten_rules_notices(table: Table) -> None:
    """At the deal, replace unread lists of rule changes, which would cover the cards."""
    if table.rules_changed_at:
        for notice in Notice.objects.unread().on(RulesChanged, table).select_related("who"):
            if notice.kind == RulesChanged.kind:
                notices.tell(
                    notice.user_id, DealtUnderNewRules(table, notice.who, table.rules_name)
                )
            else:
                notices.withdraw(notice.user_id, RulesChanged, table)


def check_rules_shown(table: Table, digest: str) -> None:
    """Refuse a form from a page that showed other rules. A script may send no digest."""
    if digest and digest != table.rules_digest:
        raise RefusedError(NEW_RULES)


def rules_read_at(table: Table) -> datetime:
    """When everyone will have had time to read the last change of rules."""
    return table.rules_changed_at + READING_TIME if table.rules_changed_at else table.opened_at


def _withdraw_notices(table: Table, before: dict[str, Any], changed: Set[str]) -> None:
    """Those that this change has made pointless. A rematch makes none so, and costs no query."""
    was_gathering = before["host_id"] and not before["game_id"]
    is_cleared = "closed_at" in changed or ("why_cleared" in changed and table.why_cleared)
    if is_cleared or (was_gathering and changed & {"game_id", "host_id"}):
        notices.withdraw_from_all(SatDown, table)
    if "closed_at" in changed:
        notices.withdraw_from_all(LetBackIn, table, kind=LetBackIn.kind)
    if is_cleared:
        notices.withdraw_from_all(RulesChanged, table)
