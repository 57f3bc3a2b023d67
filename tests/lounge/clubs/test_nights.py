from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from lounge.clubs import finding, people, schedule
from lounge.clubs.models import Club
from lounge.nights.models import Night
from lounge.realtime import presence
from lounge.realtime.models import Presence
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
    return finding.nights(club).get(phase="waiting")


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


def test_the_club_is_reminded_once_of_each_start(club, family):
    ada = family[0]
    night = set_night(club, ada, timezone.now() + timedelta(minutes=11))
    schedule.remind()
    assert told(ada) == []
    for minutes in 9, 8:
        to = timezone.now() + timedelta(minutes=minutes)
        schedule.move(club, night, to, ada, with_later_ones=False)
        assert told(ada) == []
        schedule.remind()
        notice = ada.notices.get()
        assert "Open the club’s page to be seated" in notice.text
        schedule.remind()
        assert ada.notices.get() == notice


def test_a_calendar_follows_the_nights_until_its_person_leaves(club, family, evening):
    ada, bayo, *_ = family
    night = set_night(club, ada, evening, weekly="on")
    schedule.call_off(night, ada, for_good=False)
    address = Page(client_of(bayo).get(f"/c/{club.code}/nights/").text).text("[data-link]")
    events = Calendar.from_ical(Client().get(address).content).walk("VEVENT")
    assert [one["status"] for one in events[:2]] == ["CANCELLED", "CONFIRMED"]
    assert [one["dtstart"].dt for one in events] == [evening + n * WEEK for n in range(14)]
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
    ada, bayo, chidi, *_ = family
    night = nights.end(nights.after_a_round(bayo, chidi, organiser=ada))
    [button] = Page(client_of(ada).get(night.get_absolute_url()).text).all("[formaction$='/club/']")
    client_of(bayo).post(button["formaction"])
    answers = {client_of(ada).post(button["formaction"]).url for _ in range(2)}
    club = Club.objects.get()
    assert answers == {club.get_absolute_url()}
    assert {one.user for one in club.people.inside()} == {ada, bayo, chidi}
    assert "Ada has welcomed you into Friday Whot." in told(bayo)
    assert (to_come(club).starts_at, to_come(club).repeat) == (night.slot + WEEK, "weekly")
