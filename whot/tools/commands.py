"""The `playouts`, `scores`, `arena`, `ceiling` and `tune` commands of `python -m whot`."""

from __future__ import annotations

import argparse
import json
import os
import sys
from statistics import fmean

from whot.house import LEVELS
from whot.rules import PRESETS
from whot.tools import arena_command, ceiling, review_accuracy, tuning


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    tables = argparse.ArgumentParser(add_help=False)
    tables.add_argument("--rules", choices=PRESETS, nargs="+", default=list(PRESETS), metavar="R")
    tables.add_argument("--players", type=_count, nargs="+", default=[2, 4], help="default: 2 4")
    tables.add_argument("--seed", default="1", help="any text; the same seed gives the same games")

    about = "play reviewed moves out, to see what they really cost"
    command = commands.add_parser("playouts", help=about, parents=[tables])
    command.add_argument("--positions", type=_count, default=100, help="for each group of moves")
    command.add_argument("--deals", type=_count, default=30, help="for each position")
    groups = review_accuracy.GROUPS
    command.add_argument("--group", choices=groups, action="append", help="default: all")
    command.set_defaults(run=_playouts)

    about = "review each house level's games, to compare their scores"
    command = commands.add_parser("scores", help=about, parents=[tables])
    command.add_argument("--games", type=_count, default=180, help="default: %(default)s")
    command.set_defaults(run=_scores)

    command = commands.add_parser("arena", help="seat one player against a table of another")
    command.add_argument("a", help=f"{', '.join(LEVELS)}, or your own as module:function")
    command.add_argument("b", help="the same, for every other seat")
    command.add_argument("--rules", choices=PRESETS, default="naija-classic")
    command.add_argument("--players", type=_count, default=2, help="default: %(default)s")
    about = "rounded up, to play each deal from each seat; default: %(default)s"
    command.add_argument("--games", type=_count, default=2000, help=about)
    command.add_argument("--seed", default="1", help="any text; the same seed gives the same games")
    about = "processes to use; default: one for each core"
    command.add_argument("--jobs", type=_count, default=os.cpu_count() or 1, help=about)
    command.add_argument("--deal", type=_count, help="play only this deal, counted from 1")
    command.set_defaults(run=arena_command.run)

    about = "measure what a searching player wins beyond the master"
    command = commands.add_parser("ceiling", help=about)
    command.add_argument("level", choices=LEVELS, help="the level of the other players")
    command.add_argument("--rules", choices=PRESETS, default="tender", help="default: %(default)s")
    command.add_argument("--players", type=_count, default=2, help="default: %(default)s")
    command.add_argument("--rounds", type=_count, default=60, help="default: %(default)s")
    command.add_argument("--seed", default="1", help="any text; the same seed gives the same games")
    command.set_defaults(run=_ceiling)

    command = commands.add_parser("tune", help="make the master's weights again, and print them")
    command.add_argument(
        "--style", choices=tuning.TRAINING_TABLES, action="append", help="default: all"
    )
    command.add_argument(
        "--batches", type=_count, default=tuning.BATCHES, help="default: %(default)s"
    )
    command.add_argument(
        "--rounds", type=_count, default=tuning.ROUNDS, help="a batch; default: %(default)s"
    )
    command.add_argument("--seed", default="a", help="any text; arena games never share it")
    command.set_defaults(run=_tune)


def _playouts(args: argparse.Namespace) -> int:
    print(f"{'moves':16} positions  estimated     measured  did worse")
    found = review_accuracy.positions(_tables(args), args.positions, args.seed)
    for group, choices in found.items():
        if choices and group in (args.group or review_accuracy.GROUPS):
            measured = review_accuracy.measure(group, choices, args.deals, args.seed)
            loss, error = review_accuracy.mean_and_error(measured)
            print(
                f"{group:16} {len(choices):9} {fmean(one.cost for one in choices):10.1f} "
                f"{loss:6.1f} ± {error:3.1f} {sum(one > 0 for one in measured):10}",
                flush=True,
            )
    return 0


def _scores(args: argparse.Namespace) -> int:
    print("level         score  choices  flagged  losses  just the cards")
    for level in LEVELS:
        made = list(review_accuracy.reviews(level, _tables(args), args.games, args.seed))
        scores = [one.score for one in made if one.score is not None]
        score, error = review_accuracy.mean_and_error(scores)
        print(
            f"{level:6} {score:6.1f} ± {error:3.1f} {fmean(one.choices for one in made):8.1f} "
            f"{fmean(one.flagged for one in made):8.1f} "
            f"{sum(one.outcome == 'lost' for one in made):7} "
            f"{sum(one.verdict == 'just-the-cards' for one in made):15}",
            flush=True,
        )
    return 0


def _tables(args: argparse.Namespace) -> list[review_accuracy.Table]:
    tables = [(PRESETS[slug], players) for players in args.players for slug in args.rules]
    for rules, players in tables:
        rules.check_players(players)
    return tables


def _ceiling(args: argparse.Namespace) -> int:
    rounds = []
    for number in range(args.rounds):
        secret = f"ceiling/{args.seed}/{number}"
        rounds.append(ceiling.measure(PRESETS[args.rules], args.players, args.level, secret))
        print(f"{len(rounds)} of {args.rounds} rounds", file=sys.stderr)
    print(ceiling.summary(rounds))
    return 0


def _tune(args: argparse.Namespace) -> int:
    tuned = {}
    for style in args.style or tuning.TRAINING_TABLES:
        batches, history = args.batches, []
        for weights, reward in tuning.tune(style, batches, args.rounds, args.seed):
            history.append(weights)
            print(f"{style}, batch {len(history)} of {batches}: {reward:.3f}", file=sys.stderr)
        tuned[style] = tuning.averaged(history)
    print(json.dumps(tuned, indent=2))
    return 0


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text)):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)
