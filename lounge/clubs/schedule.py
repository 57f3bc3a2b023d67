"""A club's nights: setting, moving and skipping them, and entering whoever is there."""

from collections.abc import Collection
from copy import copy
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import notices
from accounts.models import Notice, User
from lounge.clubs import finding, weeks
from lounge.clubs.changes import changing, refresh_pages, tell
from lounge.clubs.models import Club, ClubNight
from lounge.clubs.notices import NightSet, NightSoon, NightsStopped
from lounge.clubs.weeks import Week
from lounge.lib.errors import RefusedError
from lounge.nights import attendance, organising, progress, repeats, telling
from lounge.nights import changes as night_changes
from lounge.nights.models import Entrant, Night
from lounge.nights.notices import BackOn, Moved
from lounge.realtime.models import Presence
from lounge.tables import seating
from lounge.tables.models import Table

MOST_TO_COME = 5


def add(club: Club, night: Night) -> Night:
    """Save a night as the club's. It has no organiser of its own, and goes by the club's name."""
    night.kind, night.name, night.zone = ClubNight.KIND, club.name, club.zone
    night.due_at = night.starts_at
    night.save()
    ClubNight.objects.create(night=night, club=club)
    return night


def set_night(club: Club, night: Night, by: User) -> None:
    assert night.starts_at
    with changing(club) as club:
        _check_free(club, night.starts_at)
        # A weekly night counts once, however many of its weeks are stored.
        to_come = finding.nights(club).filter(phase=Night.Phase.WAITING, following=None)
        if to_come.count() >= MOST_TO_COME:
            text = ngettext(
                "A club can have %(count)d night to come. Call it off first.",
                "A club can have %(count)d nights to come. Call one off first.",
                MOST_TO_COME,
            )
            raise RefusedError(text % {"count": MOST_TO_COME})
        add(club, night)
        event = NightSet(club, by, night.starts_at, weekly=bool(night.repeat))
        tell(club.people.inside().exclude(user=by), event)


def check_waiting(week: Week) -> None:
    if not week.is_waiting:
        raise RefusedError(_("That night has started, or is over."))


def is_near(night: Night) -> bool:
    return night.phase == Night.Phase.WAITING and attendance.is_near(night)


def move(club: Club, week: Week, to: datetime, by: User, *, with_later_ones: bool) -> None:
    with changing(club) as club:
        moving = range(weeks.WEEKS_AHEAD if with_later_ones else 1)
        _check_free(club, to, [weeks.find(week.night, week.later + count) for count in moving])
        with night_changes.changing(week.stored()) as night:
            check_waiting(Week(night))
            before = copy(night)
            # Stored first, so that a move beyond next week does not take that week's place.
            repeats.make_next(night)
            repeats.move(night, to, with_later_ones=with_later_ones)
            if with_later_ones and night.repeat:
                night.zone = club.zone
                if _move_later_ones(night):
                    tell(club.people.inside().exclude(user=by), NightSet(club, by, to, weekly=True))
            telling.of_edit(before, night, by)


def call_off(night: Night, by: User | None, *, for_good: bool) -> None:
    """Skip one week of a weekly night or, `for_good`, end the series from that week on."""
    with changing(finding.of_night(night.pk)) as club:
        if for_good and _stop_repeating(night) and by and night.starts_at:
            tell(club.people.inside().exclude(user=by), NightsStopped(club, by, night.starts_at))
        organising.cancel(night, by)


def put_back(club: Club, night: Night, by: User) -> None:
    """Undo the skipping of one week."""
    with changing(club) as club, night_changes.changing(night) as night:
        if not (week := Week(night)).is_skipped:
            check_waiting(week)
            return
        _check_free(club, week.starts_at)
        night.phase, night.ended_at, night.due_at = Night.Phase.WAITING, None, night.starts_at
        ClubNight.objects.filter(night=night).update(reminded_of=None)
        telling.the_invited(night, BackOn(night, telling.named(night, by), week.starts_at), by)


def stop_all(club: Club) -> None:
    for night in finding.nights(club).unfinished().order_by("pk"):
        call_off(night, None, for_good=True)


def gather(club: Club, night: Night) -> None:
    """Those at the club count as at its night. At the start they are entered, with no joining."""
    there = Presence.objects.at(club.topic, night.topic)
    here = club.people.active().filter(user__in=there.values("user"))
    if not night.round:
        new = here.exclude(user__in=night.entrants.exclude(user=None).values("user"))
        Entrant.objects.bulk_create(
            [Entrant(night=night, user_id=pk) for pk in new.values_list("user", flat=True)],
            ignore_conflicts=True,
        )
    elsewhere = attendance.playing(night).exclude(pk__in=attendance.present(night))
    for entrant in elsewhere.filter(user__in=here.values("user")).select_related("user"):
        if entrant.user:
            attendance.check_in(night, entrant.user)
    if not night.round:
        _end_waiting(club, night)


def remind(night: Night) -> None:
    """Tell those who are not at the club's page, once for each start, that its night is near."""
    at = night.starts_at
    unreminded = ClubNight.objects.filter(night=night, night__due_at=at).exclude(reminded_of=at)
    if at and at > timezone.now() and (link := unreminded.select_related("club").first()):
        with changing(link.club) as club:
            if unreminded.update(reminded_of=at):
                present = Presence.objects.at(club.topic).values("user")
                at_the_page = present.exclude(user__in=finding.seats(club).values("user"))
                tell(club.people.active().exclude(user__in=at_the_page), NightSoon(club, at))


def follow(night: Night) -> None:
    """After a night is saved: carry the club on to next week's, and drop what is no longer true."""
    club = finding.of_night(night.follows_id or night.pk)
    ClubNight.objects.get_or_create(night=night, defaults={"club": club})
    to_come = finding.nights(club).filter(phase=Night.Phase.WAITING)
    times = set(to_come.values_list("starts_at", flat=True))
    # NightSoon has the same topic.
    unread = Notice.objects.unread().on(NightSet, club).values_list("pk", "values")
    if stale := [pk for pk, told in unread if datetime.fromisoformat(told["at"]) not in times]:
        notices.withdraw_from_all(NightSet, club, pk__in=stale)
    refresh_pages(club)


def _end_waiting(club: Club, night: Night) -> None:
    """A night takes nobody who is ready at a table, but to wait at the club's is to be there."""
    waiting = finding.seats(club).filter(ready=True, table__in=Table.objects.between_games())
    busy = attendance.seats_elsewhere(night).exclude(pk__in=waiting).values("user")
    free = attendance.present(night).exclude(user__in=busy).values("user")
    # Someone who is alone goes on waiting where they are.
    if free.count() > 1:
        seats = waiting.filter(user__in=free)
        for table in Table.objects.filter(pk__in=seats.values("table")).order_by("pk"):
            with seating.changing(table):
                seats.filter(table=table).update(ready=False)


def _check_free(club: Club, at: datetime, but: Collection[Week] = ()) -> None:
    for week in weeks.coming(club):
        if week.starts_at == at and week.is_waiting and week not in but:
            raise RefusedError(_("The club has a night at that time already."))


def _move_later_ones(night: Night) -> bool:
    """A week that was skipped stays skipped. Says whether anything has changed."""
    changed = False
    for count, later in enumerate(weeks.after(night), 1):
        with night_changes.changing(later) as later:
            at = night.slot + count * repeats.WEEK
            later.zone, later.slot_day, later.slot_time = night.zone, at.date(), at.time()
            if later.started_at is None and later.starts_at != at:
                later.starts_at, later.due_at, changed = at, None if later.ended_at else at, True
                notices.withdraw_from_all(Moved, later)
    return changed


def _stop_repeating(night: Night) -> bool:
    """Cancel the later weeks, of which one notice tells. Says whether the night did repeat."""
    repeated = Night.objects.filter(pk=night.pk).exclude(repeat="").update(repeat="")
    for later in weeks.after(night):
        with night_changes.changing(later) as later:
            later.repeat = Night.Repeat.ONCE
            if later.phase == Night.Phase.WAITING:
                notices.withdraw_from_all(Moved, later)
                progress.cancel(later)
    return bool(repeated)
