"""Calling entrants who are away or at another table. A night never takes anybody from a table."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts import notices
from lounge.hall import asking
from lounge.hall.models import RequestQuerySet
from lounge.lib import locks
from lounge.nights import attendance, standings
from lounge.nights.kinds import kind_of
from lounge.nights.models import FINALISTS, Entrant, Night
from lounge.nights.notices import SeatedElsewhere, StartingSoon

AHEAD = timedelta(minutes=2)


class Reminder(asking.RequestKind):
    """It is about the night's code."""

    key, lasts, repeat_after = "night_reminder", timedelta(hours=12), timedelta(minutes=5)

    @classmethod
    def overtaken(cls) -> RequestQuerySet:
        """They are no longer in the night, its final has been dealt, or it has been put off."""
        not_begun = Q(night__round=0, night__due_at__gt=timezone.now() + attendance.NEAR)
        wanted = Entrant.objects.exclude(not_begun).filter(
            user=OuterRef("recipient"),
            status=Entrant.Status.IN,
            night__code=OuterRef("about"),
            night__round__lte=Coalesce("night__cut_to", "night__rounds"),
        )
        return cls.all().exclude(Exists(wanted))

    def notice(self) -> SeatedElsewhere:
        return SeatedElsewhere(self.request)


def send_ahead() -> None:
    now = timezone.now()
    for night in Night.objects.unfinished().filter(due_at__lt=now + attendance.NEAR):
        if not night.round and night.kind:
            kind_of(night).remind()
        elif not night.round:
            _say_it_starts_soon(night)
        if night.due_at and night.due_at < now + AHEAD:
            send(night)


def send(night: Night) -> None:
    """Somebody who missed the last round is not reminded until they open the night's page again."""
    seats = attendance.seats_elsewhere(night)
    if night.round:
        last_seated = night.round_games.filter(round=night.round).values("scores__entrant__user")
        here = attendance.present(night).values("user")
        seats = seats.filter(Q(user__in=here) | Q(user__in=last_seated))
    if night.final_is_next:
        best = [row.user_id for row in standings.read(night)[:FINALISTS] if row.place]
        seats = seats.filter(user__in=best)
    reminded = Reminder.recent().filter(about=night.code).values("recipient")
    for seat in seats.exclude(user__in=reminded).select_related("user"):
        with transaction.atomic():
            locks.lock_one(night)
            notices.withdraw(seat.user_id, StartingSoon, night)
            asking.send(Reminder, None, seat.user, about=night.code)


def accept(night: Night, user_ids: Collection[int | None]) -> None:
    """For those who have come, and are free to be seated."""
    asking.accept(Reminder.all().open().filter(about=night.code, recipient__in=user_ids))


def withdraw(night: Night) -> None:
    asking.withdraw(Reminder.all().open().filter(about=night.code))


def _say_it_starts_soon(night: Night) -> None:
    """Once to each entrant who has alerts, or when they are first found away from its page."""
    waiting = attendance.playing(night).filter(reminded=False)
    alerted = notices.with_alerts(waiting.values_list("user", flat=True))
    untold = waiting.filter(Q(pk__in=attendance.absent(night)) | Q(user__in=alerted))
    if not untold.exists():
        return
    with transaction.atomic():
        current = locks.lock_one(night)
        if current.phase == Night.Phase.WAITING and current.due_at == night.due_at:
            user_ids = list(untold.values_list("user", flat=True))
            night.entrants.filter(user__in=user_ids).update(reminded=True)
            notices.tell_all(user_ids, StartingSoon(night))
