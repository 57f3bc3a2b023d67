from datetime import timedelta

import pytest
from django.db import connection
from django.template import RequestContext, Template
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.lib.queues import SLOW_WORK
from lounge.reviews import export, history
from lounge.reviews.models import Score
from lounge.tables.games import records
from lounge.tables.models import Game, Move
from tests.support.reviews import badly_played
from tests.support.tables import make_user
from tests.support.visitors import Page
from whot import house
from whot.review.report import review

pytestmark = pytest.mark.usefixtures("lounge_db")


def section(user):
    request = RequestFactory().get("/")
    request.user = user
    template = Template("{% load reviews %}{% review_scores user %}")
    return Page(template.render(RequestContext(request)))


def test_a_games_end_scores_nothing_and_the_profile_catches_up():
    ada = make_user()
    assert section(ada).text("section") == ""
    games = [badly_played(ada, 1), badly_played(ada, 2, "master")]
    assert not Score.objects.exists()
    page, made = section(ada), [review(records.record_of(game), 0) for game in games]
    mean = sum(one.score * one.choices for one in made) / sum(one.choices for one in made)
    assert page.text("[data-review-score]") == str(round(mean))
    assert f"from {made[0].score} " in str(page.all("svg, [role=img]"))
    assert games[0].key not in str(page.soup)
    rows = [row for batch in export.data_for(ada)["scores"] for row in batch]
    assert {(row["game"], row["score"]) for row in rows} == {
        (game.key, one.score) for game, one in zip(games, made, strict=True)
    }


def test_one_page_scores_only_so_much_newest_first_and_offers_more(monkeypatch):
    monkeypatch.setattr(history, "TURNS_A_PAGE", 1)
    ada = make_user()
    games = [badly_played(ada, seed) for seed in (1, 2)]
    assert "1 game is still to be scored" in section(ada).text("section")
    assert Score.objects.get().player.game == games[1]
    assert "still to be scored" not in section(ada).text("section")


def test_an_earlier_masters_scores_are_shown_until_they_are_given_again(client, monkeypatch):
    ada = make_user()
    games = [badly_played(ada, seed) for seed in (1, 2, 3)]
    section(ada)
    stored = Score.objects.order_by("player__game").values_list("value", flat=True)
    right, average = list(stored), section(ada).text("[data-review-score]")
    Score.objects.update(value=1)
    monkeypatch.setattr(house, "EDITION", house.EDITION + 1)
    monkeypatch.setattr(history, "TURNS_A_PAGE", 1)
    assert "over 3 recent games." in section(ada).text("section")
    assert list(stored.all()) == [1, 1, right[2]]
    client.get(f"/games/{games[0].key}/review/")
    assert list(stored.all()) == [right[0], 1, right[2]]
    assert section(ada).text("[data-review-score]") == average


def test_it_takes_as_many_queries_for_one_game_as_for_several():
    counts = []
    for seeds in ([1], [2, 3, 4]):
        user = make_user()
        for seed in seeds:
            badly_played(user, seed)
        for _ in ("scoring", "scored"):
            with CaptureQueriesContext(connection) as queries:
                section(user)
            counts.append(len(queries))
    assert counts[:2] == counts[2:]
    assert counts[1] == 1


def test_a_sealed_game_has_no_score_until_it_opens():
    badly_played(ada := make_user())
    Game.objects.update(sealed_until=timezone.now() + timedelta(hours=1))
    assert section(ada).text("section") == ""
    Game.objects.update(sealed_until=timezone.now())
    assert section(ada).all("[data-review-score]")


def test_a_busy_lounge_or_a_broken_game_does_not_spoil_a_profile(monkeypatch, caplog):
    monkeypatch.setattr("lounge.lib.queues.LONGEST_WAIT", 0)
    ada = make_user()
    broken, _ = (badly_played(ada, seed) for seed in (1, 2))
    Move.objects.filter(game=broken, seq=1).update(move="catch")
    with SLOW_WORK.turn():
        assert "2 games are still to be scored" in section(ada).text("section")
    assert "over 1 recent game." in section(ada).text("section")
    assert f"Game {broken.pk} could not be reviewed" in caplog.text


def test_the_profile_shows_the_section(client):
    game = badly_played(ada := make_user())
    page = Page(client.get(ada.get_absolute_url()).text)
    assert page.text("[data-review-score]") == str(review(records.record_of(game), 0).score)
