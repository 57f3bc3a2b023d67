from collections import Counter
from io import StringIO
from math import log
from random import Random

import pytest
from django.core.management import CommandError, call_command

from lounge.ratings import strength
from lounge.tools import fitting, pool
from lounge.tools.management.commands.fit_ratings import UNFITTED


def quick_pool(seed, players=144, games_each=100):
    """Races in place of games of Whot, in which the best grade beats the worst 3 times in 4."""
    rng = Random(seed)
    for _ in range(games_each):
        for table in pool.seat(players, rng):
            times = [
                log(rng.expovariate(3 ** (pool.grade_of(one) / (pool.GRADES - 1)))) for one in table
            ]
            yield pool.Played(table, tuple(1 + sorted(times).index(time) for time in times))


def worst_miss(trial):
    return max(abs(band.predicted - band.happened) for band in trial.bands() if band.pairs > 500)


def test_the_settings_in_use_are_calibrated_where_the_librarys_own_are_not():
    games = list(quick_pool(1))
    trial = fitting.Trial(strength.MODEL, games)
    assert worst_miss(trial) < 0.05 < worst_miss(fitting.Trial(UNFITTED, games))
    assert trial.log_loss < log(2)
    assert trial.correlation_after(100, fitting.true_strengths(list(quick_pool(2)))) > 0.85


def test_a_pool_gives_everyone_the_same_number_of_real_games_and_a_seed_repeats_it():
    games = list(pool.play(9, 2, "test"))
    assert Counter(one for game in games for one in game.players) == dict.fromkeys(range(9), 2)
    assert all(min(game.places) == 1 for game in games)
    assert games == list(pool.play(9, 2, "test"))


def test_the_command_reports_on_games_that_it_did_not_fit_on():
    call_command("fit_ratings", players=9, games=3, stdout=(said := StringIO()))
    assert said.getvalue().count("correlation after 3 games") == 3
    assert "In use (beta 500, tau 4)" in said.getvalue()
    with pytest.raises(CommandError, match="9 players"):
        call_command("fit_ratings", players=2)
