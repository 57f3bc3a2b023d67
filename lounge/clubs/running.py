"""Making a club, and what its organisers and the staff can change. Each is safe to do twice."""

from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import zones
from accounts.models import User
from lounge.clubs import finding, people, playing, schedule
from lounge.clubs.changes import changing, tell
from lounge.clubs.models import MOST_CLUBS_EACH, MOST_PEOPLE, Club, Membership
from lounge.clubs.notices import Closed, LetIn, NewLink, Renamed, Reopened
from lounge.hall import blocks
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.nights import attendance, repeats
from lounge.nights import forms as night_forms
from lounge.nights.models import Night
from lounge.tables import actions, codes, seating

NEW_CLUBS = RateLimit("new-clubs", 20, 60 * 60)


@transaction.atomic
def make(owner: User, name: str, **fields: Any) -> Club:
    """It takes the owner's time zone and the default rules, unless `fields` say otherwise."""
    locks.lock_one(owner)
    people.check_room_for_a_club(owner)
    offered = night_forms.rule_sets(None).values()
    if (usual := max(offered, key=lambda one: one.preset.is_default, default=None)) is None:
        raise RefusedError(_("No rule set is on offer just now."))
    NEW_CLUBS.check(owner.pk)
    fields = {"zone": zones.of(owner).key, "preset": usual.preset} | fields
    club = Club.objects.create(name=name, **fields)
    club.people.create(user=owner, role=Membership.Role.OWNER)
    return club


@transaction.atomic
def make_from(night: Night, owner: User) -> Club:
    """A club of a night's players, whose own night comes round each week at the same time."""
    locks.lock_one(owner)
    if club := Club.objects.filter(made_from=night).first():
        return club
    club = make(owner, night.name, made_from=night, zone=night.zone)
    players = attendance.listed(night).filter(user__is_active=True).exclude(user=owner)
    user_ids = set(players.values_list("user", flat=True)[: MOST_PEOPLE - 1])
    user_ids -= blocks.kept_from(owner.pk)
    counts = Membership.objects.current().filter(user__in=user_ids).values("user")
    full = counts.annotate(clubs=Count("pk")).filter(clubs__gte=MOST_CLUBS_EACH)
    user_ids -= {one["user"] for one in full}
    Membership.objects.bulk_create(Membership(club=club, user_id=pk) for pk in sorted(user_ids))
    tell(club.people.exclude(user=owner), LetIn(club, owner))
    weekly = {"starts_at": repeats.next_start(night, repeats.WEEK), "repeat": Night.Repeat.WEEKLY}
    copied = "preset", "settings", "rules_name", "local_words"
    played_under = {name: getattr(night, name) for name in copied}
    schedule.add(club, Night(rounds=night.rounds, **weekly, **played_under))
    return club


def rename(club: Club, name: str, by: User | None) -> None:
    """Its nights and tables go by its name, so they are renamed with it."""
    with changing(club) as club:
        if club.name != name:
            club.name = name
            finding.nights(club).update(name=name)
            finding.tables(club).touch(name=name)
            tell(club.people.inside().exclude(user=by), Renamed(club, by))


def configure(by: Membership, name: str, **fields: Any) -> None:
    """`fields` are the club's. A game in play keeps the rules that it was dealt with."""
    assert by.user
    with changing(by.club) as club:
        if club.approves and not fields["approves"]:
            for asker in club.people.asking().order_by("joined_at"):
                people.admit(club, asker, by)
            people.tell_of_askers(club)
        for field, value in fields.items():
            setattr(club, field, value)
    rename(club, name, by.user)
    rules = club.preset_id, club.house_rules, club.local_words
    for table in finding.tables(club):
        if (table.preset_id, table.house_rules, table.local_words) != rules:
            with seating.changing(table, by=by.user) as table:
                table.preset, table.house_rules = club.preset, club.house_rules
                table.local_words = club.local_words
                table.rules_changed_at, table.deal_at = timezone.now(), None


def change_link(by: Membership, shown: str) -> Club:
    """`shown` is the code that the organiser's page had, so that a second tap changes nothing."""
    assert by.user
    with changing(by.club) as club:
        if shown == club.code:
            club.old_code, club.code = club.code, codes.new_code()
            tell(club.people.inside().exclude(pk=by.pk), NewLink(club, by.user))
            # Someone who has left may still be watching, and a table's page links to the club.
            playing.disconnect_viewers(club)
            finding.tables(club).touch()
    return club


def close(club: Club) -> None:
    """For staff. Its games in play end with no winner. Call it outside a transaction."""
    with changing(club) as club:
        if club.closed_at is None:
            people.withdraw_notices(club)
            tell(club.people.current(), Closed(club))
            club.closed_at = timezone.now()
    schedule.stop_all(club)
    for table in finding.tables(club):
        actions.close_table(table)


def reopen(club: Club) -> None:
    with changing(club) as club:
        if club.closed_at:
            club.closed_at = None
            tell(club.people.inside(), Reopened(club))
