from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.whot.test_properties import with_hidden_cards_swapped
from whot import Game, SeatView, house
from whot.__main__ import main
from whot.house import arena, entrants, master
from whot.moves import MARKET, Move
from whot.rules import PRESETS
from whot.tools import ceiling, search
from whot.tools.playouts import play_out

TENDER = {"preset": "tender", "last_card": "off"}


def endgame(secret):
    """A game of Tender near the count, with a choice to make."""
    game = Game.deal("tender", 4, secret=secret)
    while not game.over:
        view = game.view(game.turn)
        if view.market_size < 6 and sum(bool(move.card) for move in view.legal_moves) > 1:
            return game
        game = game.play(*arena.next_move(game, [house.choose] * 4))
    return endgame(secret + "+")


@pytest.mark.parametrize("secret", "abc")
def test_the_search_plays_out_the_same_deals_whatever_is_hidden(monkeypatch, secret):
    game = endgame(secret)
    other = with_hidden_cards_swapped(game, game.turn, Random(secret))
    assert other.round.hands != game.round.hands

    def searched(game):
        tried = []

        def noting(round, move, rng, **levels):
            tried.append((round.hands, round.market, move))
            return play_out(round, move, rng, **levels)

        monkeypatch.setattr(search, "play_out", noting)
        return search.best_move(game.view(game.turn), "easy", deals=4), tried

    monkeypatch.setattr(search, "TRUST", 0)
    move, tried = searched(game)
    assert move in game.legal_moves(game.turn)
    assert tried
    assert searched(other) == (move, tried)


@pytest.fixture
def misjudged(position, monkeypatch):
    """A master that loves the market, where the last card is a Whot that loses the count."""
    hand, unseen = ["circle-2", "cross-3"], ["whot", "whot"]
    pile = Counter(map(str, PRESETS["tender"].pack(2))) - Counter(hand + unseen)
    laid = " ".join(sorted(pile.elements(), key=lambda card: card == "circle-7"))
    view = SeatView.of(position(" ".join(hand), "whot", pile=laid, market="whot", rules=TENDER), 0)
    monkeypatch.setattr(master, "tuned_weights", lambda *_: {"duel-tender": {"market": 1}})
    return view


def test_the_search_overrules_a_master_that_is_wrong(misjudged):
    assert master.best_move(misjudged) == MARKET
    assert str(search.best_move(misjudged, "normal")) == "circle-2"


def test_the_search_checks_up_without_a_playout(position, monkeypatch):
    monkeypatch.delattr(search, "play_out")
    round = position("circle-1 circle-3", "star-3 star-4", pile="circle-7", rules=TENDER)
    assert str(search.against_normal(SeatView.of(round, 0))) == "circle-1"


@pytest.mark.parametrize("level", house.LEVELS)
def test_the_arena_finds_a_search_for_each_level_that_makes_its_calls(position, level):
    player = entrants.find(f"whot.tools.search:against_{level}", Random())
    round = position("circle-1 circle-3", "star-3 star-4", pile="circle-7")
    assert str(player(SeatView.of(round, 0))) == "last-card"


def test_a_gain_is_counted_from_the_masters_move(misjudged):
    assert ceiling.gain(misjudged, Move.parse("circle-2"), "normal", "seed") == 1
    assert ceiling.gain(misjudged, MARKET, "normal", "seed") == 0


def test_a_search_that_plays_nothing_out_gains_nothing(monkeypatch, capsys):
    monkeypatch.setattr(search, "best_move", partial(search.best_move, deals=0))
    assert main(["ceiling", "normal", "--rounds=3"]) == 0
    assert "gains 0.0 ± 0.0 points on the master.\nIt differs on 0 of " in capsys.readouterr().out


def test_a_rounds_gains_are_added_up():
    rounds = [ceiling.Measured(1, [0.03, 0.01], 5, 2), ceiling.Measured(0, [], 3, 2)]
    assert ceiling.summary(rounds) == (
        "The search wins 50.0% ± 50.0, and gains 2.0 ± 2.0 points on the master.\n"
        "It differs on 2 of 8 moves, and takes 0.50 s a move."
    )
