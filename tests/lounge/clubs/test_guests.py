from datetime import timedelta

from django.utils import timezone

from accounts import guests
from tests.support.clubs import counted, make_club, told
from tests.support.tables import make_user


def test_a_guest_is_invited_to_keep_their_place_at_their_first_win(lounge_db):
    owner, guest, invitations = make_user(), make_user(is_guest=True), []
    club = make_club(owner, guest)
    for finishers in (owner, guest), (guest, owner), (guest, owner):
        counted(club, *finishers)
        invitations.append(sum("one of the club" in text for text in told(guest)))
        guest.notices.update(read_at=timezone.now())
    assert invitations == [0, 1, 0]


def test_an_idle_guest_in_a_club_is_kept(lounge_db):
    long_ago = timezone.now() - guests.IDLE_GUESTS_KEPT - timedelta(days=1)
    make_club(make_user(), make_user(is_guest=True, date_joined=long_ago))
    assert guests.delete_idle_guests() == 0
