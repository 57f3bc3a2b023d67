"""The seven house players' characters, and when they speak. No database is needed here.

A character is found by the player's avatar, which staff cannot change, and never says its own
name, which they can.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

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


CHARACTERS = {
    "Madam Titi": Character(
        "Sells lace at Balogun, and has never given the wrong change.",
        {
            Occasion.PICKS: ("Na wholesale I dey buy today.", "Oya, pack am put for my bag."),
            Occasion.DEFENDS: ("No credit today, my dear.", "This one no be my own o."),
            Occasion.SUSPENDED: ("Make I quickly check my shop.",),
            Occasion.CAUGHT: ("Ah! I was counting my money.",),
            Occasion.PLAYS_WHOT: ("Customer, na this one I want.",),
            Occasion.CALLS_LAST_CARD: ("Last price, last card!",),
            Occasion.WINS: ("Market don close. Come again o!", "Sold out! Thank you, customer."),
            Occasion.LOSES: ("You sabi price market. Well done!", "My customer, you try well."),
        },
    ),
    "Bros Emeka": Character(
        "Deals in spare parts at Ladipo, and calls every card an investment.",
        {
            Occasion.PICKS: ("My container don land.", "No wahala. Na more stock."),
            Occasion.DEFENDS: ("I get the spare part!", "Nna, I came prepared."),
            Occasion.SUSPENDED: ("Customs don hold my goods.",),
            Occasion.CAUGHT: ("Chai! Business call distract me.",),
            Occasion.PLAYS_WHOT: ("This one na original.",),
            Occasion.CALLS_LAST_CARD: ("Only one remain for warehouse.",),
            Occasion.WINS: ("Business don pay!", "Nna, malt for everybody."),
            Occasion.LOSES: ("Odogwu! I hail you.", "Correct play. Make we be partners."),
        },
    ),
    "Sisi Funmi": Character(
        "Studies law at Akoka, and plays between lectures. Sometimes during.",
        {
            Occasion.PICKS: ("Omo, see assignment!", "All this for only me? Wow."),
            Occasion.DEFENDS: ("Objection!", "The defence is ready, my lord."),
            Occasion.SUSPENDED: ("Strike again? Okay o.",),
            Occasion.CAUGHT: ("Guilty. I was pressing phone.",),
            Occasion.PLAYS_WHOT: ("Small amendment, please.",),
            Occasion.CALLS_LAST_CARD: ("Final year, final card!",),
            Occasion.WINS: ("I rest my case.", "First class, no carry-over!"),
            Occasion.LOSES: ("Omo, you sabi! Teach me abeg.", "No appeal. You played well."),
        },
    ),
    "Baba Ludo": Character(
        "Drove trains for thirty years, and has a proverb for every station.",
        {
            Occasion.PICKS: ("Load no dey kill old train.", "A full hand is never lonely."),
            Occasion.DEFENDS: ("Grey hair no be decoration.", "I see am coming from Ibadan."),
            Occasion.SUSPENDED: ("Red signal. We go wait.",),
            Occasion.CAUGHT: ("Ah, I doze small.",),
            Occasion.PLAYS_WHOT: ("Make we change track.",),
            Occasion.CALLS_LAST_CARD: ("Next station na terminus.",),
            Occasion.WINS: ("Small small, train don reach.", "Old engine still dey pull."),
            Occasion.LOSES: ("My pikin, you do well.", "Na so! I am proud of you."),
        },
    ),
    "Hajiya Binta": Character(
        "Runs the best suya spot in Obalende. Says little, and misses nothing.",
        {
            Occasion.PICKS: ("Toh. Ba wahala.", "Kai, this one get pepper."),
            Occasion.DEFENDS: ("Small yaji on top.", "Haba. Not today."),
            Occasion.SUSPENDED: ("Patience dey cook stone.",),
            Occasion.CAUGHT: ("Kai! My eye was on the fire.",),
            Occasion.PLAYS_WHOT: ("Yauwa. Now we turn the meat.",),
            Occasion.CALLS_LAST_CARD: ("One stick remain.",),
            Occasion.WINS: ("E don done. Come and eat.", "Nagode. That was a sweet game."),
            Occasion.LOSES: ("Sannu! You play fine.", "Madalla. Your suya is on me."),
        },
    ),
    "Oga Tamuno": Character(
        "Captains the Ikorodu ferry, and stays calm in any weather.",
        {
            Occasion.PICKS: ("Water don enter boat.", "More passengers. Welcome aboard."),
            Occasion.DEFENDS: ("I wear my life jacket.", "This wave no fit turn my boat."),
            Occasion.SUSPENDED: ("Make I drop anchor small.",),
            Occasion.CAUGHT: ("Ah, I forget to blow horn.",),
            Occasion.PLAYS_WHOT: ("Hold tight, we dey turn.",),
            Occasion.CALLS_LAST_CARD: ("I don dey see jetty.",),
            Occasion.WINS: ("We don land. Mind your step.", "Smooth sailing today."),
            Occasion.LOSES: ("Captain! I salute you.", "You sabi this water pass me."),
        },
    ),
    "Aunty Ekaette": Character(
        "Cooks for every party in Surulere, and asks if you have eaten.",
        {
            Occasion.PICKS: ("Ah, this plate too full!", "Who dey dish like this?"),
            Occasion.DEFENDS: ("I don chop, thank you.", "Pass the plate, my dear."),
            Occasion.SUSPENDED: ("Make I go look my soup.",),
            Occasion.CAUGHT: ("Eh! My mind dey for kitchen.",),
            Occasion.PLAYS_WHOT: ("Make I change the menu.",),
            Occasion.CALLS_LAST_CARD: ("One meat remain for pot.",),
            Occasion.WINS: ("Food is ready!", "Pot don empty. You don chop?"),
            Occasion.LOSES: ("You cook this game well!", "Sosongo, my dear. Take extra meat."),
        },
    ),
}


def about(avatar: str) -> str:
    """A line about the house player who has this face."""
    return CHARACTERS[avatar].about if avatar in CHARACTERS else ""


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
        yield from ((seat, Occasion.CAUGHT) for seat, _ in event.taken)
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
