from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from lounge.clubs import finding, people, playing, running, schedule, weeks
from lounge.clubs.models import Club
from lounge.hall import blocks
from lounge.nights import reminders
from lounge.nights.models import Night
from lounge.realtime import presence
from lounge.realtime.models import Presence
from lounge.tables.models import Seat
from lounge.tables.seating import dealing
from tests.support import nights
from tests.support.clubs import make_club, part_of, set_night, table_of, told
from tests.support.members import client_of
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")

HOUSTON = ZoneInfo("America/Chicago")
WEEK = timedelta(weeks=1)


@pytest.fixture
def club(family):
    return make_club(*family, zone=HOUSTON.key)


@pytest.fixture
def evening():
    return datetime.combine(timezone.localdate() + timedelta(days=3), time(20), HOUSTON)


def to_come(club):
    return finding.nights(club).filter(phase="waiting").earliest("starts_at")


def typed(at):
    return f"{at:%Y-%m-%d %H:%M}"


def test_whoever_is_at_the_club_plays_and_the_rounds_count_but_not_the_final(club, family):
    ada, bayo, chidi, dupe, _ = family
    night = set_night(club, ada, timezone.now(), rounds=2, weekly="on")
    for user in ada, bayo, chidi:
        client_of(user).get(club.get_absolute_url())
    nights.advance()
    [table] = nights.tables_of(night)
    assert set(nights.seated_at(table)) == {ada, bayo, chidi}
    own = Page(client_of(bayo).get(club.get_absolute_url()).text)
    assert own.all("a[data-my-table]")[0]["href"] == table.get_absolute_url()
    assert to_come(club).follows == night
    [button] = Page(client_of(dupe).get(club.get_absolute_url()).text).all("#own .go")
    client_of(dupe).post(button["formaction"])
    nights.play_night(night)
    games = {total.person.name: total.games for total in club.totals.all()}
    assert games == {"Ada": 2, "Bayo": 2, "Chidi": 2, "Dupe": 1}
    assert sum(float(points) for *_, points in table_of(club)) == 0
    outsider = client_of(make_user())
    for path in "", "wall/", "standings.csv":
        assert outsider.get(night.get_absolute_url() + path).url == "/clubs/private/"
    assert outsider.get(table.get_absolute_url()).url == "/clubs/private/"
    assert outsider.post(f"/n/{to_come(club).code}/join/").url == "/clubs/private/"


def test_those_who_wait_at_a_club_table_play_but_no_game_is_broken_up(club, family):
    ada, bayo, chidi, *_ = family
    game = dealing.start(playing.play(club, chidi), chidi)
    night = set_night(club, ada, timezone.now())
    presence.check_in(club.topic, chidi.pk)
    playing.play(club, ada)
    presence.check_in(club.topic, ada.pk)
    nights.advance()
    assert Seat.objects.get(user=ada).ready
    playing.play(club, bayo)
    presence.check_in(club.topic, bayo.pk)
    nights.advance()
    assert [set(nights.seated_at(one)) for one in nights.tables_of(night)] == [{ada, bayo}]
    assert list(finding.tables(club)) == [game]


def test_the_wall_invites_people_to_the_club(club, family, evening):
    night = set_night(club, family[0], evening)
    wall = Page(client_of(family[0]).get(f"/n/{night.code}/wall/").text)
    assert f"/c/{club.code}/" in wall.all(".invite img")[0]["src"]
    typed_in = Client().get("/join/", {"code": wall.text(".invite .code")})
    assert typed_in.url == club.get_absolute_url()


def test_an_entrant_who_waits_at_the_clubs_page_is_seated_for_the_next_round(club, family):
    night = set_night(club, family[0], timezone.now(), rounds=2)
    for user in family[:2]:
        presence.check_in(club.topic, user.pk)
    nights.advance()
    nights.play_round(night)
    Presence.objects.filter(topic=night.topic).delete()
    presence.check_in(club.topic, family[2].pk)
    nights.advance()
    assert nights.fresh(night).round == 2
    assert set(nights.seated_at(nights.tables_of(night)[0])) == set(family[:2])


def test_one_week_is_moved_or_skipped_without_touching_the_rest(club, family, evening):
    ada, bayo, *_ = family
    organiser, address = client_of(ada), f"/c/{club.code}/nights/"
    assert client_of(bayo).post(address, {"starts": typed(evening)}).status_code == 403
    assert "has passed" in organiser.post(address, {"starts": "2020-01-01 20:00"}).text
    organiser.post(address, {"starts": typed(evening), "weekly": "on"})
    assert "at that time already" in organiser.post(address, {"starts": typed(evening)}).text
    first = to_come(club)
    assert first.starts_at == evening
    assert told(bayo)[0].startswith("Ada has set a weekly night for Okafor Family, from ")
    organiser.post(f"{address}{first.pk}/", {"starts": typed(evening + timedelta(days=1))})
    assert to_come(club).starts_at == evening + timedelta(days=1)
    assert [text.split(" to ")[0] for text in told(bayo)] == ["Ada moved Okafor Family"]
    organiser.post(f"{address}{first.pk}/call-off/")
    second = to_come(club)
    assert second.starts_at == evening + WEEK
    assert [text.split(",")[0] for text in told(bayo)] == ["Ada cancelled Okafor Family"]
    organiser.post(f"{address}{second.pk}/call-off/", {"for_good": ""})
    assert not finding.nights(club).unfinished().exists()


def planned(club):
    return [week.starts_at for week in weeks.coming(club) if week.is_waiting]


def week_links(client, club):
    return [
        one["href"] for one in Page(client.get(f"/c/{club.code}/nights/").text).all("li a.button")
    ]


def call_off(client, link, **fields):
    action = Page(client.get(link).text).all("form[action*=call-off]")[0]["action"]
    for _ in range(2):
        client.post(action, fields)


def test_any_coming_week_is_moved_or_skipped(club, family, evening):
    ada, bayo, *_ = family
    first = set_night(club, ada, evening, weekly="on")
    organiser, expected = client_of(ada), [evening + n * WEEK for n in range(13)]
    links = week_links(organiser, club)
    assert (planned(club), len(links)) == (expected, 13)
    call_off(organiser, links[8])
    skipped = timezone.localtime(expected.pop(8))
    assert f"which was set for {skipped:%A %-d %B}" in told(bayo)[-1]
    assert "at that time already" in organiser.post(links[2], {"starts": typed(expected[10])}).text
    # It moves beyond the next week, and the other beyond one that was not stored.
    for link, index in (links[2], 2), (links[10], 9):
        expected[index] += timedelta(days=8)
        for _ in range(2):
            organiser.post(link, {"starts": typed(expected[index])})
    assert planned(club) == sorted(expected)
    schedule.call_off(first, ada, for_good=False)
    assert planned(club) == sorted(expected)[1:]
    set_night(club, ada, evening + timedelta(hours=1))
    assert organiser.get(links[1].replace("=1", "=13")).status_code == 404


def test_a_skipped_week_is_put_back_unless_its_time_is_taken(club, family, evening):
    ada, bayo, *_ = family
    first, organiser = set_night(club, ada, evening, weekly="on"), client_of(ada)
    expected = planned(club)
    schedule.call_off(first, ada, for_good=False)
    [form] = Page(organiser.get(f"/c/{club.code}/nights/").text).all("li form")
    other = set_night(club, ada, evening)
    assert "at that time already" in organiser.post(form["action"], follow=True).text
    schedule.call_off(other, ada, for_good=False)
    organiser.post(f"/c/{club.code}/nights/{other.pk}/put-back/")
    for _ in range(2):
        organiser.post(form["action"])
    assert planned(club) == expected
    assert nights.fresh(first).due_at == evening
    assert [text.split(",")[0] for text in told(bayo)][-2:] == [
        "Ada cancelled Okafor Family",
        "Ada put Okafor Family back on",
    ]


def test_a_series_is_moved_or_stopped_from_any_week_and_a_skip_stays(club, family, evening):
    ada, bayo, *_ = family
    set_night(club, ada, evening, weekly="on")
    organiser, hour = client_of(ada), timedelta(hours=1)
    links = week_links(organiser, club)
    call_off(organiser, links[3])
    organiser.post(links[1], {"starts": typed(evening + WEEK + hour), "weekly": "on"})
    later = [evening + n * WEEK + hour for n in range(1, 13) if n != 3]
    assert planned(club) == [evening, *later]
    assert any("has set a weekly night" in text for text in told(bayo))
    call_off(organiser, links[2], for_good="")
    assert [week.starts_at for week in weeks.coming(club)] == [evening, later[0]]
    assert sum("Ada has stopped the weekly night" in text for text in told(bayo)) == 1
    assert organiser.get(links[9]).url == club.get_absolute_url()
    running.close(club)
    assert not finding.nights(club).unfinished().exists()


def test_a_club_takes_any_citys_zone(club, family):
    organiser, address = client_of(family[0]), f"/c/{club.code}/settings/"
    options = Page(organiser.get(address).text).all("[name=zone] option")
    assert [one["value"] for one in options[:2]] == [HOUSTON.key, "Africa/Lagos"]
    organiser.post(address, {"name": club.name, "zone": "America/Winnipeg"})
    assert Club.objects.get().zone == "America/Winnipeg"


def test_the_club_is_reminded_once_of_each_start(club, family):
    ada = family[0]
    night = set_night(club, ada, timezone.now() + timedelta(minutes=11))
    night.entrants.create(user=ada)
    reminders.send_ahead()
    assert told(ada) == []
    for minutes in 9, 8:
        to = timezone.now() + timedelta(minutes=minutes)
        schedule.move(club, weeks.Week(night), to, ada, with_later_ones=False)
        assert told(ada) == []
        reminders.send_ahead()
        notice = ada.notices.get()
        assert "Open the club’s page to be seated" in notice.text
        reminders.send_ahead()
        assert ada.notices.get() == notice


def test_a_calendar_follows_the_nights_until_its_person_leaves(club, family, evening):
    ada, bayo, *_ = family
    night = set_night(club, ada, evening, weekly="on")
    schedule.call_off(night, ada, for_good=False)
    address = Page(client_of(bayo).get(f"/c/{club.code}/nights/").text).text("[data-link]")
    events = Calendar.from_ical(Client().get(address).content).walk("VEVENT")
    assert [one["status"] for one in events[:2]] == ["CANCELLED", "CONFIRMED"]
    assert [one["dtstart"].dt for one in events] == [evening + n * WEEK for n in range(13)]
    assert len({one["uid"] for one in events}) == len(events)
    assert {one["url"] for one in events} == {f"http://testserver/c/{club.code}/"}
    people.leave(part_of(club, bayo))
    assert Client().get(address).status_code == 404


def test_only_the_clubs_present_organisers_run_its_night(club, family, evening):
    ada, bayo, *_ = family
    night = set_night(club, ada, evening)
    people.leave(part_of(club, ada))
    people.join(club, ada)
    client_of(ada).post(f"/n/{night.code}/cancel/")
    assert nights.fresh(night).phase == Night.Phase.WAITING
    client_of(bayo).post(f"/n/{night.code}/cancel/")
    assert nights.fresh(night).phase == Night.Phase.CANCELLED


def test_a_night_becomes_a_club_with_its_players(family):
    ada, bayo, chidi, dupe, _ = family
    night = nights.end(nights.after_a_round(bayo, chidi, dupe, organiser=ada))
    blocks.add(dupe.pk, ada.pk)
    [button] = Page(client_of(ada).get(night.get_absolute_url()).text).all("[formaction$='/club/']")
    client_of(bayo).post(button["formaction"])
    answers = {client_of(ada).post(button["formaction"]).url for _ in range(2)}
    club = Club.objects.get()
    assert answers == {club.get_absolute_url()}
    assert {one.user for one in club.people.inside()} == {ada, bayo, chidi}
    assert "Ada has welcomed you into Friday Whot." in told(bayo)
    assert (to_come(club).starts_at, to_come(club).repeat) == (night.slot + WEEK, "weekly")
