"""What a profile says of a player's results and rating."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.tables import scores
from lounge.tables.models import Game, Tally
from lounge.tables.scores import Score, Totals
from lounge.tables.values.results import by_seat
from tests.support.members import client_of
from tests.support.ratings import points, rated
from tests.support.results import HOUSE, regular, result, sign_in_as_member
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _store_every_count(monkeypatch):
    monkeypatch.setattr(scores, "GAMES_WORTH_STORING", 1)


@pytest.fixture
def ada():
    return regular("Ada")


@pytest.fixture
def bisi():
    return regular("Bisi")


def visit(player, visitor=None):
    return (client_of(visitor) if visitor else Client()).get(player.get_absolute_url())


def changed(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)
    return game


@pytest.mark.parametrize("look_between", [True, False])
def test_people_are_counted_apart_from_each_house_level_with_streaks(ada, bisi, look_between):
    lost = {"won": False}
    for play in (
        lambda: result(ada, bisi, HOUSE),
        lambda: changed(result(ada, HOUSE), house_level="easy"),
        lambda: result(ada, bisi),
        lambda: changed(result(HOUSE, ada), house_level="master"),
        lambda: result(ada, bisi),
        lambda: result((ada, lost | {"left": True}), bisi, ending="abandoned"),
        lambda: changed(result(ada, HOUSE), house_level="easy"),
        lambda: result((ada, lost), bisi, ending="closed"),
        lambda: result((ada, lost), HOUSE, ending="abandoned"),  # Set aside.
        lambda: result(ada, bisi),
    ):
        play()
        if look_between:
            scores.career_of(ada.pk)
    page = visit(ada).context
    assert page["by_opponent"] == [
        ("People", Totals(played=6, won=4, streak=1, best_streak=3)),
        ("Easy house", Totals(2, 2, 2, 2)),
        ("Master house", Totals(1, 0, 0, 0)),
    ]
    assert page["overall"] == Totals(played=9, won=6, streak=2, best_streak=3)
    assert len(page["recent_games"]) == 9


def test_a_game_that_ends_after_a_later_one_is_counted_once(ada, bisi):
    result(ada, HOUSE)
    slow = changed(result(bisi, ada, announce=False), ended_at=None, ending="")
    result(ada, bisi)
    for _ in range(2):
        assert scores.career_of(ada.pk).totals["all"] == Totals(2, 2, 2, 2)
        assert scores.between(ada.pk, bisi.pk) == Score(1, 0)
    changed(slow, ended_at=timezone.now(), ending="won")
    assert scores.career_of(ada.pk).totals["all"] == Totals(3, 2, 1, 1)
    assert scores.between(ada.pk, bisi.pk) == Score(1, 1)


def test_your_score_is_who_finished_higher_and_only_you_see_it(ada, bisi):
    rated(ada, bisi)
    rated(HOUSE, ada, bisi)
    rated(HOUSE, (ada, {"left": True}), bisi)
    rated(HOUSE, ada, (bisi, {"place": 2}))
    rated(regular(), ada)
    assert visit(bisi, ada).context["score"] == Score(above=2, below=1, level=1)
    assert "1 \N{EN DASH} 2" in visit(ada, bisi).text
    assert "Your score" not in visit(ada).text + visit(ada, ada).text
    stranger = regular()
    assert "Your score" not in visit(ada, stranger).text
    assert not Tally.objects.filter(user=stranger), "Looking at somebody leaves no trace"


def test_a_guests_games_join_the_members_results(ada, bisi, django_capture_on_commit_callbacks):
    guest = make_user(is_guest=True)
    result(guest, bisi)
    result(bisi, ada)
    assert visit(ada, bisi).context["score"] == Score(1, 0)
    with django_capture_on_commit_callbacks(execute=True):
        sign_in_as_member(guest, ada)
    page = visit(ada, bisi).context
    assert (page["score"], page["overall"].played) == (Score(1, 1), 2)


def test_a_count_that_began_before_a_guest_signed_in_is_not_stored(ada, bisi, monkeypatch):
    guest, read = make_user(is_guest=True), scores._read
    result(guest, bisi)
    result(ada, bisi)

    def read_and_then_sign_in(*arguments, most):
        found = read(*arguments, most=most)
        if most is None:
            sign_in_as_member(guest, ada)
        return found

    with monkeypatch.context() as racing:
        racing.setattr(scores, "_read", read_and_then_sign_in)
        assert scores.career_of(ada.pk).totals["all"].played == 1
    assert scores.career_of(ada.pk).totals["all"].played == 2


def test_a_second_look_reads_no_game_again(ada, bisi, monkeypatch):
    client, read = client_of(bisi), []
    monkeypatch.setattr(scores, "by_seat", lambda rows: read.append(rows) or by_seat(rows))

    def cost():
        read.clear()
        with CaptureQueriesContext(connection) as queries:
            client.get(ada.get_absolute_url())
        return len(queries), len(read)

    rated(ada, bisi)
    cost()
    few = cost()
    for _ in range(15):
        rated(bisi, ada, regular())
    # Each of the two tallies looks at one game, to see whether there are enough to store.
    assert cost()[1] == 2 * (1 + 15)
    assert cost() == few == (few[0], 0)


def test_the_rating_is_marked_charted_and_shown_game_by_game(ada, bisi):
    assert Page(visit(ada).text).all("[data-player=Ada][data-rating='1500']")
    assert 'class="chart"' not in visit(ada).text
    rated(ada, bisi)
    rated(bisi, ada)
    text, [now] = visit(ada).text, points(ada)
    [marker] = Page(text).all("[data-rating]")
    assert (marker["data-player"], marker["data-rating"]) == ("Ada", str(now))
    assert [value for _, value in visit(ada).context["ratings"]] == [1500, 1526, now]
    for shown in "provisional", "highest 1526", "+26", f"\N{MINUS SIGN}{1526 - now}":
        assert shown in text


def test_a_guest_has_no_rating_and_is_told_how_to_get_one():
    guest = make_user(is_guest=True)
    assert "data-rating" not in visit(guest).text
    assert "Ratings are for members" in visit(guest, guest).text


def test_a_sealed_game_has_no_replay_link(ada):
    game = changed(result(ada, HOUSE), sealed_until=timezone.now() + timedelta(hours=1))
    assert game.key not in visit(ada, ada).text
    changed(game, sealed_until=timezone.now())
    assert game.key in visit(ada, ada).text
