"""`python -m whot`: the engine's commands."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from whot import record, referee
from whot.errors import WhotError
from whot.review import report, summary
from whot.tools import commands as tools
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
        # The pipe was closed. Without this, Python fails again when it flushes at exit.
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
    print(f"Score: {score}. {summary.score_basis(made)}".rstrip())
    print(summary.verdict(made))
    for at, round_number, choice in made.moments:
        print(f"\nMove {at + 1}, in round {round_number}")
        for line in (
            *_position(choice.view, names),
            summary.mistake(choice),
            f"{summary.answer(choice)} {summary.why(choice, names)}",
            summary.cost(choice),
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


def _verified(file: str) -> record.Record | None:
    """The record in the file, or None after printing why it does not verify."""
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

    tools.add_commands(commands)
    return parser


if __name__ == "__main__":
    sys.exit(main())
