"""A whole game: one round, or a match of many."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from whot import shuffle
from whot.errors import IllegalMoveError, MalformedError
from whot.messages import message
from whot.moves import Move
from whot.round import Round
from whot.rules import Rules
from whot.scoring import rank
from whot.shuffle import SeededRandom, seed_from
from whot.values import changed
from whot.view import SeatView

# Players who co-operate can keep a round going for ever.
LONGEST_ROUND = 5000


@dataclass(frozen=True, kw_only=True)
class Game:
    round: Round
    seed: str = field(repr=False)
    starter: int
    round_number: int = 1
    turn_moves: int = 0
    """How many turn moves have been made in this round."""
    gone: tuple[tuple[int, ...], ...] = ()
    """The seats put out by each earlier round that put anyone out."""

    @staticmethod
    def deal(
        rules: Rules | str = "naija-classic",
        players: int = 4,
        *,
        secret: str | None = None,
        cuts: Sequence[str] = (),
        shuffle_version: int = shuffle.VERSION,
    ) -> Game:
        """Deal the first round. The same secret and cuts always give the same game."""
        rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
        rules.check_players(players)
        if shuffle_version != shuffle.VERSION:
            raise MalformedError(f"This program does not know shuffle {shuffle_version}")
        seed = seed_from(secrets.token_hex(32) if secret is None else secret, cuts)
        starter = SeededRandom(seed, "starter").below(players)
        seats = tuple(range(players))
        round = Round.deal(rules, f"{seed}/round-1", seats, starter, (0,) * players)
        return Game(round=round, seed=seed, starter=starter)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def turn(self) -> int:
        return self.round.turn

    @property
    def still_in(self) -> tuple[int, ...]:
        if result := self.round.result:
            return tuple(seat for seat in self.round.playing if seat not in result.out)
        return self.round.playing

    @property
    def stalled(self) -> bool:
        """Whether the round ran so long that the game stopped with no winner."""
        return self.turn_moves >= LONGEST_ROUND and not self.round.result

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won the whole game. Empty until someone has."""
        if not self.round.result:
            return ()
        if self.rules.match == "single":
            return self.round.result.winners
        return self.still_in if len(self.still_in) == 1 else ()

    @property
    def over(self) -> bool:
        return bool(self.winners) if self.round.result else self.stalled

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1, with ties sharing one. Empty until someone has won."""
        if not self.winners or not (result := self.round.result):
            return ()
        if self.rules.match == "single":
            keys = [rank(self.rules, hand) for hand in self.round.hands]
        else:
            order = (*self.gone, result.out, self.winners)
            lasted = {seat: rounds for rounds, seats in enumerate(order) for seat in seats}
            keys = [(-lasted[seat], score) for seat, score in enumerate(result.scores)]
        return tuple(1 + sum(other < key for other in keys) for key in keys)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return () if self.stalled else self.round.legal_moves(seat)

    def view(self, seat: int | None = None) -> SeatView:
        """What this seat sees; with no seat, what a watcher sees."""
        view = SeatView.of(self.round, seat)
        return view._replace(legal_moves=()) if self.stalled else view

    def play(self, seat: int, move: Move | str) -> Game:
        """The game after this move, or MalformedError or IllegalMoveError."""
        move = Move.parse(move)
        if self.over:
            raise IllegalMoveError(message("game-over"))
        round = self.round.play(seat, move)
        return changed(self, round=round, turn_moves=self.turn_moves + move.takes_turn)

    def count(self) -> Game:
        """Stop the round and count the hands as they stand, as when the market runs out."""
        if self.over:
            raise IllegalMoveError(message("game-over"))
        return changed(self, round=self.round.count())

    def next_round(self) -> Game:
        """Deal a match's next round."""
        if self.over:
            raise IllegalMoveError(message("game-over"))
        if not (result := self.round.result):
            raise IllegalMoveError(message("round-not-over"))
        playing, number = self.still_in, self.round_number + 1
        starter = next((seat for seat in playing if seat > self.starter), playing[0])
        seed = f"{self.seed}/round-{number}"
        return Game(
            round=Round.deal(self.rules, seed, playing, starter, result.scores),
            seed=self.seed,
            starter=starter,
            round_number=number,
            gone=(*self.gone, result.out) if result.out else self.gone,
        )
