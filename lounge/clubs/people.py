"""Who is in a club: joining, being let in, leaving, being removed, and who is in charge."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names, notices
from accounts.events import KINDS
from accounts.models import User
from lounge.clubs import finding, playing, schedule
from lounge.clubs.changes import changing, tell
from lounge.clubs.models import MOST_CLUBS_EACH, MOST_PEOPLE, Club, Membership
from lounge.clubs.notices import (
    AsksToJoin,
    GivenRole,
    Inherited,
    LetIn,
    Removed,
    TurnedDown,
    Unbarred,
)
from lounge.lib import locks
from lounge.lib.commits import after_commit
from lounge.lib.errors import RefusedError
from lounge.nights import attendance
from lounge.tables import actions

Status, Role = Membership.Status, Membership.Role

MOST_ASKING = 100


def check_open(club: Club, user: User | None) -> None:
    """Raise RefusedError unless this person, or with None a newcomer, may join."""
    if user and club.people.filter(user=user, status=Status.BARRED).exists():
        raise RefusedError(_("The organisers have barred you from this club."))
    if user:
        check_room_for_a_club(user)
    _check_room(club)
    if club.approves and club.people.asking().count() >= MOST_ASKING:
        raise RefusedError(_("Too many people are waiting to be let in. Try again later."))


def check_room_for_a_club(user: User) -> None:
    if Membership.objects.current().filter(user=user).count() >= MOST_CLUBS_EACH:
        text = ngettext(
            "You can be in %(count)d club at most. Leave one first.",
            "You can be in %(count)d clubs at most. Leave one first.",
            MOST_CLUBS_EACH,
        )
        raise RefusedError(text % {"count": MOST_CLUBS_EACH})


def check_name(club: Club, nickname: str, guest: User | None) -> None:
    if attendance.is_among(nickname, club.people.current().exclude(user=guest)):
        text = _("Somebody in this club is called %(name)s. Add an initial.")
        raise ValidationError(text % {"name": nickname}, code=names.CLASH)


@transaction.atomic
def join(club: Club, user: User) -> None:
    """Come in, or ask to. Raises as `check_open` and `check_name` do."""
    locks.lock_one(user)
    with changing(club) as club:
        if club.people.current().filter(user=user).exists():
            return
        check_open(club, user)
        check_name(club, user.nickname, user)
        status = Status.ASKING if club.approves else Status.IN
        club.people.update_or_create(
            user=user, defaults={"status": status, "joined_at": timezone.now()}
        )
        notices.withdraw(user.pk, Removed, club)
        if club.approves:
            tell_of_askers(club)
        find_an_owner(club, tell_them=False)


def leave(person: Membership) -> None:
    """Also takes back a request to join."""
    with changing(person.club) as club:
        if current := club.people.current().filter(pk=person.pk).first():
            put_out(club, current, Status.OUT)
            after_going(club)
    unseat(person)


def let_in(by: Membership, person_id: int) -> None:
    with changing(by.club) as club:
        if asker := club.people.asking().filter(pk=person_id).first():
            admit(club, asker, by)
            tell_of_askers(club)


def admit(club: Club, asker: Membership, by: Membership) -> None:
    """Call it inside `changing`."""
    assert by.user
    _check_room(club)
    club.people.filter(pk=asker.pk).update(status=Status.IN)
    tell(club.people.filter(pk=asker.pk), LetIn(club, by.user))


def remove(by: Membership, person_id: int, *, bar: bool) -> None:
    """Remove one of the club's people, or turn down someone who asks to join."""
    assert by.user
    with changing(by.club) as club:
        person, status = _find(club, person_id), Status.BARRED if bar else Status.OUT
        if person.role >= by.role:
            raise RefusedError(_("Only the owner can remove an organiser, and nobody the owner."))
        if person.status in (status, Status.BARRED):
            return
        event = Removed(club, by.user, bar) if person.is_in else TurnedDown(club)
        had_a_place = person.status != Status.OUT
        put_out(club, person, status)
        if had_a_place and person.user_id:
            notices.tell(person.user_id, event)
        tell_of_askers(club)
    unseat(person)
    if person.is_in:
        playing.disconnect_viewers(club)


def unbar(by: Membership, person_id: int) -> None:
    assert by.user
    with changing(by.club) as club:
        person = _find(club, person_id)
        if club.people.filter(pk=person.pk, status=Status.BARRED).update(status=Status.OUT):
            tell(club.people.filter(pk=person.pk), Unbarred(club, by.user))


def give_role(by: Membership, person_id: int, role: Membership.Role) -> None:
    """An owner who hands the club over stays on as an organiser."""
    assert by.user
    with changing(by.club) as club:
        person = _find(club, person_id)
        if person.role == role:
            return
        if not club.people.filter(pk=by.pk, role=Role.OWNER).exists():
            raise RefusedError(_("Only the club’s owner can do that."))
        if person.owns or not (person.user and person.is_active):
            raise RefusedError(_("Choose somebody else who is in the club."))
        if role == Role.OWNER:
            if person.user.is_guest:
                text = _("%(name)s is a guest, and must sign up before owning a club.")
                raise RefusedError(text % {"name": person.name})
            club.people.filter(pk=by.pk).update(role=Role.ORGANISER)
        club.people.filter(pk=person.pk).update(role=role)
        notices.tell(person.user, GivenRole(club, by.user, role.value))
        tell_of_askers(club)


def put_out(club: Club, person: Membership, status: str) -> None:
    """Call it inside `changing`, and `unseat` afterwards."""
    club.people.filter(pk=person.pk).update(status=status, role=Role.PLAYER)
    if person.user_id:
        withdraw_notices(club, user=person.user_id)


def withdraw_notices(club: Club, **whose: int) -> None:
    by_topic = {kind.topic: kind for kind in KINDS.values() if kind.subject_model is Club}
    for kind in by_topic.values():
        notices.withdraw_from_all(kind, club, **whose)


def unseat(person: Membership) -> None:
    """Take someone who is out of a club from its nights and tables. Not inside a transaction."""
    club = person.club
    if (user := person.user) is None or club.people.current().filter(user=user).exists():
        return
    for night in finding.nights(club).unfinished().filter(entrants__user=user):
        attendance.withdraw(night, user)
    if finding.seats(club).filter(user=user).exists():
        actions.leave(user)


def after_going(club: Club) -> None:
    """Call it inside `changing`, once somebody has left or deleted their account."""
    find_an_owner(club)
    tell_of_askers(club)
    if not club.people.inside().exists():
        after_commit(schedule.stop_all, club)
        # Nobody is left to let people in, and its past is not for whoever has the link.
        if club.approves:
            club.closed_at = club.closed_at or timezone.now()


def find_an_owner(club: Club, *, tell_them: bool = True) -> None:
    """Replace an owner who has gone for good with the oldest organiser, or else member."""
    is_back_soon = Q(user__is_active=True) | Q(user__suspended_until__isnull=False)
    if club.people.inside().filter(is_back_soon, role=Role.OWNER).exists():
        return
    heirs = (
        club.people.inside()
        .filter(is_back_soon)
        .order_by("-user__is_active", "-role", "user__is_guest", "joined_at", "pk")
    )
    if heir := heirs.first():
        club.people.filter(role=Role.OWNER).update(role=Role.PLAYER)
        club.people.filter(pk=heir.pk).update(role=Role.OWNER)
        if tell_them:
            tell(club.people.filter(pk=heir.pk), Inherited(club))


def tell_of_askers(club: Club) -> None:
    """Each organiser has one notice, of the newest to ask, for as long as anybody is waiting."""
    if not club.approves:
        return
    newest = club.people.asking().select_related("user").order_by("joined_at").last()
    notices.withdraw_from_all(AsksToJoin, club)
    if newest and newest.user:
        tell(club.people.organisers(), AsksToJoin(club, newest.user))


def _check_room(club: Club) -> None:
    if club.people.inside().count() >= MOST_PEOPLE:
        raise RefusedError(
            _("This club is full: it takes %(count)d people.") % {"count": MOST_PEOPLE}
        )


def _find(club: Club, person_id: int) -> Membership:
    if (person := club.people.select_related("user").filter(pk=person_id).first()) is None:
        raise RefusedError(_("That person is not in this club."))
    return person
