"""A rules question, written as JSON, and the engine's answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any, TextIO
from unicodedata import normalize

from whot import legality, reading
from whot.cards import WHOT, Card, Shape
from whot.errors import MalformedError, WhotError
from whot.game import Game
from whot.round import Round
from whot.rules import PICKS, Rules

LONGEST_LINE = 1_000_000

_OPTIONAL = ("turn", "need", "pick", "drawn", "called", "exposed", "scores")
_LOCAL = ("decking", "free", "semi_called")


def answers(questions: TextIO) -> Iterator[dict[str, Any]]:
    """An answer for each line that is not blank. A line past the limit is never held whole."""
    while line := questions.readline(LONGEST_LINE + 1):
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            yield {"error": f"This line is too long (over {LONGEST_LINE:,} characters)"}
            while line and not line.endswith("\n"):
                line = questions.readline(LONGEST_LINE)
        elif line.replace("\ufeff", "").strip():
            yield answer(line.rstrip())


def answer(line: str) -> dict[str, Any]:
    """The answer to one question, or `{"error": …}` if it cannot be read."""
    try:
        question = reading.mapping("A question", reading.parse_json(line))
        round = _start(question)
        moves = reading.listed("moves", question.get("moves", []))
    except WhotError as error:
        return {"error": str(error)}
    refused = None
    for index, move in enumerate(moves):
        try:
            round = round.play(*reading.seat_move(move))
        except WhotError as error:
            refused = {"index": index, "reason": str(error)}
            break
    return {
        "position": write_position(round),
        "legal": [f"{seat} {move}" for seat in round.playing for move in round.legal_moves(seat)],
        "refused": refused,
        "result": round.result and asdict(round.result),
    }


def _start(question: dict[str, Any]) -> Round:
    rules = Rules.from_dict(reading.mapping("rules", question.get("rules", {})))
    if ("position" in question) == ("deal" in question):
        raise MalformedError("A question needs a 'position' or a 'deal', and not both")
    if "position" in question:
        return read_position(rules, question["position"])
    deal = reading.keyed("deal", question["deal"], ("players", "seed"))
    seed = reading.text("seed", deal["seed"])
    if "\N{REPLACEMENT CHARACTER}" in seed:
        raise MalformedError("The seed has bytes that are not text: save the file as UTF-8")
    # An accent can be typed as one character or as two, and both should deal the same cards.
    return Game.deal(rules, deal["players"], secret=normalize("NFC", seed)).round


def read_position(rules: Rules, value: object) -> Round:
    given = reading.keyed("position", value, ("hands", "pile", "market"), _OPTIONAL + _LOCAL)
    hands = tuple(reading.cards("a hand", hand) for hand in reading.listed("hands", given["hands"]))
    players = len(hands)
    rules.check_players(players)
    need, drawn, exposed = given.get("need"), given.get("drawn"), given.get("exposed")
    if need not in (None, *Shape):
        raise reading.wrong("need", f"one of {', '.join(Shape)}", need)
    round = Round(
        rules=rules,
        hands=hands,
        pile=reading.cards("pile", given["pile"]),
        market=reading.cards("market", given["market"]),
        playing=tuple(range(players)),
        scores=reading.wholes("scores", given.get("scores", [0] * players)),
        turn=reading.whole("turn", given.get("turn", 0), players),
        need=None if need is None else Shape(need),
        pick=reading.whole("pick", given.get("pick", 0)),
        drawn=None if drawn is None else Card.parse(drawn),
        called=frozenset(reading.wholes("called", given.get("called", []), players)),
        semi_called=frozenset(reading.wholes("semi_called", given.get("semi_called", []), players)),
        decking=_switch(given, "decking"),
        free=_switch(given, "free"),
        exposed=None if exposed is None else reading.whole("exposed", exposed, players),
    )
    if reason := _contradiction(round):
        raise MalformedError(reason)
    return round


def _switch(given: Mapping[str, Any], key: str) -> bool:
    if not isinstance(value := given.get(key, False), bool):
        raise reading.wrong(key, "true or false", value)
    return value


def _contradiction(round: Round) -> str | None:
    """Why play cannot go on from this position, if it cannot."""
    rules = round.rules
    if not round.pile:
        return "The pile needs a call card"
    if not all(round.hands):
        return "Every player needs a card: an empty hand has already ended the round"
    if len(round.scores) != len(round.hands):
        return "There must be one score for each hand"
    if round.call_card == WHOT and not round.need:
        return "A Whot on top of the pile must come with a 'need'"
    if round.call_card != WHOT and round.need:
        return f"A shape is needed only on a Whot, not on {round.call_card}"
    if round.pick and rules.effect_of(round.call_card) not in PICKS:
        return f"No pick can be owed on {round.call_card} under these rules"
    if round.drawn:
        if round.pick or not rules.play_from_market:
            return "A card is 'drawn' only under play_from_market, and never with a pick owed"
        if round.drawn not in round.hands[round.turn]:
            return "The drawn card must be in the hand of the seat to move"
        if not legality.follows(replace(round, drawn=None), round.drawn):
            return "The drawn card does not follow the call card, so the turn would have ended"
    if round.drawn and (round.decking or round.free):
        return "A card cannot be 'drawn' while 'decking' or 'free'"
    if round.decking and not rules.decks(round.call_card, round.hands[round.turn]):
        return (
            "'decking' needs double_decking, a plain call card, and another of its number in hand"
        )
    if round.free and not rules.frees(round.call_card):
        return "'free' needs any_card_after_hold_on, and a Hold on as the call card"
    if round.semi_called and not rules.has_semi_call:
        return "Nobody calls Semi last card under these rules"
    if round.exposed is not None:
        if rules.last_card != "enforced":
            return "Nobody is exposed unless last_card is enforced"
        owes_semi = rules.semi_last_card and round.exposed not in round.semi_called
        held = len(round.hands[round.exposed])
        if round.exposed in round.called or not (held == 1 or (held == 2 and owes_semi)):
            return "Only a player with one card and no call can be exposed" + (
                ", or with two and no semi call" if rules.semi_last_card else ""
            )
    return None


def write_position(round: Round) -> dict[str, Any]:
    rules = round.rules
    return {
        "hands": [list(map(str, hand)) for hand in round.hands],
        "pile": list(map(str, round.pile)),
        "market": list(map(str, round.market)),
        "turn": round.turn,
        "need": round.need and str(round.need),
        "pick": round.pick,
        "drawn": round.drawn and str(round.drawn),
        "called": sorted(round.called),
        "exposed": round.exposed,
        "scores": list(round.scores),
        **({"decking": round.decking} if rules.double_decking else {}),
        **({"free": round.free} if rules.any_card_after_hold_on else {}),
        **({"semi_called": sorted(round.semi_called)} if rules.semi_last_card else {}),
    }
