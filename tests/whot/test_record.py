import json
from dataclasses import replace
from pathlib import Path

import pytest

from whot import PRESETS, Game, MalformedError, Record, RecordError, WhotError, record

STORED = sorted(Path(__file__).with_name("records").glob("*.json"))


@pytest.fixture(scope="module")
def game(played):
    return played()


def verify(fields):
    return Record.from_bytes(json.dumps(fields).encode()).verify()


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_a_stored_game_still_verifies(file):
    """A failure here means a rule or the shuffle has changed under games already played."""
    stored = Record.from_bytes(file.read_bytes())
    assert stored.verify().winners == stored.result.winners != ()


def test_every_preset_has_a_stored_game():
    assert {Record.from_bytes(file.read_bytes()).rules for file in STORED} > set(PRESETS.values())


def test_a_record_reads_back_as_written(game):
    assert Record.from_bytes(game.to_json().encode("ascii")) == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_record_saved_again_by_an_editor(game, encoding):
    text = json.dumps(json.loads(game.to_json()), indent="\t", sort_keys=True, ensure_ascii=False)
    assert Record.from_bytes(text.replace("\n", "\r\n").encode(encoding)) == game


def test_a_replay_has_every_deal_and_every_move(played):
    match = played("knockout")
    games = list(match.replay())
    assert match.result.rounds == sum(not game.round.recent for game in games) > 1
    assert match.moves == tuple(game.round.recent[-1][:2] for game in games if game.round.recent)


@pytest.mark.parametrize("limit", [0, 5])
def test_an_abandoned_game_is_a_record_too(played, limit):
    stopped = json.loads(played(limit=limit).to_json())
    assert (stopped["result"]["end"], verify(stopped).winners) == ("abandoned", ())


@pytest.mark.parametrize("dealt_again", [False, True])
def test_a_match_closed_between_rounds(played, dealt_again):
    match = played("knockout")
    count, game = next(step for step in enumerate(match.replay()) if step[1].round.result)
    game = game.next_round() if dealt_again else game
    told = {"players": match.players, "secret": match.secret, "cuts": match.cuts}
    closed = Record.of(game, **told, moves=match.moves[:count], stopped="closed")
    assert verify(json.loads(closed.to_json())) == game


def test_a_stalled_game_is_a_record_too(played, monkeypatch):
    monkeypatch.setattr("whot.game.LONGEST_ROUND", 4)
    stalled = json.loads(played().to_json())
    assert (stalled["result"]["end"], verify(stalled).stalled) == ("stalled", True)


def test_a_game_in_play_has_no_record():
    with pytest.raises(RecordError, match="before the game is over"):
        Record.of(Game.deal(players=2, secret="a"), players=["A", "B"], secret="a", moves=[])


@pytest.mark.parametrize(
    ("key", "change", "message"),
    [
        ("secret", lambda secret: "cd" * 32, "secret does not match the hash"),
        ("cuts", lambda cuts: cuts[::-1], "The deal is wrong"),
        ("rules", lambda rules: rules | {"hand_size": 5}, "The deal is wrong"),
        ("moves", lambda moves: [*moves[:2], "0 pass", *moves[2:]], r"Move 3 \(0 pass\) is not"),
        ("moves", lambda moves: [*moves, "0 market"], "The game is over"),
        ("moves", lambda moves: moves[:-1], "stop before the game is over"),
        ("moves", lambda moves: ["0 oval-1"], "Move 1 cannot be read"),
        ("result", lambda result: result | {"winners": [0, 1]}, r"record says \[0, 1\]"),
        ("result", lambda result: result | {"end": "closed"}, "give end won"),
        ("players", lambda names: names[::-1], "checksum"),
        ("rules", lambda rules: rules | {"turn_seconds": 5}, "checksum"),
        ("version", lambda version: 4, "has version 4, and this program knows 1 to 3"),
        ("shuffle", lambda version: 2, "has shuffle 2"),
        ("format", lambda name: "pgn", "not the record of a Whot game"),
    ],
)
def test_an_altered_record_names_what_is_wrong(game, key, change, message):
    fields = json.loads(game.to_json())
    with pytest.raises(WhotError, match=message):
        verify(fields | {key: change(fields[key])})


@pytest.mark.parametrize("junk", [None, True, -1, 1.5, "\ud800", [None], [[{}]], {"a": 1}])
def test_junk_in_any_field_is_refused(game, junk):
    fields = json.loads(game.to_json())
    changes = [{key: junk} for key in fields]
    changes += [
        {part: fields[part] | {key: junk}} for part in ("deal", "result") for key in fields[part]
    ]
    for change in changes:
        with pytest.raises(WhotError):
            verify(fields | change)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_with_a_second_byte_order_mark(game, encoding):
    assert Record.from_bytes(f"\ufeff{game.to_json()}".encode(encoding)) == game
    with pytest.raises(MalformedError, match="empty"):
        Record.from_bytes("\ufeff\r\n".encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_off_anywhere_is_refused(game, encoding):
    data = game.to_json().strip().encode(encoding)
    for size in range(0, len(data), 7):
        with pytest.raises(MalformedError, match=r"cut off|empty"):
            Record.from_bytes(data[:size])


def test_verify_confirms_the_deal_and_the_winner(command, game):
    named = replace(game, players=("Adé\x1b[2J", "Adé\x1b[2J"))
    status, out, _ = command("verify", "-", stdin=named.to_json().encode())
    assert status == 0
    assert game.secret_hash in out
    assert out.endswith("the game was won by Adé\\x1b[2J.\n")


def test_verify_refuses_an_oversized_file(command, game):
    padded = game.to_json().encode().ljust(record.LARGEST + 1)
    assert command("verify", "-", stdin=padded) == (
        1,
        "",
        "Not verified. This is too big to be a record (over 8 MB)\n",
    )
