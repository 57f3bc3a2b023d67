"""Every rule setting, declared once. Checks, stored rules, forms and the rule book follow from it.

Records list the settings in this order, so a new one goes last.
"""

from dataclasses import dataclass
from typing import Any, Literal

from whot.cards import Effect
from whot.declaration import (
    OTHERWISE,
    CardNumber,
    Choice,
    Effects,
    Group,
    Input,
    Number,
    Row,
    Switch,
    declare,
)

NOT_PLAYED = "Not played."


def _special_card(default: int, label: str, help: str, text: str) -> Any:
    book = {None: Row(label, NOT_PLAYED, notable=False), OTHERWISE: Row(label, text)}
    form = Input(Group.SPECIAL_CARDS, label, help)
    return declare(default, CardNumber(), since=1, form=form, book=book)


def _if_on(title: str, text: str) -> dict[bool, Row]:
    return {True: Row(title, text), False: Row(title, NOT_PLAYED, notable=False)}


@dataclass(frozen=True, kw_only=True)
class Settings:
    max_players: int = declare(
        8,
        Number(2, 8),
        since=1,
        form=Input(Group.PLAYERS, "Most players", "The biggest table that may use these rules."),
        book={OTHERWISE: Row("Players", "Up to {max_players}.", notable=False)},
    )
    hand_size: int = declare(
        6,
        Number(3, 12),
        since=1,
        form=Input(Group.DEAL, "Cards each", "Fewer cards make a quicker game."),
        book={OTHERWISE: Row("The deal", "{hand_size} cards each.")},
    )
    whot_cards: int = declare(
        5,
        Number(0, 5),
        since=1,
        form=Input(Group.DEAL, "Whots in a pack", "A Whot lets its player ask for a shape."),
        book={
            0: Row("Whot", "The pack has no Whot cards."),
            OTHERWISE: Row("Whot", "Play it and ask for a shape. A pack has {whot_cards}."),
        },
    )
    two_packs_from: int | None = declare(
        7,
        Number(2, 8, none="Never"),
        since=1,
        form=Input(Group.DEAL, "Two packs", "A second pack keeps the market going at a big table."),
        book={
            None: Row("Packs", "Always one.", notable=False),
            2: Row("Packs", "Always two."),
            OTHERWISE: Row("Packs", "Two, with {two_packs_from} or more players."),
        },
    )
    hold_on: int | None = _special_card(
        1, "Hold on", "You go again.", "Play {cards} and you go again."
    )
    pick_two: int | None = _special_card(
        2,
        "Pick two",
        "The next player picks two.",
        "Play {cards} and the next player picks two cards.",
    )
    pick_three: int | None = _special_card(
        5,
        "Pick three",
        "The next player picks three.",
        "Play {cards} and the next player picks three cards.",
    )
    suspension: int | None = _special_card(
        8,
        "Suspension",
        "The next player misses a turn.",
        "Play {cards} and the next player misses a turn.",
    )
    general_market: int | None = _special_card(
        14,
        "General market",
        "Everyone else takes a card, and you go again.",
        "Play {cards} and everyone else takes a card, then you go again.",
    )
    defence: Literal["grow", "pass", "none"] = declare(
        "grow",
        Choice(
            ("grow", "The pick moves on and grows"),
            ("pass", "The pick moves on, the same size"),
            ("none", "No defence: you must pick"),
        ),
        since=1,
        form=Input(Group.MARKET, "Defending a pick", "A defence is a card of the same number."),
        book={
            "grow": Row(
                "Defence",
                "Answer a pick with the same number. It moves to the next player, and grows.",
            ),
            "pass": Row(
                "Defence",
                "Answer a pick with the same number. It moves to the next player, no bigger.",
            ),
            "none": Row("Defence", "A pick cannot be answered with the same number."),
        },
        applies=lambda rules: rules.has_picks,
    )
    whot_blocks_pick: bool = declare(
        False,
        Switch(),
        since=1,
        form=Input(Group.MARKET, "A Whot cancels a pick", "Play it, and nobody picks."),
        book={
            True: Row("Whot on a pick", "It cancels the pick."),
            False: Row("Whot on a pick", "It is no defence."),
        },
        applies=lambda rules: rules.has_picks and rules.whot_cards,
    )
    star_suspends_two: bool = declare(
        False,
        Switch(),
        since=1,
        form=Input(
            Group.SPECIAL_CARDS, "A star suspends two", "When the Suspension card is a star."
        ),
        book={
            True: Row("Star suspension", "Star {suspension} suspends two players."),
            False: Row("Star suspension", "Like any other.", notable=False),
        },
        book_key=lambda rules: rules.has_double_suspension,
        applies=lambda rules: rules.suspension,
    )
    no_finish_on: tuple[Effect, ...] = declare(
        (),
        Effects(),
        since=1,
        form=Input(
            Group.LAST_CARD, "No checking up on", "A ticked card cannot be the last that you play."
        ),
        book={
            True: Row("Check up", "You may finish on any card."),
            False: Row("Check up", "You cannot finish on {cards}."),
        },
        book_key=lambda rules: all(map(rules.can_finish_on, rules.pack(2))),
    )
    play_from_market: bool = declare(
        False,
        Switch(),
        since=1,
        form=Input(
            Group.MARKET, "Play from the market", "If the card you take fits, play it at once."
        ),
        book={
            True: Row("Market", "Take one card. If it fits, you may play it at once."),
            False: Row("Market", "Take one card, and your turn is over."),
        },
    )
    last_card: Literal["off", "optional", "enforced"] = declare(
        "enforced",
        Choice(
            ("off", "Nobody calls"),
            ("optional", "Call if you like"),
            ("enforced", "Call, or be caught"),
        ),
        since=1,
        form=Input(
            Group.LAST_CARD, "Calling Last card", "The warning you give as you go down to one card."
        ),
        book={
            "off": Row("Last card", "There is no call."),
            "optional": Row(
                "Last card", "Call it as you go down to one card. Nobody is caught for forgetting."
            ),
            "enforced": Row(
                "Last card",
                "Call it as you go down to one card. "
                "If you forget and are caught, you pick {last_card_penalty}.",
            ),
        },
    )
    last_card_penalty: int = declare(
        2,
        Number(1, 5),
        since=1,
        form=Input(Group.LAST_CARD, "Penalty", "Cards to pick when you are caught."),
        book={},  # The row for `last_card` gives it.
    )
    empty_market: Literal["reshuffle", "tender"] = declare(
        "reshuffle",
        Choice(
            ("reshuffle", "Shuffle the pile into a new market"),
            ("tender", "Tender: stop, and the best hand wins"),
        ),
        since=1,
        form=Input(Group.MARKET, "When the market runs out"),
        book={
            "reshuffle": Row(
                "Empty market",
                "The pile is shuffled into a new one. If no card is left, the best hand wins.",
            ),
            "tender": Row(
                "Empty market", "The round ends as its last card is taken, and the best hand wins."
            ),
        },
    )
    ranking: Literal["points", "cards"] = declare(
        "points",
        Choice(("points", "The lowest points"), ("cards", "The fewest cards")),
        since=1,
        form=Input(
            Group.WINNING, "The best hand has", "It sets the places, and wins if the cards run out."
        ),
        book={
            "points": Row("Best hand", "Lowest points, then fewest cards."),
            "cards": Row("Best hand", "Fewest cards, then lowest points."),
        },
    )
    match: Literal["single", "knockout", "elimination"] = declare(
        "single",
        Choice(
            ("single", "One round"),
            ("knockout", "Knockout: leftover points add up until you are out"),
            ("elimination", "Elimination: the worst hand goes out each round"),
        ),
        since=1,
        form=Input(Group.WINNING, "The game is"),
        book={
            "single": Row("One round", "The first to check up wins the game."),
            "knockout": Row(
                "Knockout",
                "Cards left in your hand add to your score, and {knockout_at} puts you out. "
                "The last player in wins.",
            ),
            "elimination": Row(
                "Elimination", "The worst hand goes out each round. The last player in wins."
            ),
        },
    )
    knockout_at: int = declare(
        100,
        Number(20, 500),
        since=1,
        form=Input(Group.WINNING, "Knockout score", "In a knockout, this score puts you out."),
        book={},  # The row for `match` gives it.
    )
    turn_seconds: int | None = declare(
        45,
        Number(5, 300, none="Off"),
        since=1,
        form=Input(
            Group.CLOCK, "Seconds a turn", "Empty for no clock. Public tables always have one."
        ),
        book={
            None: Row("Clock", "None."),
            OTHERWISE: Row("Clock", "{turn_seconds} seconds a turn."),
        },
    )
    double_decking: bool = declare(
        False,
        Switch(),
        since=2,
        form=Input(
            Group.LOCAL, "Double decking", "Play several plain cards of one number in a turn."
        ),
        book=_if_on(
            "Double decking",
            "After a plain card, you may play more of the same number before your turn ends.",
        ),
    )
    any_card_after_hold_on: bool = declare(
        False,
        Switch(),
        since=2,
        form=Input(Group.LOCAL, "Any card after Hold on", "It need not match the Hold on."),
        book=_if_on("After Hold on", "Your next card may be any card."),
        applies=lambda rules: rules.hold_on,
    )
    semi_last_card: bool = declare(
        False,
        Switch(),
        since=2,
        form=Input(Group.LOCAL, "Semi last card", "A call as you go down to two cards, too."),
        book={
            False: Row("Semi last card", NOT_PLAYED, notable=False),
            "optional": Row("Semi last card", "Call it as you go down to two cards."),
            "enforced": Row(
                "Semi last card",
                "Call it as you go down to two cards. Forgetting costs the same as for Last card.",
            ),
        },
        book_key=lambda rules: rules.semi_last_card and rules.last_card,
        applies=lambda rules: rules.last_card != "off",
    )
