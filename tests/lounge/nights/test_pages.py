"""Making a night, joining it, and what its pages and files hold."""

import csv
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from lounge.nights import attendance, organising, standings
from lounge.nights.models import Entrant, Night
from lounge.nights.screens import page as night_page
from lounge.nights.views.watching import NightPage
from lounge.realtime import presence
from lounge.realtime.models import Presence
from lounge.realtime.pages import Visitor
from lounge.tables.models import RulePreset, SavedRules, Seat
from tests.support.members import client_of, who_is
from tests.support.nights import (
    go_away,
    make_night,
    people,
    play_night,
    play_round,
    points_of,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.tables import append, dealt_table, make_user, play_out, state_of
from tests.support.visitors import Page
from whot import Rules

pytestmark = pytest.mark.usefixtures("lounge_db")


def look(night, user=None, path=""):
    return Page((client_of(user) if user else Client()).get(f"/n/{night.code}/{path}").text)


def test_a_name_is_enough_to_make_a_night():
    member = make_user()
    response = client_of(member).post("/nights/", {"name": "  Office   Whot "})
    night = Night.objects.get()
    assert response.url == f"/n/{night.code}/"
    assert (night.name, night.rounds, night.due_at) == ("Office Whot", 5, None)
    assert (night.listed, night.rated) == (False, False)
    assert night.rules == Rules.preset("tender").but(turn_seconds=20)
    page = look(night, member)
    assert "about 30 minutes" in page.text("header")
    [whatsapp] = page.all(".button.go")
    assert f"http://testserver/n/{night.code}/" in unquote(whatsapp["href"])
    assert Client().get(page.all("#share img")[0]["src"])["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    ("zone", "written", "hour"),
    [
        ("America/Bogota", "T20:00", 1),
        ("", " 20:00", 19),
        ("", "T20:00Z", 20),
    ],
)
def test_a_start_is_read_in_the_organisers_zone(zone, written, hour):
    day = timezone.now() + timedelta(days=3)
    night = make_night(starts=f"{day:%Y-%m-%d}{written}", zone=zone)
    assert night.due_at.astimezone(UTC).hour == hour


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": " "}, "Give the night a name"),
        ({"name": "\u202e!!"}, "Give the night a name"),
        ({"name": "x" * 61}, "at most 60"),
        ({"rounds": 11}, "1 to 10 rounds"),
        ({"rounds": 0}, "1 to 10 rounds"),
        ({"rules": "knockout"}, "single-round"),
        ({"starts": "soon"}, "a date and a time"),
        ({"starts": "2020-01-01 20:00"}, "has passed"),
        ({"starts": "2999-12-31 23:59"}, "within a year"),
        ({"starts": "9999-12-31 23:59"}, "Check the year"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(fields, error):
    response = client_of(make_user()).post("/nights/", {"name": "Ours", "clock": 30} | fields)
    assert response.status_code == 400
    assert error in Page(response.text).text(".errorlist")
    assert Page(response.text).all("[name=clock] [selected]")[0]["value"] == "30"
    assert not Night.objects.exists()


def test_only_a_member_makes_one(client):
    for caller in (client, client_of(make_user(is_guest=True))):
        response = caller.post("/nights/", {"name": "Ours"})
        assert (response.status_code, "Only a member" in response.text) == (403, True)
    assert not Night.objects.exists()


def test_a_members_own_rules_may_be_played_but_not_rated():
    member, rules = make_user(), Rules(hand_size=4)
    saved = SavedRules.objects.create(
        owner=member, name="Ours", preset=RulePreset.objects.first(), settings=rules.to_stored()
    )
    form = {"name": "Ours", "rules": f"own:{saved.pk}"}
    assert "cannot be rated" in client_of(member).post("/nights/", form | {"rated": "on"}).text
    assert client_of(make_user()).post("/nights/", form).status_code == 400
    [table] = tables_of(started_night(*people(2), organiser=member, **form))
    assert (table.game.rules.hand_size, table.game.rules_name) == (4, "Ours")


@pytest.mark.parametrize("local", [True, False, None])
def test_a_night_and_the_next_say_the_shapes_as_the_saved_rules_do(local):
    member, preset = make_user(), RulePreset.objects.first()
    saved = SavedRules.objects.create(
        owner=member,
        name="Ours",
        preset=preset,
        settings=preset.rules.to_stored(),
        local_words=local,
    )
    night = started_night(*people(2), organiser=member, rules=f"own:{saved.pk}")
    assert [table.local_words for table in tables_of(night)] == [bool(local)]
    organising.cancel(night)
    assert organising.run_again(night).local_words == bool(local)


def test_a_stranger_joins_with_just_a_name_that_nobody_here_has(client):
    night = make_night()
    page = Page(client.post(f"/n/{night.code}/join/", {"name": "Chịọma"}, follow=True).text)
    [row] = page.all("[data-player]")
    assert (row["data-player"], row["data-points"]) == ("Chịọma (guest)", "0")
    assert night.entrants.get().user == who_is(client)

    for name, error in (("CHỊỌMA", "Add an initial"), ("<b>", "letters, numbers")):
        response = Client().post(f"/n/{night.code}/join/", {"name": name})
        assert (response.status_code, error in response.text) == (400, True)
    assert User.objects.filter(is_guest=True).count() == 1
    Client().post(f"/n/{night.code}/join/")
    assert night.entrants.count() == 2


def test_the_five_hundred_and_first_is_told_that_it_is_full(client):
    night = make_night()
    users = User.objects.bulk_create(User(username=n, name_key=n) for n in map(str, range(499)))
    Entrant.objects.bulk_create(Entrant(night=night, user=user) for user in users)
    attendance.join(night, make_user())
    page = Page(client.post(f"/n/{night.code}/join/", follow=True).text)
    assert "This night is full" in page.text()
    assert len(page.all("[data-player]")) == 500
    assert who_is(client) is None


def test_someone_at_another_table_is_asked_when_the_night_is_near():
    busy = make_user()
    table, caller = dealt_table(busy), client_of(busy)
    far, near = make_night(starts=timezone.now() + timedelta(days=1)), make_night()
    assert caller.post(f"/n/{far.code}/join/").status_code == 302
    assert "You have a seat already" in caller.post(f"/n/{near.code}/join/").text
    [button] = look(near, busy).all("#own button[name=leave]")
    assert Seat.objects.get().table == table
    caller.post(f"/n/{near.code}/join/", {"leave": button["value"]})
    assert not Seat.objects.exists()


def test_asking_for_the_page_is_being_present_and_asking_for_the_wall_is_not():
    [player] = people(1)
    night = make_night(player)
    go_away(night, player)
    look(night, player, "wall/")
    assert not attendance.present(night).exists()
    look(night, player)
    Presence.objects.update(seen_at=Presence.objects.get().seen_at - timedelta(seconds=55))
    # Their socket opens and closes.
    presence.store(process := uuid4(), {(night.topic, player.pk)})
    presence.store(process, set())
    assert attendance.present(night).exists()


def test_the_markers_follow_the_night():
    players = people(6)
    night = started_night(*players, rounds=1)
    first, second = tables_of(night)
    player = seated_at(first)[0]
    assert [link["href"] for link in look(night, player).all("a[data-my-table]")] == [
        first.get_absolute_url()
    ]
    assert not look(night).all("[data-my-table], [data-night-over]")

    play_out(first)
    page = look(night, player)
    assert not page.all("[data-my-table], [data-night-over]")
    assert [link["href"] for link in page.all("#tables a")] == [second.get_absolute_url()]
    earned = points_of(night)
    shown = {row["data-player"]: float(row["data-points"]) for row in page.all("[data-player]")}
    assert shown == pytest.approx({one.name: earned[one.pk] for one in players}, abs=0.01)

    page = look(play_night(night), player)
    top = [row.name for row in standings.read(night)[:3]]
    assert page.text("[data-night-over] h2") == f"{top[0]} won!"
    assert [name.text for name in page.all(".podium b")] == top
    assert f"1st: {top[0]}\n2nd: {top[1]}" in unquote(page.all("#share .go")[0]["href"])


def test_a_large_nights_standings_wait_for_the_round_and_cost_no_more_queries(monkeypatch):
    players = people(8)
    night = started_night(*players)
    game = play_out(tables_of(night)[0])
    monkeypatch.setattr(night_page, "SMALL_NIGHT", 7)
    page = look(night, game.players.first().user)
    assert {row["data-points"] for row in page.all("[data-player]")} == {"0"}
    assert "Last table" in page.text("#own")
    assert "0" not in {row["data-points"] for row in look(play_round(night)).all("[data-player]")}

    def queries(viewers):
        with CaptureQueriesContext(connection) as made:
            NightPage(Visitor(None, "", ""), night.code).screens([one.pk for one in viewers])
        return len(made)

    assert queries(players) == queries(players[:1])


def test_the_wall_shows_a_table_with_no_hand_even_to_one_of_its_players():
    night = started_night(*people(4))
    [table] = tables_of(night)
    turn = state_of(table).game.turn
    state, mover = append(table, (turn, "market")), seated_at(table)[turn]
    wall = look(night, mover, "wall/")
    view = state.game.view()
    assert [card["data-card"] for card in wall.all("[data-card]")] == [str(view.call_card)]
    assert [len(fan.select(".back")) for fan in wall.all(".backs")] == list(view.counts)
    assert wall.text(".to-move b") == seated_at(table)[view.turn].name
    assert wall.text(".commentary") == f"{mover.name} went to market"
    assert not wall.all("main :is(a, button, input)")


def test_the_spreadsheet_keeps_names_as_text_and_points_as_numbers(client):
    night = play_round(started_night(make_user("-2-3 Ada"), make_user("Ọlá")))
    lines = client.get(f"/n/{night.code}/standings.csv").content.decode("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines))
    assert {row["Name"] for row in rows} == {"'-2-3 Ada", "Ọlá"}
    assert [row["Points"] for row in rows] == [row.points for row in standings.read(night)]


def test_the_calendar_file_has_the_time_the_name_and_the_link(client):
    at = datetime.now(UTC).replace(microsecond=0) + timedelta(days=1)
    night = make_night(name="Whot; suya, " + "ọ" * 40, starts=at)
    response = client.get(look(night).all("#share a[download]")[0]["href"])
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    lines = response.text.replace("\r\n ", "").split("\r\n")
    assert f"DTSTART:{at:%Y%m%dT%H%M%S}Z" in lines
    assert f"DTEND:{at + timedelta(minutes=30):%Y%m%dT%H%M%S}Z" in lines
    assert "SUMMARY:Whot\\; suya\\, " + "ọ" * 40 in lines
    assert f"URL:http://testserver/n/{night.code}/" in lines


def test_only_a_listed_night_is_shown_to_strangers_and_a_code_finds_any(client):
    [player] = people(1)
    private = make_night(player, name="Family only")
    for hours in (2, 1):
        at = timezone.now() + timedelta(hours=hours)
        make_night(name=f"In {hours} h", listed="on", starts=at)
    lounge, nights = client.get("/").text, Page(client.get("/nights/").text)
    assert ("In 1 h" in lounge, "In 2 h" in lounge, "Family only" in lounge) == (True, False, False)
    assert nights.text(".night-list b") == "In 1 h In 2 h"
    assert "Family only" in client_of(player).get("/nights/").text
    typed = f"{private.code[:4]} {private.code[4:]}".lower()
    assert client.get("/join/", {"code": typed}).url == private.get_absolute_url()
    assert client.get("/n/ACDEFGHJ/").status_code == 404
