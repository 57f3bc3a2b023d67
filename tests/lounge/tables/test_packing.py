"""An old game's moves are packed into one row, and read as before."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from lounge.server import jobs
from lounge.tables.games import loading, log, records
from lounge.tables.models import Game, Move, PackedLog
from tests.support.processes import on_processes
from tests.support.rules import make_staff, words
from tests.support.tables import append, dealt_table, make_user, play_out, state_of

pytestmark = pytest.mark.usefixtures("lounge_db")


def finished(days_ago=3, **options):
    table = dealt_table(make_user(), make_user(), seats=4, **options)
    append(table, (0, "offline", "table"), (1, "brisk"))
    game = play_out(table)
    Game.objects.filter(pk=game.pk).update(ended_at=timezone.now() - timedelta(days=days_ago))
    return Game.objects.get(pk=game.pk)


def as_read(game, client):
    cache.clear()
    return (
        log.read(game),
        log.read(game, after=5),
        log.who_played_cards([game.pk]),
        client.get(f"/games/{game.key}/review/?seat=0").context["review"],
        records.record_of(game).to_json(),
        list(records.ReplayStates(game)),
        state_of(game.table),
        loading.load_all({game.table.code})[game.table.code][1],
        words(client.get(f"/admin/tables/game/{game.pk}/change/"), "details"),
    )


@pytest.mark.parametrize("rules", ["naija-classic", "elimination"])
def test_both_forms_read_alike(rules, client):
    client.force_login(make_staff())
    game = finished(rules=rules)
    before = as_read(game, client)
    assert f"{len(before[0])} in the log" in before[-1]
    assert before[2] == {(game.pk, 0), (game.pk, 1)}
    assert log.pack_some() == 1
    assert not Move.objects.exists()
    assert as_read(game, client) == before


def test_only_old_games_whose_listeners_are_done_are_packed():
    playing, recent, unannounced, old = (
        dealt_table(make_user()),
        finished(1),
        finished(),
        finished(),
    )
    append(playing, (0, "pause"))
    Game.objects.filter(pk=unannounced.pk).update(announced=False)
    assert [log.pack_some(), log.pack_some()] == [1, 0]
    assert PackedLog.objects.get().game == old
    kept = {playing.game_id, recent.pk, unannounced.pk}
    assert set(Move.objects.values_list("game", flat=True)) == kept


def test_a_process_that_was_behind_still_finds_the_end():
    table = dealt_table(make_user(), make_user())
    known = loading.catch_up(table.code, None, None)
    play_out(table)
    assert log.pack_some(timedelta(0)) == 1
    assert loading.catch_up(table.code, *known)[1].ending == "won"


def test_being_cut_off_in_the_middle_loses_nothing():
    game = finished()
    before = log.read(game)

    def cut_off(execute, sql, *arguments):
        done = execute(sql, *arguments)
        if sql.startswith("DELETE"):
            raise KeyboardInterrupt
        return done

    with pytest.raises(KeyboardInterrupt), connection.execute_wrapper(cut_off):
        log.pack_some()
    assert (Move.objects.count(), PackedLog.objects.count()) == (len(before), 0)
    assert log.pack_some() == 1
    assert log.read(game) == before


def test_the_hourly_job_packs_them_all(monkeypatch):
    monkeypatch.setattr(log, "PACKED_AT_ONCE", 1)
    for _ in range(2):
        finished()
    on_processes(lambda registry: jobs.until_done(registry.runtime, log.pack_some))
    assert PackedLog.objects.count() == 2


def test_the_command_packs_them_all(monkeypatch):
    monkeypatch.setattr(log, "PACKED_AT_ONCE", 2)
    for _ in range(3):
        finished()
    call_command("pack_logs", stdout=(said := StringIO()))
    assert (said.getvalue(), Move.objects.count()) == ("Games packed: 3\n", 0)
    with pytest.raises(CommandError, match="--days"):
        call_command("pack_logs", days=0)
