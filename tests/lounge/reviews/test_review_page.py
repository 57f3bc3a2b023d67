import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from lounge.reviews.models import Score
from lounge.tables.games import records
from lounge.tables.models import Game, Move
from tests.support.members import client_of
from tests.support.reviews import badly_played
from tests.support.tables import append, dealt_table, make_user, play_out
from tests.support.visitors import Page
from whot import WHOT
from whot.review import summary
from whot.review.report import review

pytestmark = pytest.mark.usefixtures("lounge_db")


def page_of(client, game, **query):
    response = client.get(f"/games/{game.key}/review/", query)
    assert response.status_code == 200
    return Page(response.text)


def cards(page, selector):
    return [card["data-card"] for card in page.all(f"{selector} [data-card]")]


def test_it_shows_the_records_review_with_only_what_the_player_saw():
    game = badly_played(ada := make_user())
    made, page = review(records.record_of(game), 0), page_of(client := client_of(ada), game)
    assert page.text("h1") == "Your game, reviewed"
    assert page.text("[data-score]") == f"{made.score} of 100"
    assert len(page.all(".moment")) == len(made.moments) > 0
    for at, _, choice in made.moments:
        moment, view = f".moment[data-at='{at}']", choice.view
        assert cards(page, moment) == list(map(str, (view.call_card, *view.hand)))
        assert summary.why(choice, records.record_of(game).players) in page.text(
            f"{moment} .answer"
        )
        replay = Page(client.get(page.all(f"{moment} .answer a")[0]["href"]).text)
        assert replay.hand == list(map(str, view.hand))
    assert not page.all(".answer[open]")


def test_a_position_can_be_tried_again_and_only_a_good_try_opens_the_answer(client):
    game = badly_played(make_user())
    at, _, choice = review(records.record_of(game), 0).moments[0]
    for attempt, reply, opens in [
        (choice.played, "what you did in the game", False),
        ("<b>", "not open here", False),
        (choice.best, "Yes, that is the master's move", True),
    ]:
        page = page_of(client, game, at=at, **{"try": str(attempt)})
        assert reply in page.text(f"[data-at='{at}'] .reply")
        assert (len(page.all(".reply")), len(page.all(".answer[open]"))) == (1, opens)


def test_tapping_a_whot_asks_for_the_shape(client):
    moments = (
        (game, moment)
        for game in (badly_played(make_user(), seed) for seed in range(1, 20))
        for moment in review(records.record_of(game), 0).moments
    )
    game, moment = next(one for one in moments if one[1].choice.played.card == WHOT)
    assert not page_of(client, game).all(".ask")
    page = page_of(client, game, at=moment.at, **{"try": "whot"})
    assert [button["value"][:5] for button in page.all(".ask")] == ["whot:"] * 5


def test_a_well_played_loss_is_just_the_cards(client):
    games = (badly_played(make_user("Ada" * seed), seed, "master") for seed in range(1, 9))
    page = page_of(client, next(game for game in games if not game.players.get(seat=0).won))
    assert page.text("#verdict").startswith("That loss was just the cards")
    assert not page.all(".moment")


def test_moves_that_the_clock_made_are_not_held_against_the_player(client):
    game = badly_played(make_user())
    Move.objects.filter(game=game, seat=0).update(by="clock")
    page = page_of(client, game)
    assert "that the house made for you" in page.text(".summary")
    assert not page.all(".moment, [data-score]")


def test_any_seat_can_be_reviewed_and_only_a_persons_score_is_kept(client):
    game = badly_played(make_user("Ada"))
    for seat in (1, 0, 0):
        page = page_of(client, game, seat=seat)
        assert page.text("[data-score] b") == str(review(records.record_of(game), seat).score)
    assert "“you” is Ada" in page.text()
    assert list(Score.objects.values_list("player__seat", flat=True)) == [0]


@pytest.mark.parametrize(
    ("last", "outcome"), [((None, "count", "table"), "Lost Won"), ((0, "leave"), "Unfinished")]
)
def test_a_game_that_was_cut_short_has_a_review_and_a_replay(client, last, outcome):
    table = dealt_table(make_user())
    assert client.get(f"/games/{table.game.key}/review/").status_code == 404
    play_out(table, until=lambda game: game.turn_moves == 4)
    append(table, last)
    assert page_of(client, table.game).text("h1 + p").split(" · ")[2].split()[0] in outcome.split()
    end = Page(client.get(f"/games/{table.game.key}/?move=99").text)
    assert ("Time was up" in end.text("#latest")) is (last[1] == "count")


@pytest.mark.parametrize("path", ["", "review/", "record.json"])
def test_a_sealed_game_says_when_it_opens_and_shows_nothing_until_then(path):
    game = badly_played(ada := make_user())
    address, client = f"/games/{game.key}/{path}", client_of(ada)
    assert client.get(address).status_code == 200
    opens = timezone.now() + timedelta(hours=3)
    Game.objects.update(sealed_until=opens)
    for headers in ({}, {"HX-Request": "true"}):
        response = client.get(address, headers=headers)
        assert (response.status_code, "no-store" in response["Cache-Control"]) == (403, True)
        assert f"{timezone.localtime(opens):%H:%M} (Lagos time)" in Page(response.text).text()
        assert (game.secret in response.text, "data-card" in response.text) == (False, False)
    Game.objects.update(sealed_until=timezone.now())
    assert client.get(address).status_code == 200


def test_the_fairness_page_gives_a_verifier_that_runs_by_itself(client, tmp_path):
    game = badly_played(make_user())
    link = Page(client.get("/fair/").text).all("a[download]")[0]["href"]
    (tmp_path / "whot.pyz").write_bytes(client.get(link).content)
    (tmp_path / "game.json").write_bytes(client.get(f"/games/{game.key}/record.json").content)
    for command, said in (("verify", "Verified."), ("review", "The master would")):
        line = [sys.executable, "-I", "-S", "whot.pyz", command, "game.json"]
        assert said in subprocess.check_output(line, cwd=tmp_path, text=True)
