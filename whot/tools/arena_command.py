"""`python -m whot arena`: its progress, its result, and how to repeat a foul."""

from __future__ import annotations

import argparse
import shlex
import sys
import time
from contextlib import closing
from math import ceil

from whot.house import arena
from whot.house.fouls import FoulError
from whot.rules import PRESETS
from whot.tools import arena_workers

# Progress is shown this many times, and besides whenever this many seconds have passed.
REPORTS, LONGEST_SILENCE = 20, 10


def run(args: argparse.Namespace) -> int:
    players = args.players
    PRESETS[args.rules].check_players(players)
    contest = arena_workers.Contest(args.a, args.b, args.rules, players, args.seed)
    # A standard error needs two deals.
    deals = range(1, 1 + max(2, ceil(args.games / players)))
    if args.deal:
        deals = range(args.deal, args.deal + 1)
    games, reported_at = len(deals) * players, time.monotonic()
    shares: list[float] = []
    try:
        with closing(arena_workers.play(contest, deals, args.jobs)) as played:
            for of_deal in played:
                shares += of_deal
                is_due = len(shares) * REPORTS % games < players * REPORTS
                if is_due or time.monotonic() > reported_at + LONGEST_SILENCE:
                    rate, _ = arena.win_rate(shares, players)
                    print(f"{len(shares)} of {games} games: {rate:.1f}%", file=sys.stderr)
                    reported_at = time.monotonic()
    except FoulError as foul:
        again = _command(contest, deals[len(shares) // players])
        print(f"whot: {foul}\n\nTo play this deal again: {again}", file=sys.stderr)
        return 1
    rate, error = arena.win_rate(shares, players)
    print(f"{args.a} wins {rate:.1f}%" + ("" if args.deal else f" ± {error:.1f}"))
    return 0


def _command(contest: arena_workers.Contest, deal: int) -> str:
    one, rest, preset, players, seed = contest
    options = f"--rules={preset}", f"--players={players}", f"--seed={seed}", f"--deal={deal}"
    return f"python -m whot arena {shlex.join([one, rest, *options])}"
