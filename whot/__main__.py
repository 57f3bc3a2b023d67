"""`python -m whot`: the engine's commands, and all of its input and output."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from whot import record, referee
from whot.errors import WhotError
from whot.house import LEVELS, arena, tuning
from whot.review import proof, report, summary
from whot.rules import PRESETS
from whot.view import SeatView


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name must not crash a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone. Python would otherwise fail again, flushing on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"whot: {error.filename or args.command}: {error.strerror}", file=sys.stderr)
        return 2
    except WhotError as error:
        print(f"whot: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _referee(args: argparse.Namespace) -> int:
    status = 0
    with _open(args.file) as raw:
        # Lines can be split only after decoding, so this asks what `json.loads` would decode with.
        questions = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace")
        for answer in referee.answers(questions):
            status |= "error" in answer
            print(json.dumps(answer), flush=True)
    return status


def _verify(args: argparse.Namespace) -> int:
    if (found := _verified(args.file)) is None:
        return 1
    names = [_printable(name) for name in found.players]
    winners = " and ".join(names[seat] for seat in found.result.winners)
    ending = f"won by {winners}" if found.result.winners else f"{found.result.end}, with no winner"
    print(f"Hash:   {found.secret_hash}")
    print(f"Cuts:   {_printable(' '.join(found.cuts)) or 'none'}")
    print(f"Call:   {found.deal.call_card}, with {names[found.deal.starter]} to start")
    for seat, hand in enumerate(found.deal.hands):
        print(f"Seat {seat}: {names[seat]} was dealt {' '.join(map(str, hand))}")
    print(f"Moves:  {len(found.moves)}, all legal")
    print(f"Verified. The deal follows from the secret and the cuts, and the game was {ending}.")
    return 0


def _review(args: argparse.Namespace) -> int:
    if (found := _verified(args.file)) is None:
        return 1
    names = [_printable(name) for name in found.players]
    if not 0 <= args.seat < len(names):
        seats = ", ".join(f"{seat} ({name})" for seat, name in enumerate(names))
        raise WhotError(f"This game has no seat {args.seat}. Its seats are {seats}")
    made = report.review(found, args.seat)
    print(f"Seat {made.seat}: {names[made.seat]} ({made.outcome})")
    score = "none" if made.score is None else f"{made.score} of 100"
    print(f"Score: {score}. {summary.tally(made)}".rstrip())
    print(summary.verdict(made))
    for at, round_number, choice in made.moments:
        print(f"\nMove {at + 1}, in round {round_number}")
        for line in (
            *_position(choice.view, names),
            summary.mistake(choice),
            f"{summary.answer(choice)} {summary.why(choice, names)}",
            summary.price(choice),
        ):
            print(f"  {line}")
    return 0


def _position(view: SeatView, names: Sequence[str]) -> tuple[str, ...]:
    demand = f", needing a {view.need}" if view.need else f", pick {view.pick}" * bool(view.pick)
    others = ", ".join(f"{names[seat]} {view.counts[seat]}" for seat in view.others)
    return (
        f"Call:   {view.call_card}{demand}",
        f"Hand:   {' '.join(map(str, view.hand))}",
        f"Cards:  {others}; market {view.market_size}",
    )


def _playouts(args: argparse.Namespace) -> int:
    print(f"{'moves':16} positions  estimated     measured  did worse")
    for group, choices in proof.positions(_tables(args), args.positions, args.seed).items():
        if choices and group in (args.group or proof.GROUPS):
            measured = proof.measure(group, choices, args.deals, args.seed)
            loss, error = proof.mean_and_error(measured)
            print(
                f"{group:16} {len(choices):9} {fmean(one.cost for one in choices):10.1f} "
                f"{loss:6.1f} ± {error:3.1f} {sum(one > 0 for one in measured):10}",
                flush=True,
            )
    return 0


def _scores(args: argparse.Namespace) -> int:
    print("level         score  choices  flagged  losses  just the cards")
    for level in LEVELS:
        made = list(proof.reviews(level, _tables(args), args.games, args.seed))
        score, error = proof.mean_and_error([one.score for one in made if one.score is not None])
        print(
            f"{level:6} {score:6.1f} ± {error:3.1f} {fmean(one.choices for one in made):8.1f} "
            f"{fmean(one.flagged for one in made):8.1f} "
            f"{sum(one.outcome == 'lost' for one in made):7} "
            f"{sum(one.verdict == 'just-the-cards' for one in made):15}",
            flush=True,
        )
    return 0


def _tables(args: argparse.Namespace) -> list[proof.Table]:
    tables = [(PRESETS[slug], players) for players in args.players for slug in args.rules]
    for rules, players in tables:
        rules.check_players(players)
    return tables


def _arena(args: argparse.Namespace) -> int:
    shares: list[float] = []
    rules = PRESETS[args.rules]
    rules.check_players(args.players)
    for share in arena.contest(args.a, args.b, rules, args.players, args.games, args.seed):
        shares.append(share)
        if len(shares) % max(1, args.games // 20) == 0:
            rate, _ = arena.win_rate(shares)
            print(f"{len(shares)} of {args.games} games: {rate:.1f}%", file=sys.stderr)
    rate, error = arena.win_rate(shares)
    print(f"{args.a} wins {rate:.1f}% ± {error:.1f}")
    return 0


def _tune(args: argparse.Namespace) -> int:
    tuned = {}
    for style in args.style or tuning.PRACTICE:
        batches, history = args.batches or tuning.BATCHES[style], []
        for weights, reward in tuning.tune(style, batches, args.rounds, args.seed):
            history.append(weights)
            print(f"{style}, batch {len(history)} of {batches}: {reward:.3f}", file=sys.stderr)
        tuned[style] = tuning.settled(history)
    print(json.dumps(tuned, indent=2))
    return 0


def _verified(file: str) -> record.Record | None:
    """The record in the file, or None once what is wrong with it has been said."""
    with _open(file) as raw:
        data = raw.read(record.LARGEST + 1)
    try:
        found = record.Record.from_bytes(data)
        found.verify()
    except WhotError as error:
        print(f"Not verified. {_printable(str(error))}", file=sys.stderr)
        return None
    return found


def _open(file: str) -> io.BufferedReader:
    return open(0, "rb", closefd=False) if file == "-" else Path(file).open("rb")


def _printable(text: str) -> str:
    """Text from a file, without the control characters that could redraw the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text)):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m whot", description="The Whot engine.")
    commands = parser.add_subparsers(dest="command", required=True)

    command = commands.add_parser("referee", help="answer rules questions, one JSON object a line")
    command.add_argument("file", nargs="?", default="-", help="standard input if left out")
    command.set_defaults(run=_referee)

    command = commands.add_parser("verify", help="check a game's record: its deal and its result")
    command.add_argument("file", help="a downloaded record, or - for standard input")
    command.set_defaults(run=_verify)

    command = commands.add_parser("review", help="the decisions that mattered in a game's record")
    command.add_argument("file", help="a downloaded record, or - for standard input")
    command.add_argument("--seat", type=int, default=0, help="counted from 0; default: %(default)s")
    command.set_defaults(run=_review)

    tables = argparse.ArgumentParser(add_help=False)
    tables.add_argument("--rules", choices=PRESETS, nargs="+", default=list(PRESETS), metavar="R")
    tables.add_argument("--players", type=_count, nargs="+", default=[2, 4], help="default: 2 4")
    tables.add_argument("--seed", default="1", help="any text; the same seed gives the same games")

    about = "play reviewed moves out, to see what they really cost"
    command = commands.add_parser("playouts", help=about, parents=[tables])
    command.add_argument("--positions", type=_count, default=100, help="for each group of moves")
    command.add_argument("--deals", type=_count, default=30, help="for each position")
    command.add_argument("--group", choices=proof.GROUPS, action="append", help="default: all")
    command.set_defaults(run=_playouts)

    about = "review each house level's games, to compare their scores"
    command = commands.add_parser("scores", help=about, parents=[tables])
    command.add_argument("--games", type=_count, default=180, help="default: %(default)s")
    command.set_defaults(run=_scores)

    command = commands.add_parser("arena", help="seat one house player against a table of another")
    command.add_argument("a", choices=LEVELS, help="the level of the one")
    command.add_argument("b", choices=LEVELS, help="the level of the rest")
    command.add_argument("--rules", choices=PRESETS, default="naija-classic")
    command.add_argument("--players", type=_count, default=2, help="default: %(default)s")
    command.add_argument("--games", type=_count, default=2000, help="default: %(default)s")
    command.add_argument("--seed", default="1", help="any text; the same seed gives the same games")
    command.set_defaults(run=_arena)

    command = commands.add_parser("tune", help="make the master's weights again, and print them")
    command.add_argument("--style", choices=tuning.PRACTICE, action="append", help="default: all")
    command.add_argument("--batches", type=_count, help="default: as shipped, by style")
    command.add_argument(
        "--rounds", type=_count, default=1500, help="a batch; default: %(default)s"
    )
    command.add_argument("--seed", default="a", help="any text; arena games never share it")
    command.set_defaults(run=_tune)
    return parser


if __name__ == "__main__":
    sys.exit(main())
