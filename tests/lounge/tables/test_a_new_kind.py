"""A kind of table that the rest of the code has never heard of works from one class."""

from datetime import timedelta

import pytest
from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.kinds import TableKind
from lounge.tables.models import RulePreset, Table
from lounge.tables.seating import dealing
from lounge.tables.values.extras import ResultNote, Theme
from tests.support.homes import client_of, get
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")


class MembersTable(TableKind):
    """Strangers are sent to sign in, guests may watch, members play, and nobody hosts."""

    key, label = "members", "For members"
    has_host = False
    stays_open = True

    def turns_away(self, user):
        return None if user else "/accounts/login/"

    def check_seat(self, user):
        if user.is_guest:
            raise RefusedError("Only members play here")

    def theme(self):
        return Theme("look-members", back_label="Rules", back_url="/rules/")

    def notes(self, game):
        yield ResultNote(f"Played at a table of {self.table.size} members.")


@pytest.fixture
def table():
    return waiting_table(make_user(), seats=2, kind=MembersTable.key)


def test_it_says_who_may_look_and_who_may_sit(table, client):
    guest = make_user(is_guest=True)
    assert client.get(table.get_absolute_url()).url == "/accounts/login/"
    assert get(client_of(guest), table.get_absolute_url()).all(".look-members")
    with pytest.raises(RefusedError, match="Only members"):
        seating.sit(table, guest)


def test_nobody_is_in_charge_so_anyone_starts(table):
    table = seating.sit(table, second := make_user())
    assert table.host is None
    assert dealing.start(table, second).in_play


def test_leaving_leads_to_its_own_page_and_the_table_stays_open(table):
    left = client_of(table.seats.get().user).post(f"{table.get_absolute_url()}leave/")
    assert left.url == "/rules/"
    assert Table.objects.open().contains(table)


def test_it_is_emptied_once_when_idle(table):
    def version_after_idling():
        Table.objects.update(active_at=timezone.now() - timedelta(hours=1))
        seating.tidy()
        return Table.objects.open().get(pk=table.pk).version

    emptied = version_after_idling()
    assert not table.seats.exists()
    assert version_after_idling() == emptied


def test_a_party_seated_there_is_dealt_and_reads_its_note_beside_the_usual_ones():
    people = [make_user(), make_user()]
    table = seating.seat_party(MembersTable, people, RulePreset.objects.get(is_default=True))
    Table.objects.filter(pk=table.pk).update(deal_at=timezone.now())
    dealing.deal_if_due(table.pk)
    play_out(Table.objects.get(pk=table.pk))
    result = get(client_of(people[0]), table.get_absolute_url()).text("#result")
    assert "Played at a table of 2 members." in result
    assert "coins" in result


def test_a_kind_that_fails_hides_neither_the_result_nor_the_usual_notes(monkeypatch):
    monkeypatch.setattr(MembersTable, "notes", lambda *_: 1 / 0)
    play_out(table := dealt_table(ada := make_user(), kind=MembersTable.key))
    assert "coins" in get(client_of(ada), table.get_absolute_url()).text("#result")


def test_the_admin_lists_it(table):
    staff = client_of(make_user(is_staff=True, is_superuser=True))
    page = get(staff, "/admin/tables/table/?kind__exact=members")
    assert [cell.text for cell in page.all("td.field-kind_label")] == ["For members"]


def test_two_kinds_cannot_share_a_key():
    with pytest.raises(TypeError, match="MembersTable already has"):

        class Twin(TableKind):
            key = "members"
