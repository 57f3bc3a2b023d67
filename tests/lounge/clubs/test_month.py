import csv
from datetime import UTC, date, datetime
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from lounge.clubs import months, people, scoring
from lounge.clubs.models import ClubGame, Total
from lounge.tables.games import outcomes
from tests.support.clubs import (
    counted,
    last_month,
    make_club,
    part_of,
    table_of,
    told,
    turn_the_month,
)
from tests.support.members import client_of
from tests.support.results import HOUSE, sign_in_as_member
from tests.support.tables import make_user
from tests.support.visitors import Page


def page(user, address):
    response = client_of(user).get(address)
    assert response.status_code == 200
    return Page(response.text)


def rows(shown):
    return [(row["data-player"], row["data-points"]) for row in shown.all("[data-player]")]


def champions(club):
    return [title.person.name for title in months.titles(club)]


@pytest.mark.parametrize(
    ("finishes", "points"),
    [
        ([1, 2, 3, 4], [3, 0, -1, -2]),
        ([1, 3, 4], [3, -1, -2]),
        ([4, 2], [-2, 2]),
        ([1, 2, 2, 4], [3, -0.5, -0.5, -2]),
        ([1, 1, 3], [1, 1, -2]),
        ([2, 2], [0, 0]),
    ],
)
def test_points_add_up_to_nothing_and_ties_share(finishes, points):
    assert [sixths / 6 for _, sixths in scoring.award(finishes)] == points


def test_people_are_placed_among_themselves_and_a_leaver_comes_last(club, family):
    ada, bayo, chidi, *_ = family
    counted(club, HOUSE, (chidi, {"left": True}), ada, bayo)
    assert table_of(club) == [(1, "Ada", "3"), (2, "Bayo", "-1"), (3, "Chidi", "-2")]
    assert rows(page(bayo, club.get_absolute_url())) == [
        ("Ada", "3"),
        ("Bayo", "-1"),
        ("Chidi", "-2"),
    ]
    assert months.table(club, club.this_month)[0].total.wins == 1


def test_a_game_with_one_person_or_no_winner_does_not_count(club, family):
    counted(club, family[0], HOUSE)
    counted(club, *family[:2], ending="abandoned")
    assert table_of(club) == []


def test_a_game_counts_once_after_a_failure_and_a_repeat(club, family, monkeypatch):
    game = counted(club, *family[:2], announce=False)
    with monkeypatch.context() as broken:
        broken.setattr(scoring, "add_up", lambda *_: 1 / 0)
        outcomes.announce(game.pk)
    assert not ClubGame.objects.exists()
    outcomes.announce(game.pk)
    outcomes.announce(game.pk)
    assert table_of(club) == [(1, "Ada", "2"), (2, "Bayo", "-2")]


def test_ties_go_to_more_wins_and_then_to_fewer_games(club, family):
    ada, bayo, chidi, dupe, emeka = family
    counted(club, ada, emeka)
    counted(club, emeka, ada)
    counted(club, (bayo, {"place": 2, "won": False}), (chidi, {"place": 2}))
    counted(club, dupe, chidi, bayo, ada)
    counted(club, ada, chidi)
    assert table_of(club)[:3] == [(1, "Dupe", "3"), (2, "Ada", "0"), (3, "Emeka", "0")]
    counted(club, dupe, bayo)
    counted(club, bayo, dupe)
    assert months.table(club, club.this_month)[0].total.form == "112"
    other = make_club(ada, bayo, chidi, dupe, emeka)
    counted(other, ada, emeka)
    counted(other, bayo, emeka)
    counted(other, chidi, ada, dupe, emeka)
    assert table_of(other)[1:3] == [(2, "Bayo", "2"), (3, "Ada", "2")]


def test_a_month_ends_by_the_clubs_own_clock(family):
    ada, bayo, *_ = family
    club = make_club(ada, bayo, zone="America/Chicago")
    counted(club, ada, bayo, at=datetime(2026, 3, 1, 5, 59, tzinfo=UTC))
    counted(club, bayo, ada, at=datetime(2026, 3, 1, 6, 0, tzinfo=UTC))
    assert rows(page(ada, f"/c/{club.code}/2026-02/")) == [("Ada", "2"), ("Bayo", "-2")]
    assert rows(page(ada, f"/c/{club.code}/2026-03/")) == [("Bayo", "2"), ("Ada", "-2")]
    assert client_of(ada).get(f"/c/{club.code}/2026-13/").status_code == 404


def test_the_leader_with_five_games_is_crowned_once_and_stays_so(club, family):
    ada, bayo, chidi, dupe, emeka = family
    for winner, loser in [(bayo, chidi)] * 3 + [(chidi, bayo)] * 2 + [(ada, dupe)] * 4:
        counted(club, winner, loser)
    scoring.turn_months()
    assert champions(club) == []
    month = turn_the_month(club)
    assert champions(club) == ["Bayo"]
    assert told(emeka) == [f"Bayo is the champion of Okafor Family for {month:%B %Y}!"]
    emeka.notices.all().delete()
    before = table_of(club, month)
    people.leave(part_of(club, bayo))
    scoring.turn_months()
    assert (told(emeka), table_of(club, month)) == ([], before)
    assert "Bayo" in page(ada, club.get_absolute_url()).text("#honours")
    profile = page(make_user(), bayo.get_absolute_url())
    assert "Okafor Family" in profile.text(".honours")
    assert club.code not in str(profile.soup)


def test_someone_who_is_out_keeps_their_points_but_not_the_title(club, family):
    ada, bayo, chidi, *_ = family
    for _ in range(5):
        counted(club, bayo, chidi, ada)
    bayo.is_active = False
    bayo.save()
    assert table_of(club) == [(1, "Chidi", "-5"), (2, "Ada", "-10"), (0, "Bayo", "15")]
    month = turn_the_month(club)
    chidi.delete()
    assert table_of(club, month)[0] == (1, "A former player", "-5")
    assert champions(club) == ["A former player"]


def test_striking_a_game_shows_why_and_can_change_a_title(club, family):
    ada, bayo, chidi, *_ = family
    games = [counted(club, bayo, chidi, at=last_month(club)) for _ in range(5)]
    month, strike = ClubGame.objects.first().month, f"/c/{club.code}/games/{games[0].pk}/"
    assert champions(club) == ["Bayo"]
    assert client_of(ada).post(f"{strike}strike/", {"reason": " "}).status_code == 400
    client_of(bayo).post(f"{strike}strike/", {"reason": "Mine"})
    client_of(ada).post(f"{strike}strike/", {"reason": "One phone, two hands"})
    shown = page(chidi, club.address_of(month))
    assert rows(shown) == [("Bayo", "8"), ("Chidi", "-8")]
    assert "Ada struck a game from the month: One phone, two hands" in shown.text()
    assert champions(club) == []
    assert ["two hands" in told(bayo)[0], "no champion" in told(bayo)[1]] == [True, True]
    client_of(ada).post(f"{strike}put-back/")
    assert (champions(club), table_of(club, month)[0]) == (["Bayo"], (1, "Bayo", "10"))


def test_a_guest_who_signs_in_brings_their_games_and_cannot_beat_themselves(club, family):
    ada, bayo, chidi, *_ = family
    guest = make_user(is_guest=True, nickname="Bee")
    people.join(club, guest)
    counted(club, guest, ada)
    counted(club, guest, bayo)
    counted(club, guest, chidi, bayo, ada)
    sign_in_as_member(guest, bayo)
    assert table_of(club) == [(1, "Bayo", "5"), (2, "Chidi", "-1"), (3, "Ada", "-4")]
    assert (club.people.count(), club.games.count()) == (5, 2)


def test_the_table_is_shared_as_text_and_as_a_spreadsheet(family):
    ada, sum_ = family[0], make_user("=SUM")
    club = make_club(ada, sum_, name="Tom & Ade’s")
    counted(club, sum_, ada, at=datetime(2026, 3, 9, tzinfo=UTC))
    address = club.address_of(date(2026, 3, 1))
    [link] = page(ada, address).all("a[href^='https://wa.me']")
    assert unquote(link["href"].partition("=")[2]).splitlines() == [
        "Whot at Tom & Ade’s, March 2026",
        "🥇 =SUM +2",
        "🥈 Ada −2",
        f"http://testserver/c/{club.code}/",
    ]
    sheet = client_of(ada).get(f"{address}table.csv").content.decode("utf-8-sig")
    assert list(csv.reader(sheet.splitlines()))[1:] == [
        ["1", "'=SUM", "2", "1", "1"],
        ["2", "Ada", "-2", "1", "0"],
    ]


def test_points_are_shown_with_the_readers_decimal_sign_but_stored_with_a_point():
    with translation.override("fr"):
        assert (Total(sixths=-9).signed, Total(sixths=-9).points) == ("−1,5", "-1.5")


def test_a_tap_on_a_row_gives_the_score_between_the_two(club, family):
    ada, bayo, *_ = family
    for pair in (ada, bayo), (ada, bayo), (bayo, ada):
        counted(club, *pair)
    [link] = page(bayo, club.get_absolute_url()).all("[data-player=Ada] a")
    assert page(bayo, link["href"]).text(".sides") == "You 1 – 2 Ada"


def test_the_games_come_a_page_at_a_time(club, family, monkeypatch):
    monkeypatch.setattr("lounge.clubs.views.reading.GAMES_A_PAGE", 2)
    for winner in family[1:4]:
        counted(club, winner, family[0])
    address = f"{club.address_of(club.this_month)}games/"
    first = page(family[1], address)
    assert first.text(".club-placings") == "Dupe +2 Ada −2 Chidi +2 Ada −2"
    second = page(family[1], address + first.all("a[href^='?']")[0]["href"])
    assert (second.text(".club-placings"), second.all("a[href^='?']")) == ("Bayo +2 Ada −2", [])


def test_the_page_takes_the_same_queries_however_much_is_played_and_reads_no_game(club, family):
    client = client_of(family[0])

    def queries():
        family[0].notices.all().delete()
        client.get(club.get_absolute_url())
        with CaptureQueriesContext(connection) as made:
            client.get(club.get_absolute_url())
        return [query["sql"] for query in made]

    counted(club, *family[:2])
    counted(club, *family[:2], at=last_month(club))
    few = queries()
    for _ in range(5):
        people.join(club, newcomer := make_user())
        counted(club, newcomer, *family[2:])
        counted(club, *family[1:], at=last_month(club))
    many = queries()
    assert len(many) == len(few) <= 18
    assert not [sql for sql in many if "clubs_placing" in sql]
