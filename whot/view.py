"""What one seat can see. Pages and house players get this and nothing else."""

from __future__ import annotations

from typing import NamedTuple

from whot import legality
from whot.cards import Card, Shape, by_shape
from whot.moves import Event, Move
from whot.round import Hands, Round
from whot.rules import Rules
from whot.scoring import Result


class SeatView(NamedTuple):
    """Built by listing what is visible, never by deleting secrets from the full position."""

    # The same for everyone.
    rules: Rules
    playing: tuple[int, ...]
    counts: tuple[int, ...]
    pile: tuple[Card, ...]
    market_size: int
    turn: int
    need: Shape | None
    pick: int
    wanted: tuple[str, ...]
    """What would follow the call card, in words."""
    called: frozenset[int]
    exposed: int | None
    missed: Move | None
    """The call that the exposed player did not make."""
    semi_called: frozenset[int]
    decking: bool
    free: bool
    scores: tuple[int, ...]
    recent: tuple[Event, ...]
    result: Result | None
    shown_hands: Hands
    """Every hand, laid face up for the count. Empty until the round is over."""

    # This seat's own. A watcher has no seat and sees none of it.
    seat: int | None = None
    hand: tuple[Card, ...] = ()
    drawn: Card | None = None
    legal_moves: tuple[Move, ...] = ()

    @staticmethod
    def of(round: Round, seat: int | None) -> SeatView:
        watched = SeatView(
            rules=round.rules,
            playing=round.playing,
            counts=tuple(map(len, round.hands)),
            pile=round.pile,
            market_size=len(round.market),
            turn=round.turn,
            need=round.need,
            pick=round.pick,
            wanted=legality.wanted(round),
            called=round.called,
            exposed=round.exposed,
            missed=round.missed,
            semi_called=round.semi_called,
            decking=round.decking,
            free=round.free,
            scores=round.result.scores if round.result else round.scores,
            recent=round.recent,
            result=round.result,
            shown_hands=tuple(map(by_shape, round.hands)) if round.result else (),
        )
        return watched if seat is None else seated(watched, round, seat)

    @property
    def call_card(self) -> Card:
        return self.pile[-1]

    @property
    def others(self) -> tuple[int, ...]:
        """The players other than the one whose turn it is, in the order they would follow."""
        place = self.playing.index(self.turn)
        return self.playing[place + 1 :] + self.playing[:place]


_PUBLIC = SeatView._fields.index("seat")


def seated(watched: SeatView, round: Round, seat: int) -> SeatView:
    """What a watcher sees of this round, with one seat's own part added."""
    if not 0 <= seat < len(round.hands):
        raise IndexError(f"This table has no seat {seat}")
    drawn = round.drawn if seat == round.turn else None
    own = seat, by_shape(round.hands[seat]), drawn, legality.legal_moves(round, seat)
    return SeatView._make(watched[:_PUBLIC] + own)
