"""Anonymising the staff's records when an account is deleted. The decisions in them are kept."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast

from accounts.models import User
from lounge.champions.models import Win
from lounge.desk import log
from lounge.desk.models import DeletedAccount, Report
from lounge.ratings.models import Entry

# It cannot clash with a player: names have no brackets, and name keys have no spaces.
FORMER_STAFF = "(former staff)"


def keep_decisions_about(user: User) -> None:
    """Refile reports and log entries under a DeletedAccount. Open reports stay open for staff."""
    for results in Win.objects.filter(user=user), Entry.objects.filter(user=user):
        for entry in _log_of(results):
            entry.change_message = _decision(entry)
            entry.save()
    reported, entries = Report.objects.filter(player=user), list(log.about(user))
    if not (entries or reported.exists()):
        return
    deleted = DeletedAccount.objects.create(was_guest=user.is_guest)
    reported.update(player=None, deleted=deleted, name_then="")
    for entry in entries:
        entry.content_type = ContentType.objects.get_for_model(deleted)
        entry.object_id, entry.object_repr = str(deleted.pk), str(deleted)
        entry.change_message = _decision(entry)
        entry.save()


def keep_decisions_by(user: User) -> None:
    if (made := LogEntry.objects.filter(user=user)).exists():
        made.update(user=_former_staff())


def _log_of(rows: QuerySet[Any]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(rows.model)
    ids = rows.values_list(Cast("pk", CharField()))
    return LogEntry.objects.filter(content_type=kind, object_id__in=ids)


def _decision(entry: LogEntry) -> str:
    """What was done, without names or the staff's own words, which may say anything of a person."""
    return re.split(r": | from “", entry.get_change_message(), maxsplit=1)[0]


def _former_staff() -> User:
    """Django's log needs a user for each entry. Nobody can sign in as this one."""
    placeholder = User(
        username=FORMER_STAFF,
        name_key=FORMER_STAFF,
        password=make_password(None),
        is_active=False,
        date_joined=datetime.fromtimestamp(0, UTC),
    )
    # `save` would send the signals that welcome a new member.
    User.objects.bulk_create([placeholder], ignore_conflicts=True)
    return User.objects.get(username=FORMER_STAFF)
