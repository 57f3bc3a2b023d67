"""Changing the past is answered at once, and the ratings catch up in the background."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from lounge.profiles.erasure import erase
from lounge.ratings import ledger, recalculating, storing
from lounge.ratings.models import Entry, Recalculation
from lounge.tables.models import Game
from tests.support.ratings import NOON, a_season, announce_all, rated, the_ledger
from tests.support.rules import make_staff


@pytest.fixture
def season(db, monkeypatch):
    monkeypatch.setattr(recalculating, "ENTRIES_IN_A_BATCH", 13)
    monkeypatch.setattr(recalculating, "REST_SECONDS", 0)
    people, games = a_season(16)
    for game in games:
        ledger.record(game)
    Game.objects.update(announced=True)
    return people, games


def run_the_job():
    while recalculating.do_some():
        pass
    assert recalculating.progress() is None


def check_against_a_fresh_start():
    """Enter every game again in order, which needs no recalculation, with the same ones void."""
    found, judge = the_ledger(), ledger.judging.judge
    reasons = dict(Entry.objects.values_list("game", "void_reason"))

    def judged(game, aliases):
        entries = judge(game, aliases)
        for entry in entries:
            entry.void_reason = reasons[game.pk]
        return entries

    Entry.objects.all().delete()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ledger.judging, "judge", judged)
        patch.delattr(recalculating, "start_from")
        for game in Game.objects.order_by("ended_at", "pk"):
            ledger.record(game)
    assert found == the_ledger()


def test_a_void_does_one_batch_and_the_job_does_the_rest(season):
    _, games = season
    before = the_ledger()
    ledger.void([games[0].pk], "Farming")
    assert not Entry.objects.filter(game=games[0], counts=True).exists()
    assert the_ledger()[0][13:] == before[0][13:]
    done = [recalculating.progress().done]
    while recalculating.do_some():
        done.append(recalculating.progress().done)
        assert recalculating.progress().total == len(games)
    assert len(done) > 2
    assert done == sorted(set(done))
    assert the_ledger()[1] != before[1]
    check_against_a_fresh_start()


@pytest.mark.parametrize("batches_first", [0, 2])
@pytest.mark.parametrize(("second", "reason"), [(0, "Too"), (3, ""), (9, "Too"), (15, "Too")])
def test_a_second_void_or_a_restore_on_the_way(season, batches_first, second, reason):
    _, games = season
    ledger.void([games[3].pk], "Farming")
    for _ in range(batches_first):
        assert recalculating.do_some()
    assert ledger.void([games[second].pk], reason)
    run_the_job()
    check_against_a_fresh_start()


def test_games_that_end_on_the_way_are_rated_at_once_and_put_right_after(season):
    (ada, bisi, *_), games = season
    ledger.void([games[0].pk], "Farming")
    for hours in 30, 2, 31:
        game = rated(ada, bisi, at=NOON + timedelta(hours=hours))
        assert Entry.objects.filter(game=game, counts=True).count() == 2
        assert recalculating.do_some()
    run_the_job()
    check_against_a_fresh_start()


def test_another_process_keeps_out_until_the_first_has_died(season, monkeypatch):
    _, games = season
    ledger.void([games[0].pk], "Farming")
    assert recalculating.do_some()
    reached, so_far = recalculating.progress(), the_ledger()
    with monkeypatch.context() as dying:
        dying.setattr(storing, "store_ratings", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            recalculating.do_some()
    monkeypatch.setattr(recalculating, "THIS_PROCESS", "another")
    assert not recalculating.do_some()
    assert (recalculating.progress(), the_ledger()) == (reached, so_far)

    Recalculation.objects.update(worked_at=F("worked_at") - recalculating.TAKEN_OVER_AFTER)
    assert recalculating.do_some()
    assert recalculating.progress().done > reached.done
    run_the_job()
    check_against_a_fresh_start()


def test_announcing_an_old_game_again_starts_nothing(season):
    announce_all(season[1][:1])
    assert recalculating.progress() is None


def test_erasing_a_member_with_a_late_game_leaves_the_rest_to_the_job(season):
    (ada, bisi, *_), _ = season
    rated(ada, bisi, at=NOON - timedelta(hours=1), announce=False)
    erase(ada)
    assert recalculating.progress().total == 17
    run_the_job()
    found = the_ledger()
    Entry.objects.update(mu=0)
    ledger.rebuild()
    assert the_ledger() == found


def test_an_upgrade_takes_up_a_void_that_was_cut_short(season):
    _, games = season
    Entry.objects.filter(game=games[1]).update(void_reason="Farming")
    Game.objects.filter(pk=games[1].pk).update(announced=False)
    import_module("lounge.ratings.migrations.0003_recalculation").take_up_unfinished_work(
        apps, None
    )
    run_the_job()
    check_against_a_fresh_start()


@pytest.mark.parametrize("page", ["/admin/", "/admin/ratings/entry/"])
def test_staff_see_how_far_it_has_got(season, client, page):
    client.force_login(make_staff())
    ledger.void([season[1][0].pk], "Farming")
    assert f"{recalculating.progress().done} of 16 games are done" in client.get(page).text
    run_the_job()
    assert "worked out again" not in client.get(page).text
