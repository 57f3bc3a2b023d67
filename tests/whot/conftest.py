import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest

from whot import Game, Record, Rules, house
from whot.house.arena import next_move
from whot.referee import read_position

ROOT = Path(__file__).parents[2]
MARKET = "square-13 square-11 square-10 square-7 cross-13 cross-11 cross-10 triangle-13"


@pytest.fixture(scope="session")
def position():
    """A round from readable text: hands, then the pile, the market and any other position key."""

    def build(*hands, pile, market=MARKET, rules=None, moves=(), **rest):
        cards = {"hands": [hand.split() for hand in hands], "pile": pile.split()}
        given = cards | {"market": market.split()} | rest
        round = read_position(Rules.from_dict(rules or {}), given)
        for move in moves:
            seat, move = move.split()
            round = round.play(int(seat), move)
        return round

    return build


@pytest.fixture(scope="session")
def played():
    """The record of a game between easy players, abandoned if it lasts more than `limit` moves."""

    def play(rules="naija-classic", players=("Adé", "Ngozi"), secret="ab" * 32, limit=10**6):
        cuts, moves = ["c0ffee", "7"], []
        table = [partial(house.choose, level="easy", rng=Random(secret))] * len(players)
        game = Game.deal(rules, len(players), secret=secret, cuts=cuts)
        while not game.over and len(moves) < limit:
            if game.round.result:
                game = game.next_round()
            moves.append(next_move(game, table))
            game = game.play(*moves[-1])
        told = {"players": players, "secret": secret, "cuts": cuts, "moves": moves}
        return Record.of(game, **told, stopped="abandoned")

    return play


@pytest.fixture(scope="session")
def command():
    """Run `python -m whot` with no site packages, which also shows that it needs none."""

    def run(*args, stdin=b""):
        line = [sys.executable, "-S", "-X", "utf8", "-m", "whot", *map(str, args)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=ROOT)
        assert b"Traceback" not in done.stderr
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture(scope="session")
def answers(command):
    def ask(*args, stdin=b""):
        status, out, _ = command("referee", *args, stdin=stdin)
        return status, [json.loads(line) for line in out.splitlines()]

    return ask
