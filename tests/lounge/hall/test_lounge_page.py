from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from lounge.hall import invitations, lounge_cards, presence, regions
from lounge.hall.invitations import Place
from lounge.hall.news import BURST, SECONDS_A_CHANGE, News
from lounge.realtime.models import LAPSES_AFTER, Presence
from lounge.realtime.presence import store
from lounge.realtime.regions import changes, unseen
from lounge.tables import seating
from lounge.tables.finding import lookup
from lounge.tables.models import RulePreset, Table
from tests.support.hall import in_the_room
from tests.support.results import regular, result
from tests.support.tables import dealt_table, make_user, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def lounge(client):
    return Page(client.get("/").text)


def test_looking_makes_no_guest_and_stepping_in_does(client):
    assert "Step into the room" in lounge(client).text("#room")
    assert not User.objects.exists()
    client.post("/lounge/enter/")
    assert f"You are here as {User.objects.get(is_guest=True).name}" in lounge(client).text("#room")


def test_only_public_open_tables_are_listed_with_what_can_be_done_there(client):
    Table.objects.update(closed_at=timezone.now())
    assert "No table is open" in lounge(client).text("#open-tables")
    dealt_table(make_user("Ada"), public=True, rules="street")
    waiting_table(make_user("Bayo"), make_user(), public=True)
    waiting_table(make_user("Chi"), seats=3, public=True, house_rules={"hand_size": 4})
    private = waiting_table(make_user())
    assert [
        " ".join(row.get_text(" ").split()) for row in lounge(client).all("#open-tables li")
    ] == [
        "Chi’s table Naija Classic, house rules · 1/3 seats Sit",
        "Ada’s table Street · in play Watch",
        "Bayo’s table Naija Classic · full Watch",
    ]
    assert private.code not in client.get("/").text + client.get("/lounge/tables/").text


def test_in_a_quiet_lounge_what_is_empty_takes_one_line(client):
    page = lounge(client)
    assert [len(page.all(f"{part} > *")) for part in ("#open-tables", "#people", "#wall")] == [
        1
    ] * 3
    assert "Sit at Danfo Park Street · 4 seats" in page.text("#open-tables")
    assert page.all("#own-place[hidden]")


def test_three_rule_sets_lead_and_each_has_its_line(client):
    page = lounge(client)
    lines = [one.get_text() for one in page.all(".rule-sets small")]
    assert lines == [preset.blurb for preset in RulePreset.objects.offered()]
    assert len(page.all(".rule-sets > label")) == 3
    assert not page.all(".rule-sets details[open]")
    client.post("/tables/", {"rules": "tender"})
    assert lounge(client).all(".rule-sets details[open] [checked]")[0]["value"] == "tender"


def test_a_crowd_costs_no_more_queries_and_shows_as_a_sample_and_a_count(client):
    me = in_the_room("Me")
    result(me, regular())
    client.force_login(me)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    def arrive(count):
        for _ in range(count):
            other = in_the_room()
            result(other, me)
            invitations.send(other, me, Place.at(waiting_table(other, public=True)))

    arrive(1)
    with_one = queries()
    arrive(19)
    assert queries() == with_one
    page = lounge(client)
    assert page.text("#headcount") == "21 here"
    assert len(page.all("#people li")) == regions.FACES
    assert len(page.all(".invitation")) == regions.INVITATIONS
    assert len(page.all("#open-tables [id^=sit-]")) == regions.TABLES
    everything = Page(client.get(page.all(".more a")[0]["href"]).text)
    assert len(everything.all(".top")) == Table.objects.filter(public=True).count()


def test_presence_lapses_and_counts_a_person_once(client):
    ada, bayo = in_the_room("Ada"), in_the_room("Bayo")
    in_the_room("Suspended", is_active=False)
    store(uuid4(), {(presence.LOUNGE, ada.pk), (presence.LOUNGE, 10**9), ("elsewhere", bayo.pk)})
    Presence.objects.at(presence.LOUNGE).filter(user=bayo).update(
        seen_at=timezone.now() - LAPSES_AFTER
    )
    assert (lounge(client).text("#people"), lounge(client).text("#headcount")) == ("Ada", "1 here")


def test_a_process_renews_its_people_and_mends_what_was_cleared():
    process, ada, bayo = uuid4(), make_user(), make_user()
    store(process, here := {(presence.LOUNGE, ada.pk), (presence.LOUNGE, bayo.pk)})
    Presence.objects.filter(user=ada).delete()
    Presence.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    store(process, here)
    assert presence.headcount() == 2


def test_a_churning_crowd_is_sent_at_a_fixed_pace_and_ends_up_right():
    crowd = User.objects.bulk_create(User(username=n, name_key=n) for n in map(str, range(160)))
    news, process, shown = News(), uuid4(), [None]

    def frame(people, second):
        store(process, {(presence.LOUNGE, one.pk) for one in crowd[:people]})
        shown.append(news.read(frozenset({None}), second)[None])
        return changes(*shown[-2:])

    frame(100, 0)
    frames = [frame(100 + second, second) for second in range(1, 41)]
    assert sum(map(bool, frames)) <= BURST + 40 / SECONDS_A_CHANGE
    assert max(map(len, frames)) < 100
    assert "160 here" in frame(160, 40 + SECONDS_A_CHANGE)
    assert frame(160, 100) == ""


def test_a_new_socket_is_sent_only_what_its_page_lacks(client):
    seen = lounge(client).all("[data-seen]")[0]["data-seen"]
    assert unseen(seen, News().read(frozenset({None}))[None]) == ""
    in_the_room()
    changed = Page(unseen(seen, News().read(frozenset({None}))[None]))
    assert [region["id"] for region in changed.all("[hx-swap-oob]")] == ["people", "headcount"]


@pytest.mark.parametrize(
    "written", ["{0}{1}", " {0} {1} ", "{0}-{1}", "Come! https://whot.example/t/{0}{1}/?x=1"]
)
def test_the_code_box_reads_a_code_however_it_comes(client, written):
    table = waiting_table(make_user())
    typed = written.format(table.code[:4].lower(), table.code[4:])
    assert client.get("/join/", {"code": typed}).url == table.get_absolute_url()


def test_the_code_box_says_full_closed_or_unknown_and_keeps_what_was_typed(client):
    ada = make_user()
    full, closed = waiting_table(ada, make_user()), waiting_table(host := make_user())
    seating.stand(closed, host)
    for typed, title in [
        (full.code, "That table is full"),
        (closed.code, "That table has closed"),
        ('"><b>', "No table has that code"),
    ]:
        page = Page(client.get("/join/", {"code": typed}).text)
        assert (page.text("h1"), page.all("[name=code]")[0]["value"]) == (title, typed)
    client.force_login(ada)
    assert client.get("/join/", {"code": full.code}).url == full.get_absolute_url()


def test_guessing_at_the_code_box_is_throttled(client):
    client.force_login(make_user())
    # Enough to fill the limit even if its minute turns on the way.
    tries = range(2 * lookup.MISSES.most + 1)
    assert any(client.get("/join/", {"code": "AAAAAAAA"}).status_code == 429 for _ in tries)


def test_the_code_box_asks_the_apps_above_about_a_code_that_no_table_has(client, monkeypatch):
    monkeypatch.setattr(lounge_cards, "CARDS", [])

    class Card(lounge_cards.LoungeCard):
        def address_for(self, typed):
            return {"AAAAAAAA": "/rules/"}.get(typed)

    assert client.get("/join/", {"code": "AAAAAAAA"}).url == "/rules/"
    assert client.get("/join/", {"code": "BBBBBBBB"}).status_code == 404
