"""What a stop's third star asks for, judged from the moves of a game that was won."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from whot import WHOT, Game, Move, Shape
from whot.moves import CATCH, MARKET, Event

Events = Sequence[Event]


class Feat(NamedTuple):
    text: StrOrPromise
    done: Callable[[Events], bool]
    """Given the climber's own moves, in order."""


def events_of(dealt: Game, moves: Iterable[tuple[int, Move]], seat: int) -> Iterator[Event]:
    """What each of one seat's moves did, through every round of a game."""
    game = dealt
    for mover, move in moves:
        game = (game.next_round() if game.round.result else game).play(mover, move)
        if mover == seat:
            yield game.round.recent[-1]


def _ends_on_whot(own: Events) -> bool:
    return bool(own) and own[-1].move.card == WHOT


def _stars_played(own: Events) -> int:
    return sum(event.move.card.shape is Shape.STAR for event in own if event.move.card)


NO_PICK = Feat(
    gettext_lazy("Win without taking a pick"),
    lambda own: not any(event.owed and event.move == MARKET for event in own),
)
DEFEND = Feat(
    gettext_lazy("Defend against a pick, and win"),
    lambda own: any(event.owed and event.move.card for event in own),
)
CATCH_ONE = Feat(
    gettext_lazy("Catch a missed Last card, and win"),
    lambda own: any(event.move == CATCH for event in own),
)
DECK = Feat(
    gettext_lazy("Deck a card, and win"),
    lambda own: any(event.decking and event.move.card for event in own),
)
FEW_TRIPS = Feat(
    gettext_lazy("Win with at most 3 trips to market"),
    lambda own: sum(event.move == MARKET for event in own) <= 3,
)
NO_WHOT = Feat(
    gettext_lazy("Win without playing a Whot"),
    lambda own: all(event.move.card != WHOT for event in own),
)
ENDS_ON_WHOT = Feat(gettext_lazy("Win with a Whot as your last card"), _ends_on_whot)
THREE_STARS = Feat(gettext_lazy("Play 3 star cards, and win"), lambda own: _stars_played(own) >= 3)
