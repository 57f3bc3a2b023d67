"""Random games under random rules: what must hold at every move of every one."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from whot import Effect, Game, IllegalMoveError, Rules, RulesError, house
from whot.cards import CARD_NUMBERS
from whot.moves import ALL_MOVES, CALLS
from whot.rules import NUMBERED_EFFECTS, SETTINGS

SEEDS = range(80)
LONGEST = 250
NULLABLE = [name for name, setting in SETTINGS.items() if not setting.kind.fault(None)]


def random_rules(rng):
    while True:
        settings = {name: rng.choice(setting.kind.values) for name, setting in SETTINGS.items()}
        settings |= dict(zip(NUMBERED_EFFECTS, rng.sample(CARD_NUMBERS, 5), strict=True))
        settings |= {name: None for name in NULLABLE if rng.random() < 0.2}
        settings["no_finish_on"] = rng.sample(list(Effect), rng.randrange(4))
        settings["hand_size"] = rng.choice([3, 4, settings["hand_size"]])
        try:
            return Rules.from_dict(settings)
        except RulesError:
            continue


@cache
def random_game(seed):
    """Each position of one game, and the (seat, move) or new deal (None) that followed it."""
    rng = Random(seed)
    rules = random_rules(rng)
    # Half the tables are full, since the largest would otherwise be rare.
    players = rng.choice([rng.randint(2, rules.max_players), rules.max_players])
    games = [Game.deal(rules, players, secret=str(seed))]
    steps = []
    while not (game := games[-1]).over and len(steps) < LONGEST:
        moves = [(seat, move) for seat in game.round.playing for move in game.legal_moves(seat)]
        assert bool(moves) != bool(game.round.result)
        odds = [1 if move.kind == "market" else 20 for _, move in moves]
        steps.append(rng.choices(moves, odds)[0] if moves else None)
        games.append(game.play(*steps[-1]) if moves else game.next_round())
    return games, steps


def accepts(game, seat, move):
    try:
        game.play(seat, move)
    except IllegalMoveError:
        return False
    return True


def with_hidden_cards_swapped(game, seat, rng):
    round = game.round
    hidden = [card for other, hand in enumerate(round.hands) if other != seat for card in hand]
    hidden += round.market
    cards = iter(rng.sample(hidden, len(hidden)))
    hands = tuple(
        hand if other == seat else tuple(islice(cards, len(hand)))
        for other, hand in enumerate(round.hands)
    )
    drawn = hands[round.turn][-1] if round.drawn else None
    round = replace(round, hands=hands, market=tuple(cards), drawn=drawn, seed="another")
    return replace(game, round=round, seed="another")


def test_the_games_reach_every_corner():
    rounds = [game.round for seed in SEEDS for game in random_game(seed)[0]]
    events = [round.recent[-1] for round in rounds if round.recent]
    assert {event.move for event in events} == set(ALL_MOVES)
    assert {event.effect for event in events} == {None, *Effect}
    assert all(any(getattr(round, key) for round in rounds) for key in ("decking", "free"))
    assert {event.missed for event in events} == {None, *CALLS}
    assert any(event.reshuffled for event in events)
    assert {round.result.end for round in rounds if round.result} == {"check-up", "blocked"}
    assert {len(round.hands) for round in rounds} == set(range(2, 9))
    assert any(len(round.playing) < len(round.hands) for round in rounds)


@pytest.mark.parametrize("seed", SEEDS)
class TestARandomGame:
    def test_no_card_is_lost_or_doubled(self, seed):
        for game in random_game(seed)[0]:
            round = game.round
            cards = Counter(sum(round.hands, round.market + round.pile))
            assert cards == Counter(game.rules.pack(len(round.playing)))

    def test_the_legal_moves_are_exactly_the_accepted_ones(self, seed):
        for game in random_game(seed)[0][::3]:
            for seat in range(len(game.round.hands)):
                accepted = [move for move in ALL_MOVES if accepts(game, seat, move)]
                assert Counter(game.legal_moves(seat)) == Counter(accepted)

    def test_replaying_gives_the_same_game(self, seed):
        games, steps = random_game(seed)
        rules = Rules.from_dict(games[0].rules.to_dict())
        game = Game.deal(rules, len(games[0].round.hands), secret=str(seed))
        for step, expected in zip(steps, games[1:], strict=True):
            game = game.play(step[0], str(step[1])) if step else game.next_round()
            assert game == expected

    def test_a_view_does_not_change_when_the_hidden_cards_are_swapped(self, seed):
        rng = Random(seed)
        for game in random_game(seed)[0]:
            if not game.round.result:
                seat = rng.choice([None, *range(len(game.round.hands))])
                assert with_hidden_cards_swapped(game, seat, rng).view(seat) == game.view(seat)

    def test_every_house_player_finds_a_legal_move(self, seed):
        rng = Random(seed)
        for game in random_game(seed)[0][::2]:
            for seat in range(len(game.round.hands)):
                view = game.view(seat)
                may_wait = seat != game.turn or game.round.result
                for level in house.LEVELS:
                    move = house.choose(view, level, rng)
                    assert move in view.legal_moves or (move is None and may_wait)
