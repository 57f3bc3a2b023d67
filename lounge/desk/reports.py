"""Sending reports and dealing with them. Nothing here ever tells the reported player."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import notices, zones
from accounts.models import User
from lounge.clubs.models import Club
from lounge.desk.models import DeletedAccount, Report, Subject
from lounge.desk.notices import ReportClosed
from lounge.lib import locks
from lounge.lib.limits import RateLimit
from lounge.nights.models import Night
from lounge.tables.models import Game

_REFUSAL = gettext_lazy(
    "That is a lot of reports. Staff will read those you sent. Try again in an hour."
)
BY_A_PLAYER = RateLimit("reports", 5, 60 * 60, _REFUSAL)
# A limit by address too, as new guests are free. It is high because a carrier shares an address.
FROM_AN_ADDRESS = RateLimit("reports-by-address", 100, 60 * 60, _REFUSAL)
KEPT_ONCE_CLOSED = timedelta(days=365)

# A player's id or a deleted account's.
SubjectIds = tuple[int | None, int | None]


class ReportGroup(NamedTuple):
    """The open reports about one player, or one deleted account, newest first."""

    player: User | None
    deleted: DeletedAccount | None
    reports: list[Report]

    @property
    def key(self) -> str:
        return f"deleted-{self.deleted.pk}" if self.deleted else str(self.reports[0].player_id)

    @property
    def reporters(self) -> int:
        return len({report.reporter_id for report in self.reports})

    @property
    def reasons(self) -> list[tuple[str, int]]:
        return Counter(report.get_reason_display() for report in self.reports).most_common()


@transaction.atomic
def send(
    reporter: User,
    player: User,
    reason: str,
    game: Game | None,
    address: str,
    night: Night | None = None,
    club: Club | None = None,
) -> None:
    """File a report, unless the same one is already open."""
    locks.lock_one(reporter)
    complaint = {
        "reporter": reporter,
        "player": player,
        "reason": reason,
        "game": game,
        "night": night,
        "club": club,
    }
    if not Report.objects.filter(**complaint, closed_at=None).exists():
        BY_A_PLAYER.check(reporter.pk)
        FROM_AN_ADDRESS.check(address)
        Report.objects.create(**complaint, name_then=player.name)


def visible_to(staff: Any) -> QuerySet[Report]:
    """Every report except those about this member of staff, who must not learn who sent them."""
    found = Report.objects.exclude(player=staff.pk).order_by("-pk")
    return found.select_related("reporter", "player", "deleted", "game", "night", "club")


def about(subject: Subject) -> Q:
    return Q(player=subject) if isinstance(subject, User) else Q(deleted=subject)


def waiting_for(staff: Any) -> QuerySet[Report]:
    return visible_to(staff).filter(closed_at=None)


def queue(staff: Any) -> QuerySet[Report, SubjectIds]:
    """The reported players, ordered by most reporters and then by oldest report."""
    players = waiting_for(staff).values("player", "deleted")
    counted = players.annotate(people=Count("reporter", distinct=True), first=Min("pk"))
    return counted.order_by("-people", "first").values_list("player", "deleted")


def grouped(staff: Any, subjects: Iterable[SubjectIds]) -> list[ReportGroup]:
    filed: dict[SubjectIds, list[Report]] = {ids: [] for ids in subjects}
    wanted = Q(player__in=[one for one, _ in filed]) | Q(deleted__in=[one for _, one in filed])
    for report in waiting_for(staff).filter(wanted):
        filed[report.player_id, report.deleted_id].append(report)
    return [
        ReportGroup(found[0].player, found[0].deleted, found) for found in filed.values() if found
    ]


@transaction.atomic
def close(chosen: QuerySet[Report], outcome: Report.Outcome) -> int:
    """Close those of the reports that are open, tell each reporter once, and return how many."""
    closing = locks.lock(chosen.filter(closed_at=None))
    Report.objects.filter(pk__in=[report.pk for report in closing]).update(
        outcome=outcome, closed_at=timezone.now()
    )
    sent: dict[int, list[Report]] = defaultdict(list)
    for report in closing:
        if report.reporter_id:
            sent[report.reporter_id].append(report)
    for reporter_id, theirs in sent.items():
        first, reasons = theirs[0], list(dict.fromkeys(one.reason for one in theirs))
        day = timezone.localdate(first.at, zones.of(first.reporter))
        notices.tell(reporter_id, ReportClosed(first.player, day, reasons, outcome))
    return len(closing)


def delete_old() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - KEPT_ONCE_CLOSED).delete()
