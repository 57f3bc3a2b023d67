"""The admin's log of what staff did about a player, or to the lounge's brand."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest

from lounge.desk.models import Subject
from lounge.lib.brand.models import Brand


def write(request: HttpRequest, player: Subject | Brand, what_and_why: str) -> None:
    assert request.user.pk is not None
    LogEntry.objects.log_actions(request.user.pk, [player], CHANGE, what_and_why)


def about(player: Subject) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(player)
    return LogEntry.objects.filter(content_type=kind, object_id=str(player.pk))
