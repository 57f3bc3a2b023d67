"""What the how-to-play page teaches. Every example is played out by the engine."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lounge.rulesets import refusals, rulebook
from lounge.rulesets.fields import GROUPS
from lounge.rulesets.shapes import worded
from whot import WHOT, Card, Effect, IllegalMoveError, Rules, Shape
from whot.cards import SHAPE_CARDS, points
from whot.declaration import Group, Row, Switch
from whot.legality import matches
from whot.moves import PLAYS
from whot.round import Round
from whot.rules import NUMBERED_EFFECTS, PICKS, SETTINGS


class Answer(NamedTuple):
    card: Card
    playable: bool
    why: str


class Puzzle(NamedTuple):
    story: str
    call_card: Card
    call: str
    """What was called out as it was played."""
    answers: list[Answer]


class Special(NamedTuple):
    cards: list[Card]
    row: Row


class Count(NamedTuple):
    cards: list[Card]
    total: int


def puzzles(rules: Rules) -> list[Puzzle]:
    """Hands to try: an ordinary turn and, where the rules have them, a Whot and a pick."""
    plain = [card for card in SHAPE_CARDS if not rules.effect_of(card)]
    # Circles have every number, and triangles too, so there is always a match by number.
    call_card = next(card for card in reversed(plain) if card.shape is Shape.CIRCLE)
    hand = _hand(rules, call_card)
    found = [_puzzle(rules, _("It is your turn. Which cards can you play?"), call_card, hand)]
    if rules.whot_cards:
        story = _("Somebody played a Whot and asked for a square. Now what?")
        found.append(_puzzle(rules, story, WHOT, hand, need=Shape.SQUARE))
    if pick := next((card for card in SHAPE_CARDS if rules.effect_of(card) in PICKS), None):
        owed = PICKS[rules.effect_of(pick)]
        story = _("You have been told to pick %(count)s. Can any card save you?") % {"count": owed}
        found.append(_puzzle(rules, story, pick, _hand(rules, pick), pick=owed))
    return found


def specials(rules: Rules) -> list[Special]:
    says = rulebook.describe(rules)
    found = [
        Special(_cards_with(rules, effect), says[effect])
        for effect in NUMBERED_EFFECTS
        if effect in says
    ]
    if rules.whot_cards:
        found.append(Special([WHOT], says["whot_cards"]))
    return found


def local_rules(rules: Rules) -> list[tuple[Special, bool]]:
    """Each local rule, with any cards that illustrate it, and whether these rules play it."""
    plain = [card for card in SHAPE_CARDS if not rules.effect_of(card)]
    first = plain[0]
    pictures = {
        "double_decking": [first, next(card for card in plain[1:] if card.number == first.number)],
        "semi_last_card": [first, plain[-1]],
    }
    if hold_ons := _cards_with(rules, Effect.HOLD_ON):
        unlike = next(card for card in reversed(plain) if not matches(card, hold_ons[0]))
        pictures["any_card_after_hold_on"] = [hold_ons[0], unlike]
    switches = [name for name in GROUPS[Group.LOCAL] if isinstance(SETTINGS[name].kind, Switch)]
    return [
        (Special(pictures.get(name, []), row), getattr(rules, name))
        for name in switches
        if (row := rulebook.row_for(name, rules.but(**{name: True})))
    ]


def pack(rules: Rules) -> dict[str, list[Card]]:
    rows = {shape.value: [card for card in SHAPE_CARDS if card.shape is shape] for shape in Shape}
    return rows | ({"Whot": [WHOT] * rules.whot_cards} if rules.whot_cards else {})


def count(rules: Rules) -> Count:
    cards = [Card(Shape.CROSS, 3), Card(Shape.STAR, 7), *_whot(rules)]
    return Count(cards, points(cards))


def tips(rules: Rules) -> list[Row]:
    again = rules.hold_on or rules.general_market
    offered = [
        (
            True,
            _("Steer to your long shape"),
            _("Match by number to move play to the shape that you hold most of."),
        ),
        (
            True,
            _("Watch who goes to market"),
            _("They probably have none of that shape. Keep it on top and they draw again."),
        ),
        (
            rules.whot_cards,
            _("Save a Whot"),
            _("It gets you out of trouble late in a round, when one turn decides everything."),
        ),
        (
            _has_defence(rules),
            _("Keep a defence"),
            _(
                "A pick card in your hand is a shield. "
                "Attack with it only when somebody is nearly out."
            ),
        ),
        (
            again,
            _("Plan a run"),
            _("Before a card that lets you go again, be sure that you have one to follow it."),
        ),
        (
            rules.counts_points,
            _("Drop the heavy cards"),
            _("When somebody is close to checking up, get rid of high numbers and big stars."),
        ),
        (
            not rules.counts_points,
            _("Keep your hand small"),
            _("Places go by how many cards you hold, so go to market only when you must."),
        ),
        (
            rules.no_finish_on,
            _("Mind your last card"),
            _("Play the cards that you cannot finish on while you still have others."),
        ),
        (
            rules.last_card == "enforced",
            _("Call first, then play"),
            _(
                "With two cards on your turn, tap Last card before you play "
                "and nobody can catch you."
            ),
        ),
    ]
    return [Row(title, text) for applies, title, text in offered if applies]


def words(rules: Rules) -> list[Row]:
    offered = [
        (True, _("Call card"), _("The card on top of the pile, which you must follow.")),
        (
            rules.last_card == "enforced",
            pgettext("a word of the game", "Catch"),
            _("Point out a player who did not call Last card."),
        ),
        (True, "Check up", _("Play your last card, and win the round.")),
        (
            rules.double_decking,
            pgettext("a word of the game", "Deck"),
            _("Follow a plain card with another of its number."),
        ),
        (
            _has_defence(rules),
            pgettext("a word of the game", "Defend"),
            _("Answer a pick instead of taking it."),
        ),
        (True, _("The house"), _("The lounge's computer players. They see only what you would.")),
        (
            rules.whot_cards,
            pgettext("a word of the game", "I need"),
            _("What you say with a Whot, as you name a shape."),
        ),
        (rules.last_card != "off", "Last card", _("The warning that you are down to one.")),
        (True, _("Market"), _("The face-down cards. To go to market is to take one.")),
        (
            rules.has_picks,
            pgettext("a word of the game", "Pick"),
            _("Cards that you are made to take from the market."),
        ),
        (rules.has_semi_call, "Semi last card", _("The warning that you are down to two.")),
        (
            True,
            pgettext("a word of the game", "Tender"),
            _("Everyone shows their hand when the cards run out. The best one wins."),
        ),
    ]
    return [Row(word, meaning) for applies, word, meaning in offered if applies]


def _has_defence(rules: Rules) -> bool:
    return rules.has_picks and rules.defence != "none"


def _cards_with(rules: Rules, effect: Effect) -> list[Card]:
    return [card for card in SHAPE_CARDS if rules.effect_of(card) is effect]


def _whot(rules: Rules) -> list[Card]:
    return [WHOT] if rules.whot_cards else []


def _hand(rules: Rules, call_card: Card) -> list[Card]:
    """A match by shape, a match by number and two that match neither way."""
    others = [card for card in SHAPE_CARDS if card.number != call_card.number]
    others.sort(key=lambda card: bool(rules.effect_of(card)))
    circle, cross, square = (
        [card for card in others if card.shape is shape][place]
        for place, shape in enumerate((Shape.CIRCLE, Shape.CROSS, Shape.SQUARE))
    )
    return [circle, cross, Card(Shape.TRIANGLE, call_card.number), square, *_whot(rules)]


def _puzzle(
    rules: Rules,
    story: str,
    call_card: Card,
    hand: list[Card],
    need: Shape | None = None,
    pick: int = 0,
) -> Puzzle:
    round = Round(
        rules=rules,
        hands=(tuple(hand), tuple(hand)),
        market=SHAPE_CARDS,
        pile=(call_card,),
        playing=(0, 1),
        scores=(0, 0),
        need=need,
        pick=pick,
    )
    if need:
        call = _("I need %(shape)s") % {"shape": worded(need)}
    else:
        call = _("Pick %(count)s") % {"count": pick} if pick else ""
    return Puzzle(story, call_card, call, [_answer(round, card) for card in hand])


def _answer(round: Round, card: Card) -> Answer:
    try:
        after = round.play(0, PLAYS[card][0])
    except IllegalMoveError as refusal:
        return Answer(card, False, f"{refusals.words(refusal)}.")
    if after.pick and round.pick:
        why = _("You defend, and the next player must pick %(count)s.") % {"count": after.pick}
    elif round.pick:
        why = _("It cancels the pick.")
    elif round.rules.effect_of(card) is Effect.WHOT:
        why = _("It is a Whot, so you ask for any shape you like.")
    elif card.number == round.call_card.number:
        why = _("It is %(card)s, like the call card.") % {"card": rulebook.a_number(card)}
    elif round.need:
        why = _("It is %(shape)s, as asked.") % {"shape": worded(f"a {card.shape}")}
    else:
        why = _("It is %(card)s, like the call card.") % {"card": worded(f"a {card.shape}")}
    return Answer(card, True, why)
