"""Every reason given is true: each is checked by making the moves on the real, hidden position."""

from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tests.whot.test_properties import random_game, with_hidden_cards_swapped
from whot import WHOT, Effect, SeatView, house
from whot.moves import CALLS, CATCH, LAST_CARD, MARKET, PLAYS
from whot.review import hint
from whot.review.advice import advise
from whot.review.options import Options
from whot.review.reasons import reasons_against
from whot.review.wording import ENGLISH, KINDS, card_name, sentence

SEEDS = range(40)
NAMES = ["Ada", "Bros Emeka", "Chidi", "Dayo", "Efe", "Femi", "Gozie", "Hauwa"]
PICKS = {Effect.PICK_TWO: 2, Effect.PICK_THREE: 3}


def after(round, moves):
    seat = round.turn
    for move in moves:
        if round.exposed == seat and LAST_CARD in round.legal_moves(seat):
            round = round.play(seat, LAST_CARD)
        round = round.play(seat, move)
    return round


def follow(one, other):
    return one.shape == other.shape or one.number == other.number


def is_true(reason, round, moves):
    """Whether the reason holds of the player to move making these moves."""
    seat, rules, view = round.turn, round.rules, round.rules.pack(len(round.playing))
    unseen = list((Counter(view) - Counter(round.hands[seat] + round.pile)).elements())
    if reason.kind == "market-low":
        return reason.number == len(round.market) and reason.number <= 30
    if reason.kind in ("no-play", "no-defence"):
        playable = any(move.card for move in round.legal_moves(seat))
        return not playable and bool(round.pick) == (reason.kind == "no-defence")
    first, end = after(round, moves[:1]), after(round, moves)
    laid = tuple(move.card for move in moves if move.card)
    kept = list((Counter(round.hands[seat]) - Counter(laid)).elements())
    shape = end.need or end.call_card.shape
    match reason.kind:
        case "check-up" | "run-out":
            return end.result.winners == (seat,) and reason.cards == laid
        case "defends":
            return reason.number == round.pick and len(first.hands[seat]) < len(round.hands[seat])
        case "holds-back":
            event = first.recent[-1]
            hit = reason.seat in (*event.skipped, *dict(event.taken))
            hit |= bool(first.pick) and first.turn == reason.seat
            return hit and len(round.hands[reason.seat]) == reason.number <= 2
        case "count-near":
            shed = sum(card.points for card in laid)
            counted = (rules.empty_market, rules.ranking) == ("tender", "points")
            return counted and (reason.number, reason.among) == (shed, len(round.market))
        case "keeps-whot":
            return kept.count(WHOT) == reason.number > 0
        case "run" | "sheds":
            fewer = len(round.hands[seat]) - len(end.hands[seat])
            return reason.cards == laid and fewer == len(laid) > (reason.kind == "run")
        case "cannot-finish":
            return reason.cards == laid[:1] and rules.effect_of(laid[0]) in rules.no_finish_on
        case "none-since":
            own = [event for event in round.recent if event.seat == reason.seat]
            trips = [
                at
                for at, event in enumerate(own)
                if (event.move, event.owed, event.asked or event.facing.shape) == (MARKET, 0, shape)
            ]
            since = [event.move.card.shape for event in own[trips[-1] :] if event.move.card]
            return reason.shape == shape not in since and reason.seat in (end.turn, *drew(end))
        case "went-to-market":
            turns = [e for e in round.recent if e.seat == reason.seat and e.move.takes_turn]
            last = [event for event in turns if event.move.kind != "pass"][-1]
            went = last.move == MARKET and not last.owed
            on = last.asked or last.facing.shape
            return went and on == reason.shape == shape and reason.seat in (end.turn, *drew(end))
        case "keeps-pick":
            return reason.cards[0] in kept and rules.effect_of(reason.cards[0]) in PICKS
        case "gives-pick":
            return (first.turn, first.pick) == (reason.seat, reason.number)
        case "keeps-run":
            one, other = reason.cards
            hands = round._hands_with(seat, (one, other, WHOT))
            alone = type(round)(
                rules=rules,
                hands=hands,
                market=view,
                pile=(one,),
                playing=round.playing,
                scores=round.scores,
                turn=seat,
            )
            return {one, other} <= set(kept) and after(alone, PLAYS[one] + PLAYS[other])
        case "own-shape":
            return reason.shape == shape and reason.number == [c.shape for c in kept].count(shape)
        case "hard-to-follow":
            fits = [
                card
                for card in unseen
                if card == WHOT
                or (card.shape == shape if end.need else follow(card, end.call_card))
            ]
            named = f"play on {shape}" if end.need else f"{card_name(end.call_card)} on top"
            counts = (reason.number, reason.among) == (len(fits), len(unseen))
            return counts and not end.pick and named in sentence(reason, NAMES)
        case "points":
            return rules.counts_points and reason.number == sum(card.points for card in laid)
        case "keeps-pair":
            return set(reason.cards) <= set(kept) and follow(*reason.cards)
        case "reach":
            shaped = [card for card in unseen if card != WHOT]
            fits = [c for c in shaped if any(held == WHOT or follow(held, c) for held in kept)]
            return (reason.number, reason.among) == (len(fits), len(shaped))
    return reason.kind == "close"


def drew(round):
    """Who is next, if the turn has stayed for a card just drawn."""
    return round.others(round.turn)[:1] if round.drawn else ()


@cache
def given(seed):
    """Each reason for the master's move in one random game, against every other move."""
    found = []
    for game in random_game(seed)[0][:120:2]:
        view = game.view(game.turn)
        if view.legal_moves and len(view.hand) <= 10:
            options = Options(view)
            plan = options.by_move[options.best].plan.moves
            reasons = {one for move in options.by_move for one in reasons_against(options, move)}
            found += [(reason, game.round, plan) for reason in sorted(reasons, key=str)]
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_every_reason_is_true_of_its_position(seed):
    for reason, round, plan in given(seed):
        assert is_true(reason, round, plan), (reason, round, plan)
        assert "None" not in sentence(reason, NAMES)


def test_the_random_games_bring_up_every_reason_for_a_turn_move():
    seen = {reason.kind for seed in SEEDS for reason, _, _ in given(seed)}
    assert seen == set(KINDS) - {"call", "last-card", "catch"}


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_advice_is_the_masters_move_and_knows_nothing_hidden(seed):
    rng = Random(seed)
    for game in random_game(seed)[0][:90:3]:
        for seat in () if game.round.result else game.round.playing:
            advice = advise(game.view(seat))
            assert (advice and advice.moves[0]) == house.choose(game.view(seat), "master")
            if advice and not game.round.drawn:
                assert advise(with_hidden_cards_swapped(game, seat, rng).view(seat)) == advice
            for call, card in pairwise(advice.moves if advice else ()):
                assert call in CALLS
                assert game.play(seat, call).play(seat, card).round.exposed is None


def said(round, seat=0, worded=str):
    return hint(SeatView.of(round, seat), NAMES, ENGLISH._replace(term=worded))


def test_a_hint_names_the_move_the_card_and_the_reason(position):
    round = position("star-7 whot cross-3 circle-10", "circle-1 circle-3 circle-4", pile="star-4")
    assert tuple(map(str, said(round))) == (
        "The master would play star 7. This keeps your Whot for last.",
        "star-7",
        "star-7",
    )
    assert said(round, 1) == ("Wait for your turn", None, None)


def test_a_hint_remembers_a_trip_to_market_and_leaves_names_alone(position):
    hands = "circle-7 star-3 square-3 cross-7", "triangle-10 triangle-11 triangle-12"
    round = position(*hands, pile="circle-3", turn=1, moves=["1 market"])
    text = said(round, worded=lambda text: text.replace("circle", "ball").replace("Emeka", "")).text
    assert text == "The master would play ball 7. Bros Emeka has just gone to market on balls."


def test_a_hint_gives_the_call_and_lifts_the_card_that_follows_it(position):
    found = said(position("star-7 cross-3", "circle-1 circle-3 circle-4", pile="star-4"))
    assert found.text.startswith("The master would call Last card, then play star 7. ")
    assert str(found.card) == "star-7"


def test_a_hint_says_why_to_call_late_or_to_catch(position):
    round = position("star-7 cross-3", "circle-1 circle-3", pile="star-4", moves=["0 star-7"])
    assert said(round).text.endswith(
        "Last card. Without the call, you can be caught and given 2 cards."
    )
    assert said(round, 1) == ("The master would catch. Ada has not made the call.", CATCH, None)
