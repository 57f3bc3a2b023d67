from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lounge.champions import wins
from lounge.profiles.erasure import erase
from lounge.ratings import ledger, recalculating
from lounge.ratings.lookup import UNRATED, ratings_of
from lounge.ratings.models import Entry, Rating
from lounge.ratings.receivers import say_what_changed
from lounge.tables.models import RulePreset, Table
from tests.support.ratings import NOON, a_season, announce_all, points, rated, the_ledger
from tests.support.results import HOUSE, regular, result, sign_in_as_member
from tests.support.rules import make_staff
from tests.support.tables import make_user


@pytest.fixture
def three(db):
    return regular("Ada"), regular("Bisi"), regular("Chidi")


def as_if_on_time(games):
    """What the ledger holds when each game is recorded once, in order. It is then emptied."""
    for game in games:
        ledger.record(game)
    expected = the_ledger()
    Entry.objects.all().delete()
    return expected


def notes(game, user):
    return [str(note.text) for note in say_what_changed(game) if note.user_id in (None, user.pk)]


def test_the_winner_gains_what_the_loser_gives_and_each_is_told(three):
    ada, bisi, chidi = three
    game = rated(ada, bisi)
    assert points(ada, bisi, chidi) == [1526, 1474, 1500]
    assert notes(game, ada) == ["Your rating: 1526 (+26), provisional."]
    assert notes(game, bisi) == ["Your rating: 1474 (\N{MINUS SIGN}26), provisional."]
    assert notes(game, chidi) == []
    assert ratings_of([ada.pk])[ada.pk] == (1526, True, 1)


def test_an_upset_is_worth_more_and_a_tie_draws_two_ratings_together(three):
    ada, bisi, _ = three
    for _ in range(5):
        rated(ada, bisi)
    gap = points(ada)[0] - points(bisi)[0]
    rated(ada, (bisi, {"place": 1, "won": True}))
    assert 0 < points(ada)[0] - points(bisi)[0] < gap
    expected, upset = rated(ada, bisi), rated(bisi, ada)
    gains = [Entry.objects.get(game=game, seat=0).change for game in (expected, upset)]
    assert 0 < gains[0] < gains[1]


def test_guests_and_the_house_neither_gain_nor_give(three):
    ada, bisi, _ = three
    guest = make_user(is_guest=True)
    rated(HOUSE, ada, guest, bisi)
    assert points(ada, bisi) == [1526, 1474]
    assert ratings_of([guest.pk]) == {guest.pk: UNRATED}


@pytest.mark.parametrize("ending", ["closed", "stalled", "abandoned"])
def test_a_game_that_was_not_played_out_changes_nothing(three, ending):
    game = rated(*three, ending=ending)
    assert not Entry.objects.exists()
    assert notes(game, three[0]) == ["This game was not played out, so no rating changes."]


def test_an_unrated_game_costs_no_query_and_a_rated_one_three(three, django_assert_num_queries):
    plain, game = result(*three), rated(*three, announce=False)
    with django_assert_num_queries(0):
        ledger.record(plain)
        assert notes(plain, three[0]) == []
    assert len(game.results) == 3  # A listener is handed these.
    with CaptureQueriesContext(connection) as queries:
        ledger.record(game)
    made = [one["sql"] for one in queries if "ratings_" in one["sql"] or "tables_" in one["sql"]]
    assert (len(made), Entry.objects.count()) == (3, 3)


@pytest.mark.parametrize("seed", range(3))
def test_repeated_and_late_announcements_give_the_same_ratings(db, settings, monkeypatch, seed):
    settings.WHOT_WINS_PER_OPPONENT = 2
    monkeypatch.setattr(recalculating, "ENTRIES_IN_A_BATCH", 19)
    monkeypatch.setattr(recalculating, "REST_SECONDS", 0)
    _, games = a_season()
    expected = as_if_on_time(games)
    assert {counts for _, _, counts, *_ in expected[0]} == {True, False}
    heard = games + games[::3]
    for game in Random(seed).sample(heard, len(heard)):
        ledger.record(game)
    recalculating.finish()
    assert the_ledger() == expected


def test_simultaneous_announcements_give_the_same_ratings(lounge_db, monkeypatch):
    monkeypatch.setattr(recalculating, "ENTRIES_IN_A_BATCH", 19)
    _, games = a_season(14)
    expected = as_if_on_time(games)

    def hear(seed):
        try:
            for game in Random(seed // 2).sample(games, len(games)):
                ledger.record(game)
                recalculating.do_some()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(hear, range(4)))
    recalculating.finish()
    assert the_ledger() == expected


def test_the_command_rebuilds_what_is_wrong_or_missing(db):
    _, games = a_season(10)
    announce_all(games)
    expected = the_ledger()
    Entry.objects.update(mu=1, games=99)
    Entry.objects.filter(game__in=games[3:5]).delete()
    Rating.objects.all().delete()
    call_command("rebuild_ratings", stdout=(said := StringIO()))
    assert the_ledger() == expected
    assert "5 ratings" in said.getvalue()


def test_erasing_an_account_moves_nobody_else_even_after_a_rebuild(lounge_db):
    (gone, *others), games = a_season(10)
    games.append(rated(gone, others[0], at=NOON + timedelta(days=1), announce=False))
    entries, _ = as_if_on_time(games)
    announce_all(games[:-1])
    erase(gone)
    announce_all(games)
    assert the_ledger()[0] == entries
    ledger.rebuild()
    assert the_ledger()[0] == entries
    assert Rating.objects.count() == len(others)


def test_erasing_before_a_first_game_is_announced_leaves_no_rating_behind(lounge_db):
    ada, bisi = regular(), regular()
    rated(ada, bisi, announce=False)
    erase(bisi)
    assert list(Rating.objects.values_list("user", "points")) == [(ada.pk, 1526)]


def test_a_member_who_erased_their_account_mid_game_still_loses_it_once(three):
    ada, bisi, _ = three
    game = rated(ada, (bisi, {"user": None, "left": True}))
    announce_all([game])
    assert (points(ada), Entry.objects.count()) == ([1526], 2)


@pytest.mark.parametrize("announced_first", [True, False])
def test_one_user_in_two_seats_is_rated_in_the_one_they_held_as_a_member(three, announced_first):
    ada, bisi, _ = three
    guest = make_user(is_guest=True)
    game = rated(guest, bisi, ada, announce=announced_first)
    sign_in_as_member(guest, ada)
    ledger.record(game)
    assert points(bisi, ada) == [1526, 1474]
    assert Entry.objects.count() == 2


def test_the_cap_stops_a_pair_both_ways_until_the_next_day_and_no_other_pair(three, settings):
    settings.WHOT_WINS_PER_OPPONENT = 2
    ada, bisi, chidi = three
    for order in (ada, bisi), (bisi, ada), (ada, bisi):
        rated(*order, at=NOON)
    capped = points(ada, bisi)
    game = rated(ada, bisi, at=NOON)
    rated(bisi, ada, at=NOON)
    assert points(ada, bisi) == capped
    assert "only 2 wins a day" in notes(game, ada)[0]
    assert ratings_of([ada.pk])[ada.pk].games == 3

    rated(chidi, ada, bisi, at=NOON)
    assert points(ada)[0] < capped[0] - 20, "Finishing above Bisi again gave something back"
    assert Entry.objects.get(game=rated(ada, bisi, at=NOON + timedelta(days=1)), seat=0).counts


def test_new_accounts_are_one_opponent_unless_quick_match_brought_a_stranger(
    db, settings, monkeypatch
):
    settings.WHOT_WINS_PER_OPPONENT = 2
    monkeypatch.setattr("lounge.tables.games.log.who_played_cards", lambda ids: {(ids[0], 1)})
    ada = regular()

    def counts(network):
        table = Table.objects.create(preset=RulePreset.objects.first(), kind="quick")
        new = make_user()
        wins.introduce(table, {ada.pk: "home", new.pk: network})
        return Entry.objects.get(game=rated(ada, new, table=table), seat=0).counts

    assert [counts(one) for one in ("", "home", "", "home", "away")] == [1, 1, 0, 0, 1]


def test_staff_void_a_game_and_put_it_back_and_its_players_are_told(lounge_db, client):
    ada, bisi, chidi = regular("Ada"), regular("Bisi"), regular("Chidi")
    farmed, later = rated(ada, bisi), rated(bisi, chidi)
    before, entry = the_ledger(), Entry.objects.get(game=farmed, user=ada)
    client.force_login(make_staff())
    listing = "/admin/ratings/entry/"
    ticked = {"action": "void", "index": 0, "_selected_action": entry.pk}

    assert "Give a reason" in client.post(listing, ticked | {"reason": " "}, follow=True).text
    assert the_ledger() == before
    for _ in range(2):
        client.post(listing, ticked | {"reason": "Farming"})
    assert points(ada, bisi, chidi) == [1500, 1526, 1474]
    assert notes(later, chidi) == ["Your rating: 1474 (\N{MINUS SIGN}26), provisional."]
    assert "Farming" in notes(farmed, bisi)[0]
    assert ["Farming" in one.notices.get().text for one in (ada, bisi)] == [True, True]
    assert "Farming" in client.get(listing, {"q": "bisi"}).text
    assert "Farming" not in client.get(listing, {"q": "chidi"}).text
    assert LogEntry.objects.exists()

    assert "Bisi" in client.get(f"{listing}{entry.pk}/change/").text
    client.post(f"{listing}{entry.pk}/change/", {"void_reason": "", "rank": 2})
    assert the_ledger() == before
    assert bisi.notices.get().text.endswith("back.")


def test_a_void_game_still_uses_up_the_cap(lounge_db, settings):
    settings.WHOT_WINS_PER_OPPONENT = 1
    ada, bisi = regular(), regular()
    first, _ = rated(ada, bisi, at=NOON), rated(ada, bisi, at=NOON)
    ledger.void([first.pk], "Farming")
    assert points(ada, bisi) == [1500, 1500]
