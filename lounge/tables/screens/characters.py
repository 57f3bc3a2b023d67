"""The seven house players' characters, and when they speak. No database is needed here.

A character is found by the player's avatar, which staff cannot change, and never says its own
name, which they can.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from whot import WHOT, Effect, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, Event
from whot.shuffle import SeededRandom

# Nobody speaks within this many turn moves of a remark, except as a round ends.
QUIET_MOVES = 12
# One occasion in this many is remarked on.
ONE_IN = 3


class Occasion(Enum):
    PICKS = auto()
    DEFENDS = auto()
    SUSPENDED = auto()
    CAUGHT = auto()
    PLAYS_WHOT = auto()
    CALLS_LAST_CARD = auto()
    WINS = auto()
    LOSES = auto()


class Character(NamedTuple):
    about: str
    says: Mapping[Occasion, tuple[str, ...]]


class Remark(NamedTuple):
    seat: int
    text: str
    """Not yet translated, since one remark serves the whole table."""


CHARACTERS = {
    "Madam Titi": Character(
        _("Sells lace at Balogun, and has never given the wrong change."),
        {
            Occasion.PICKS: (_("Na wholesale I dey buy today."), _("Oya, pack am put for my bag.")),
            Occasion.DEFENDS: (_("No credit today, my dear."), _("This one no be my own o.")),
            Occasion.SUSPENDED: (_("Make I quickly check my shop."),),
            Occasion.CAUGHT: (_("Ah! I was counting my money."),),
            Occasion.PLAYS_WHOT: (_("Customer, na this one I want."),),
            Occasion.CALLS_LAST_CARD: (_("Last price, last card!"),),
            Occasion.WINS: (
                _("Market don close. Come again o!"),
                _("Sold out! Thank you, customer."),
            ),
            Occasion.LOSES: (
                _("You sabi price market. Well done!"),
                _("My customer, you try well."),
            ),
        },
    ),
    "Bros Emeka": Character(
        _("Deals in spare parts at Ladipo, and calls every card an investment."),
        {
            Occasion.PICKS: (_("My container don land."), _("No wahala. Na more stock.")),
            Occasion.DEFENDS: (_("I get the spare part!"), _("Nna, I came prepared.")),
            Occasion.SUSPENDED: (_("Customs don hold my goods."),),
            Occasion.CAUGHT: (_("Chai! Business call distract me."),),
            Occasion.PLAYS_WHOT: (_("This one na original."),),
            Occasion.CALLS_LAST_CARD: (_("Only one remain for warehouse."),),
            Occasion.WINS: (_("Business don pay!"), _("Nna, malt for everybody.")),
            Occasion.LOSES: (_("Odogwu! I hail you."), _("Correct play. Make we be partners.")),
        },
    ),
    "Sisi Funmi": Character(
        _("Studies law at Akoka, and plays between lectures. Sometimes during."),
        {
            Occasion.PICKS: (_("Omo, see assignment!"), _("All this for only me? Wow.")),
            Occasion.DEFENDS: (_("Objection!"), _("The defence is ready, my lord.")),
            Occasion.SUSPENDED: (_("Strike again? Okay o."),),
            Occasion.CAUGHT: (_("Guilty. I was pressing phone."),),
            Occasion.PLAYS_WHOT: (_("Small amendment, please."),),
            Occasion.CALLS_LAST_CARD: (_("Final year, final card!"),),
            Occasion.WINS: (_("I rest my case."), _("First class, no carry-over!")),
            Occasion.LOSES: (_("Omo, you sabi! Teach me abeg."), _("No appeal. You played well.")),
        },
    ),
    "Baba Ludo": Character(
        _("Drove trains for thirty years, and has a proverb for every station."),
        {
            Occasion.PICKS: (_("Load no dey kill old train."), _("A full hand is never lonely.")),
            Occasion.DEFENDS: (_("Grey hair no be decoration."), _("I see am coming from Ibadan.")),
            Occasion.SUSPENDED: (_("Red signal. We go wait."),),
            Occasion.CAUGHT: (_("Ah, I doze small."),),
            Occasion.PLAYS_WHOT: (_("Make we change track."),),
            Occasion.CALLS_LAST_CARD: (_("Next station na terminus."),),
            Occasion.WINS: (_("Small small, train don reach."), _("Old engine still dey pull.")),
            Occasion.LOSES: (_("My pikin, you do well."), _("Na so! I am proud of you.")),
        },
    ),
    "Hajiya Binta": Character(
        _("Runs the best suya spot in Obalende. Says little, and misses nothing."),
        {
            Occasion.PICKS: (_("Toh. Ba wahala."), _("Kai, this one get pepper.")),
            Occasion.DEFENDS: (_("Small yaji on top."), _("Haba. Not today.")),
            Occasion.SUSPENDED: (_("Patience dey cook stone."),),
            Occasion.CAUGHT: (_("Kai! My eye was on the fire."),),
            Occasion.PLAYS_WHOT: (_("Yauwa. Now we turn the meat."),),
            Occasion.CALLS_LAST_CARD: (_("One stick remain."),),
            Occasion.WINS: (_("E don done. Come and eat."), _("Nagode. That was a sweet game.")),
            Occasion.LOSES: (_("Sannu! You play fine."), _("Madalla. Your suya is on me.")),
        },
    ),
    "Oga Tamuno": Character(
        _("Captains the Ikorodu ferry, and stays calm in any weather."),
        {
            Occasion.PICKS: (_("Water don enter boat."), _("More passengers. Welcome aboard.")),
            Occasion.DEFENDS: (_("I wear my life jacket."), _("This wave no fit turn my boat.")),
            Occasion.SUSPENDED: (_("Make I drop anchor small."),),
            Occasion.CAUGHT: (_("Ah, I forget to blow horn."),),
            Occasion.PLAYS_WHOT: (_("Hold tight, we dey turn."),),
            Occasion.CALLS_LAST_CARD: (_("I don dey see jetty."),),
            Occasion.WINS: (_("We don land. Mind your step."), _("Smooth sailing today.")),
            Occasion.LOSES: (_("Captain! I salute you."), _("You sabi this water pass me.")),
        },
    ),
    "Aunty Ekaette": Character(
        _("Cooks for every party in Surulere, and asks if you have eaten."),
        {
            Occasion.PICKS: (_("Ah, this plate too full!"), _("Who dey dish like this?")),
            Occasion.DEFENDS: (_("I don chop, thank you."), _("Pass the plate, my dear.")),
            Occasion.SUSPENDED: (_("Make I go look my soup."),),
            Occasion.CAUGHT: (_("Eh! My mind dey for kitchen."),),
            Occasion.PLAYS_WHOT: (_("Make I change the menu."),),
            Occasion.CALLS_LAST_CARD: (_("One meat remain for pot."),),
            Occasion.WINS: (_("Food is ready!"), _("Pot don empty. You don chop?")),
            Occasion.LOSES: (
                _("You cook this game well!"),
                _("Sosongo, my dear. Take extra meat."),
            ),
        },
    ),
}


def about(avatar: str) -> str:
    """A line about the house player who has this face."""
    return gettext(CHARACTERS[avatar].about) if avatar in CHARACTERS else ""


def remark(view: SeatView, avatars: Sequence[str], key: str, step: int) -> Remark | None:
    """What a house player says of the latest move, which is usually nothing.

    `avatars` has each house seat's avatar, and "" for a person's. The same game `key` and `step`
    give the same answer in every process. It reads only what a watcher sees.
    """
    if not view.recent:
        return None
    if view.result:
        winners = view.result.winners
        speakers = [(seat, Occasion.WINS) for seat in winners if avatars[seat] in CHARACTERS]
        speakers = speakers or [(seat, Occasion.LOSES) for seat in view.playing]
        return _pick(speakers, avatars, SeededRandom(key, f"remark-{step}"))
    latest = _wanted(view.recent[-1], avatars, key, step)
    earlier = step
    for later, event in zip(view.recent[::-1], view.recent[-2::-1], strict=False):
        earlier -= later.move.takes_turn
        if latest is None or step - earlier >= QUIET_MOVES:
            break
        if _wanted(event, avatars, key, earlier):
            return None
    return latest


def _wanted(event: Event, avatars: Sequence[str], key: str, step: int) -> Remark | None:
    if not (speakers := list(_occasions(event))):
        return None
    rng = SeededRandom(key, f"remark-{step}-{event.move}")
    return None if rng.below(ONE_IN) else _pick(speakers, avatars, rng)


def _occasions(event: Event) -> Iterator[tuple[int, Occasion]]:
    move = event.move
    if event.owed and move.takes_turn:
        yield event.seat, Occasion.PICKS if move == MARKET else Occasion.DEFENDS
    elif move.card == WHOT:
        yield event.seat, Occasion.PLAYS_WHOT
    elif move == LAST_CARD:
        yield event.seat, Occasion.CALLS_LAST_CARD
    elif move == CATCH:
        yield from ((seat, Occasion.CAUGHT) for seat, _count in event.taken)
    elif event.effect is Effect.SUSPENSION:
        yield from ((seat, Occasion.SUSPENDED) for seat in event.skipped)


def _pick(
    speakers: Sequence[tuple[int, Occasion]], avatars: Sequence[str], rng: SeededRandom
) -> Remark | None:
    remarks = [
        Remark(seat, text)
        for seat, occasion in speakers
        if avatars[seat] in CHARACTERS
        for text in CHARACTERS[avatars[seat]].says[occasion]
    ]
    return remarks[rng.below(len(remarks))] if remarks else None
