import pytest
from django.db.models import F
from django.test import Client

from lounge.hall import invitations
from lounge.hall.invitations import Invitation, Place
from lounge.hall.models import Block
from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.kinds import Opened
from lounge.tables.models import Seat
from tests.support.hall import in_the_room
from tests.support.results import sign_in_as_member
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db

FLAT = Place("/champions/")


class Person:
    def __init__(self, name, **fields):
        self.user, self.client = in_the_room(name, **fields), Client()
        self.client.force_login(self.user)

    def prompts(self):
        return Page(self.client.get("/").text).text(".invitation p")

    def invite(self, table, person):
        path = f"/t/{table.code}/invite/"
        return Page(self.client.post(path, {"person": person}, follow=True).text)

    def answer(self, how, **fields):
        return self.client.post(f"/invitations/{Invitation.all().latest('pk').pk}/{how}/", fields)

    def sits_at(self, table):
        return Seat.objects.filter(user=self.user, table=table).exists()


@pytest.fixture
def ada():
    return Person("Ada")


@pytest.fixture
def bayo():
    return Person("Bayo")


@pytest.fixture
def table(ada, bayo):
    """Ada's, and she has invited Bayo."""
    table = waiting_table(ada.user)
    assert ada.invite(table, bayo.user.pk).text(".roll") == "Bayo Invited"
    return table


def expire():
    Invitation.all().update(expires_at=F("expires_at") - Invitation.lasts)


def test_accepting_takes_a_seat(ada, bayo, table):
    ada.invite(table, bayo.user.pk)
    assert bayo.prompts() == "Ada invites you to a game of Naija Classic."
    assert bayo.answer("accept").url == table.get_absolute_url()
    assert bayo.sits_at(table)
    assert bayo.prompts() == ""


def test_someone_who_declines_is_not_pestered(ada, bayo, table):
    bayo.answer("decline")
    page = ada.invite(table, bayo.user.pk)
    assert page.text(".roll") == "Bayo Declined"
    assert "Bayo said no" in page.text(".error")
    assert bayo.prompts() == ""
    expire()
    ada.invite(table, bayo.user.pk)
    assert bayo.prompts()


def test_a_block_is_silent_and_can_be_undone(ada, bayo, table):
    bayo.answer("block")
    expire()
    assert ada.invite(table, bayo.user.pk).text(".roll") == "Bayo Invited"
    assert bayo.prompts() == ""
    assert Page(bayo.client.get("/lounge/blocked/").text).text(".roll") == "Ada Unblock"
    ada.client.post("/lounge/blocked/", {"person": ada.user.pk})
    assert bayo.prompts() == ""
    bayo.client.post("/lounge/blocked/", {"person": ada.user.pk})
    assert bayo.prompts()


def test_an_invitation_runs_out(bayo, table):
    expire()
    assert bayo.prompts() == ""
    assert bayo.answer("accept").url == "/"
    assert not bayo.sits_at(table)


def test_an_invitation_goes_with_its_table(ada, bayo, table):
    seating.stand(table, ada.user)
    assert bayo.prompts() == ""


def test_a_table_that_filled_meanwhile_can_be_watched(bayo, table):
    seating.sit(table, make_user())
    assert bayo.answer("accept").url == table.get_absolute_url()
    assert str(seating.FULL) in bayo.client.get("/").text


def test_a_closed_door_is_minded(bayo, table, monkeypatch):
    monkeypatch.setattr(Opened, "turns_away", lambda *_: "/knock/")
    bayo.answer("accept")
    assert not bayo.sits_at(table)


def test_someone_seated_elsewhere_is_asked_first(lounge_db, bayo, table):
    other = waiting_table(bayo.user)
    assert "You have a seat already" in bayo.answer("accept").text
    assert bayo.prompts()
    bayo.answer("accept", leave=other.code)
    assert bayo.sits_at(table)


@pytest.mark.parametrize("how", ["accept", "decline", "block"])
def test_only_its_recipient_can_answer(ada, bayo, table, client, how):
    ada.answer(how)
    client.post(f"/invitations/{Invitation.all().get().pk}/{how}/")
    assert bayo.client.post(f"/invitations/{10**30}/{how}/").url == "/"
    assert bayo.prompts()
    assert not Block.objects.exists()


def test_who_may_invite_whom(ada, bayo, table):
    chi = in_the_room()
    assert bayo.client.post(f"/t/{table.code}/invite/", {"person": chi.pk}).status_code == 302
    for person in (ada.user.pk, make_user().pk, "", "x", "\0", 10**30):
        assert ada.invite(table, person).text(".error")
    seating.sit(table, bayo.user)
    assert ada.invite(table, chi.pk).text(".error") == "Every seat at this table is taken"
    assert Invitation.all().count() == 1


def test_invitations_are_limited(ada):
    def invite_a_crowd():
        # Enough to fill the limit even if its window turns on the way.
        for _ in range(2 * Invitation.limit.most + 1):
            invitations.send(ada.user, in_the_room(), FLAT)

    with pytest.raises(RefusedError, match="a lot of invitations"):
        invite_a_crowd()
    assert Invitation.all().count() >= Invitation.limit.most


def test_anyone_in_the_room_can_be_found_by_name(ada, table):
    in_the_room("Chịọma")
    in_the_room(is_guest=True, nickname="Tunde")
    for typed, found in [("CHỊ", "Chịọma"), ("tun", "Tunde (guest)")]:
        page = ada.client.get(f"/t/{table.code}/invite/", {"name": typed})
        assert Page(page.text).text(".roll") == f"{found} Here now Invite"


def test_an_invitation_to_another_place_is_announced_once(ada, bayo):
    heard = []

    def listen(invitation, **_):
        heard.append(invitation.recipient)

    invitations.invitation_accepted.connect(listen)
    invitations.send(ada.user, bayo.user, FLAT)
    assert bayo.prompts() == "Ada invites you to Ada’s place."
    assert bayo.answer("accept").url == bayo.answer("accept").url == FLAT.address
    assert heard == [bayo.user]


def test_signing_in_keeps_blocks_both_ways_and_invitations(ada, bayo):
    guest, chi = in_the_room(is_guest=True), make_user()
    for user, blocked in [(guest, chi), (chi, guest), (guest, ada.user), (ada.user, chi)]:
        Block.objects.create(user=user, blocked=blocked)
    invitations.send(bayo.user, guest, FLAT)
    sign_in_as_member(guest, ada.user)
    pairs = {(block.user, block.blocked) for block in Block.objects.all()}
    assert pairs == {(ada.user, chi), (chi, ada.user)}
    assert ada.prompts().startswith("Bayo")
