"""A round that is stopped, and counted as it stands."""

import json
from dataclasses import replace

import pytest

from whot import Game, IllegalMoveError, MalformedError, Record, RecordError, house
from whot.cards import points

SECRET = "counted"


def counted_every(turns, rules="elimination"):
    game, moves, counts = Game.deal(rules, 4, secret=SECRET), [], []
    while not game.over:
        if game.round.result:
            game = game.next_round()
        elif game.turn_moves == turns:
            counts.append(len(moves))
            game = game.count()
        else:
            moves.append((game.turn, house.choose(game.view(game.turn))))
            game = game.play(*moves[-1])
    return game, Record.of(game, players="ABCD", secret=SECRET, moves=moves, counts=counts)


def test_the_lowest_hand_takes_it():
    game, _ = counted_every(6, "tender")
    held = [points(hand) for hand in game.round.hands]
    assert (game.round.result.end, game.winners) == ("time", (held.index(min(held)),))


def test_a_round_is_counted_once():
    with pytest.raises(IllegalMoveError, match="round is over"):
        Game.deal("elimination", 4, secret=SECRET).count().count()
    with pytest.raises(IllegalMoveError, match="game is over"):
        counted_every(6)[0].count()


@pytest.mark.parametrize("turns", [0, 6])
def test_its_record_replays(turns):
    game, record = counted_every(turns)
    assert len(record.counts) >= 3
    assert Record.from_bytes(record.to_json().encode()).verify() == game


def test_a_count_cannot_be_dropped_or_added():
    _, record = counted_every(6)
    with pytest.raises(RecordError, match="stop before the game is over"):
        replace(record, counts=record.counts[:-1]).verify()
    with pytest.raises(RecordError, match=r"Count \d is not legal"):
        replace(record, counts=(*record.counts, len(record.moves))).verify()


@pytest.mark.parametrize("counts", [[7, 6], [10_000], [-1], "6", None])
def test_counts_that_cannot_be_are_refused(counts):
    written = json.loads(counted_every(6)[1].to_json()) | {"counts": counts}
    with pytest.raises(MalformedError, match="counts"):
        Record.from_bytes(json.dumps(written).encode())
