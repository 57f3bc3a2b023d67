"""What one person is shown of another follows a rename, a sign-in and an erasure."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from accounts.signals import notices_changed
from lounge.hall import challenges, invitations
from lounge.hall.invitations import Place
from lounge.home import door, furnishing
from lounge.profiles.erasure import erase
from lounge.tables import seating
from tests.support import database
from tests.support.hall import put_in_the_lounge
from tests.support.homes import furnished
from tests.support.members import client_of
from tests.support.results import sign_in_as_member
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def knocks(named, reader):
    door.set_door(flat := furnished(reader), "knock")
    door.knock(flat, named)
    return "{} is knocking at your door."


def lets_back_in(named, reader):
    table = waiting_table(named, reader, make_user())
    seating.remove(table, named, 1)
    seating.let_back(table, named, reader.pk)
    return f"{{}} has let you back in at {table}."


def closes_the_door(named, reader):
    seating.sit((flat := furnished(named)).table, reader)
    door.set_door(flat, "closed")
    return "The door at {}’s place closed, so your seat there has gone."


def packs_away(named, reader):
    seating.sit((flat := furnished(named)).table, reader)
    furnishing.pack_away(flat)
    return "The table at {}’s place has been packed away."


def challenges_them(named, reader):
    challenges.send(named, reader, rated=False)
    return "{} challenges you to an unrated game."


GUESTS_CAN = [knocks, lets_back_in, challenges_them]
MEMBERS_CAN = [*GUESTS_CAN, closes_the_door, packs_away]


@pytest.fixture
def reader():
    return make_user("Tunde")


@pytest.fixture
def refreshed():
    """The ids of those whose open pages have been sent their notice again."""
    ids = []

    def note(user_id, **_):
        ids.append(user_id)

    notices_changed.connect(note)
    yield ids
    notices_changed.disconnect(note)


def shown(user):
    return Page(client_of(user).get("/rules/").text).text("#unread p")


def tables_holding(name):
    return [table for table, rows in database.rows().items() if name in str(rows).lower()]


@pytest.mark.parametrize("act", MEMBERS_CAN)
def test_a_new_name_replaces_the_old_on_an_open_page(act, reader, refreshed):
    sentence = act(named := make_user("Folasade"), reader)
    assert shown(reader) == sentence.format("Folasade")
    refreshed.clear()
    named = User.objects.get(pk=named.pk)
    named.username = "Kemi"
    named.save()
    assert shown(reader) == sentence.format("Kemi")
    assert reader.pk in refreshed
    # Their own notice says what staff changed it from.
    named.notices.all().delete()
    assert tables_holding("folasade") == []


@pytest.mark.parametrize("act", GUESTS_CAN)
def test_a_guest_who_signs_in_is_named_as_the_member(act, reader, refreshed):
    sentence = act(guest := make_user(is_guest=True, nickname="Folasade"), reader)
    assert shown(reader) == sentence.format("Folasade (guest)")
    refreshed.clear()
    sign_in_as_member(guest, make_user("Kemi"))
    assert shown(reader) == sentence.format("Kemi")
    assert reader.pk in refreshed
    assert tables_holding("folasade") == []


@pytest.mark.parametrize("act", MEMBERS_CAN)
def test_an_erased_name_is_stored_nowhere(act, reader, refreshed):
    sentence = act(named := make_user("Folasade"), reader)
    refreshed.clear()
    erase(named)
    # The table is still there to go back to. What the others were about went with the account.
    assert shown(reader) == (sentence.format("A former player") if act is lets_back_in else "")
    assert reader.pk in refreshed
    assert tables_holding("folasade") == []


def test_an_invitation_keeps_no_name_of_the_place_that_it_is_to(reader):
    flat, friend = furnished(owner := make_user("Folasade")), make_user("Bisi")
    put_in_the_lounge(reader)
    invitations.send(owner, reader, Place(flat.get_absolute_url()))
    invitations.send(friend, reader, Place.at(flat.table))
    owner.username = "Kemi"
    owner.save()
    owner.notices.all().delete()
    heading = Page(client_of(owner).get("/home/invite/").text).text("h1")
    assert heading == "Invite someone to Kemi’s place"
    for prompt in ("Kemi invites you to Kemi’s place.", "Bisi invites you to Kemi’s table."):
        assert prompt in Page(client_of(reader).get("/").text).text("#invitations")
        client_of(reader).post(f"/invitations/{invitations.awaiting_answer()[0].pk}/decline/")
    assert tables_holding("folasade") == []
    erase(owner)
    assert tables_holding("kemi’s") == []


def test_the_staffs_log_keeps_no_name_of_a_tables_owner():
    flat = furnished(owner := make_user("Folasade"))
    staff = client_of(make_user(is_staff=True, is_superuser=True))
    chosen = {"action": "reset", "_selected_action": flat.table_id, "sure": "yes"}
    staff.post("/admin/tables/table/", chosen)
    assert LogEntry.objects.get().object_id == str(flat.table_id)
    erase(owner)
    assert tables_holding("folasade") == []
