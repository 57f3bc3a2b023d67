from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from lounge.ratings import strength
from lounge.tools import fitting, pool

# openskill's own `beta` is half its starting `sigma`, and its `tau` a hundredth.
UNFITTED = strength.Model(beta=strength.START.sigma / 2, tau=strength.START.sigma / 100)


class Command(BaseCommand):
    help = (
        "Fit the ratings' settings on a simulated pool of house players, and measure them on a "
        "second pool. It changes nothing: the settings in use are in lounge/ratings/strength.py."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=144, help="in each pool")
        parser.add_argument("--games", type=int, default=100, help="for each player")
        parser.add_argument("--seed", default="", help="the same seed gives the same games")

    def handle(self, *args: Any, players: int, games: int, seed: str, **options: Any) -> None:
        if players < pool.GRADES or games < 1:
            raise CommandError(f"A pool needs {pool.GRADES} players or more, and a game each.")
        say = self.stdout.write
        say(f"Playing two pools of {players} house players, {games} games each.")
        practice = list(pool.play(players, games, f"fit{seed}"))
        held_out = list(pool.play(players, games, f"held-out{seed}"))
        fitted, strengths = fitting.fit(practice), fitting.true_strengths(practice)
        say(f"Fitted on {len(practice):,} games: beta {fitted.beta}, tau {fitted.tau}")
        shares = ", ".join(f"{share:.0%}" for share in strengths.values())
        say(f"True strength, from easy to master: {shares} of opponents beaten")
        for name, model in ("Unfitted", UNFITTED), ("Fitted", fitted), ("In use", strength.MODEL):
            trial = fitting.Trial(model, held_out)
            say(f"\n{name} (beta {model.beta:g}, tau {model.tau:g})")
            say(f"  log loss on {len(held_out):,} other games {trial.log_loss:.3f}, a coin's 0.693")
            for after in sorted({min(20, games), min(50, games), games}):
                correlation = trial.correlation_after(after, strengths)
                say(f"  correlation after {after} games {correlation:.2f}")
            for band in trial.bands():
                say(
                    f"  {band.low:.0%} to {band.high:.0%}: {band.pairs:,} pairs, "
                    f"predicted {band.predicted:.1%}, happened {band.happened:.1%}"
                )
