"""A finished game, written down so that anyone can deal and play it again."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Literal, NamedTuple, get_args

from whot import reading, shuffle
from whot.cards import Card, by_shape
from whot.errors import MalformedError, RecordError, WhotError
from whot.game import Game
from whot.moves import Move
from whot.rules import SETTINGS, Rules

FORMAT = "whot-record"
# A game is written in the lowest version that holds its settings and, if it has any, its `counts`.
COUNTS_SINCE = 3
VERSIONS = range(1, max(COUNTS_SINCE, *(setting.since for setting in SETTINGS.values())) + 1)
LARGEST = 8 * 2**20

Stop = Literal["abandoned", "closed"]
Ending = Literal["won", "stalled", "abandoned", "closed"]

_KEYS = (
    *("format", "version", "shuffle", "rules", "players", "secret", "secret_hash", "cuts"),
    *("deal", "moves", "result", "checksum"),
)


class Deal(NamedTuple):
    """The first deal, for a player to compare with what they remember."""

    starter: int
    call_card: Card
    hands: tuple[tuple[Card, ...], ...]

    @staticmethod
    def of(game: Game) -> Deal:
        return Deal(game.turn, game.round.call_card, tuple(map(by_shape, game.round.hands)))


class Outcome(NamedTuple):
    end: Ending
    winners: tuple[int, ...]
    rounds: int
    """How many were dealt."""
    cards: tuple[int, ...]
    """How many each seat held at the end."""
    scores: tuple[int, ...]

    @staticmethod
    def of(game: Game, stopped: Ending | None) -> Outcome:
        end: Ending
        if game.over:
            end = "stalled" if game.stalled else "won"
        elif stopped == "abandoned" or stopped == "closed":
            end = stopped
        else:
            raise RecordError("The moves stop before the game is over")
        view = game.view()
        return Outcome(end, game.winners, game.round_number, view.counts, view.scores)


@dataclass(frozen=True, kw_only=True)
class Record:
    rules: Rules
    players: tuple[str, ...]
    secret: str = field(repr=False)
    secret_hash: str
    cuts: tuple[str, ...]
    deal: Deal = field(repr=False)
    moves: tuple[tuple[int, Move], ...] = field(repr=False)
    """(seat, move) for the whole game. A match's later deals are implied."""
    result: Outcome
    counts: tuple[int, ...] = ()
    """How many moves had been made each time that a round was counted as it stood."""
    version: int = 1
    shuffle: int = shuffle.VERSION
    intact: bool = field(default=True, repr=False)
    """Whether the file that this was read from still matched its checksum."""

    @staticmethod
    def of(
        game: Game,
        *,
        players: Sequence[str],
        secret: str,
        cuts: Sequence[str] = (),
        moves: Iterable[tuple[int, Move | str]],
        stopped: Stop | None = None,
        shuffle_version: int = 1,
        counts: Sequence[int] = (),
    ) -> Record:
        """The record of a game as it ended. `stopped` says why, if it was not played out."""
        dealt = Game.deal(
            game.rules, len(players), secret=secret, cuts=cuts, shuffle_version=shuffle_version
        )
        return Record(
            version=max(game.rules.record_version, COUNTS_SINCE if counts else 1),
            shuffle=shuffle_version,
            rules=game.rules,
            players=tuple(players),
            secret=secret,
            secret_hash=shuffle.commitment(secret),
            cuts=tuple(cuts),
            deal=Deal.of(dealt),
            moves=tuple((seat, Move.parse(move)) for seat, move in moves),
            counts=tuple(counts),
            result=Outcome.of(game, stopped),
        )

    @staticmethod
    def from_bytes(data: bytes) -> Record:
        """Read a record in UTF-8, UTF-16 or UTF-32. `verify` checks what it claims."""
        if len(data) > LARGEST:
            raise MalformedError(f"This is too big to be a record (over {LARGEST >> 20} MB)")
        return _read(reading.parse_json(data))

    def to_json(self) -> str:
        starter, call_card, hands = self.deal
        fields = {
            "format": FORMAT,
            "version": self.version,
            "shuffle": self.shuffle,
            "rules": self.rules.to_stored(),
            "players": self.players,
            "secret": self.secret,
            "secret_hash": self.secret_hash,
            "cuts": self.cuts,
            "deal": {
                "starter": starter,
                "call_card": str(call_card),
                "hands": [list(map(str, hand)) for hand in hands],
            },
            "moves": [f"{seat} {move}" for seat, move in self.moves],
            **({"counts": self.counts} if self.version >= COUNTS_SINCE else {}),
            "result": self.result._asdict(),
        }
        fields["checksum"] = _checksum(fields)
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def replay(self) -> Iterator[Game]:
        """The game after each deal, move and count. After a deal, `round.recent` is empty."""
        game = Game.deal(
            self.rules,
            len(self.players),
            secret=self.secret,
            cuts=self.cuts,
            shuffle_version=self.shuffle,
        )
        yield game
        for number, made in self._steps():
            if game.round.result and not game.over:
                yield (game := game.next_round())
            try:
                game = game.play(*made) if made else game.count()
            except WhotError as error:
                what = f"Move {number} ({made[0]} {made[1]})" if made else f"Count {number}"
                raise RecordError(f"{what} is not legal: {error}") from None
            yield game
        # A match can be abandoned after a deal and before anyone plays to it.
        if game.round.result and not game.over and game.round_number < self.result.rounds:
            yield game.next_round()

    def _steps(self) -> Iterator[tuple[int, tuple[int, Move] | None]]:
        """The moves and, as None, the counts, each with its number among its own kind."""
        made = 0
        for number, after in enumerate(self.counts, 1):
            yield from enumerate(self.moves[made:after], made + 1)
            yield number, None
            made = after
        yield from enumerate(self.moves[made:], made + 1)

    def verify(self) -> Game:
        """The game as it ended, or a RecordError that names the first thing that is wrong."""
        if shuffle.commitment(self.secret) != self.secret_hash:
            raise RecordError("The secret does not match the hash that was shown before the deal")
        games = self.replay()
        game = next(games)
        _compare("deal", self.deal, Deal.of(game), "the secret, the cuts and the rules")
        for game in games:  # noqa: B007
            pass
        _compare("result", self.result, Outcome.of(game, self.result.end), "the moves")
        if not self.intact:
            raise RecordError("The game replays, but its checksum shows that the file was changed")
        return game


def _compare(name: str, claimed: Deal | Outcome, found: Deal | Outcome, source: str) -> None:
    for key, theirs, ours in zip(claimed._fields, claimed, found, strict=True):
        if theirs != ours:
            raise RecordError(
                f"The {name} is wrong: {source} give {key} {_shown(ours)}, "
                f"but the record says {_shown(theirs):.500}"
            )


def _shown(value: object) -> str:
    return f"[{', '.join(map(_shown, value))}]" if type(value) is tuple else str(value)


def _checksum(fields: dict[str, Any]) -> str:
    rest = {key: value for key, value in fields.items() if key != "checksum"}
    return sha256(json.dumps(rest, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _read(value: object) -> Record:
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise MalformedError("This is not the record of a Whot game")
    for key, known in (("version", VERSIONS), ("shuffle", (shuffle.VERSION,))):
        if (found := reading.whole(key, value.get(key))) not in known:
            knows = f"{known[0]} to {known[-1]}" if len(known) > 1 else known[0]
            raise MalformedError(f"This record has {key} {found}, and this program knows {knows}")
    keys = (*_KEYS, "counts") if value["version"] >= COUNTS_SINCE else _KEYS
    given = reading.keyed("The record", value, keys)
    deal = reading.keyed("deal", given["deal"], Deal._fields)
    result = reading.keyed("result", given["result"], Outcome._fields)
    if result["end"] not in get_args(Ending):
        raise reading.wrong("end", f"one of {', '.join(get_args(Ending))}", result["end"])
    rules = Rules.from_stored(reading.mapping("rules", given["rules"]))
    players = _texts("players", given["players"])
    rules.check_players(len(players))
    moves = tuple(_moves(reading.listed("moves", given["moves"])))
    counts = reading.wholes("counts", given.get("counts", []), len(moves) + 1)
    if list(counts) != sorted(counts):
        raise reading.wrong("counts", "in the order that they were made", given["counts"])
    return Record(
        version=given["version"],
        shuffle=given["shuffle"],
        rules=rules,
        players=players,
        secret=reading.text("secret", given["secret"]),
        secret_hash=reading.text("secret_hash", given["secret_hash"]),
        cuts=_texts("cuts", given["cuts"]),
        deal=Deal(
            reading.whole("starter", deal["starter"]),
            Card.parse(deal["call_card"]),
            tuple(reading.cards("a hand", hand) for hand in reading.listed("hands", deal["hands"])),
        ),
        moves=moves,
        counts=counts,
        result=Outcome(
            result["end"],
            reading.wholes("winners", result["winners"]),
            reading.whole("rounds", result["rounds"]),
            reading.wholes("cards", result["cards"]),
            reading.wholes("scores", result["scores"]),
        ),
        intact=given["checksum"] == _checksum(given),
    )


def _texts(name: str, value: object) -> tuple[str, ...]:
    return tuple(reading.text(f"each of {name}", item) for item in reading.listed(name, value))


def _moves(written: list[object]) -> Iterator[tuple[int, Move]]:
    for number, move in enumerate(written, 1):
        try:
            yield reading.seat_move(move)
        except MalformedError as error:
            raise MalformedError(f"Move {number} cannot be read: {error}") from None
