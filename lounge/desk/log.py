"""The admin's log of what staff did about a player."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User


def write(request: HttpRequest, player: User, what_and_why: str) -> None:
    assert request.user.pk is not None
    LogEntry.objects.log_actions(request.user.pk, [player], CHANGE, what_and_why)


def about(player: User) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(User)
    return LogEntry.objects.filter(content_type=kind, object_id=str(player.pk))
