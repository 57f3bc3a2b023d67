import pytest

from whot import WHOT, Game, Rules, RulesError


@pytest.mark.parametrize(("players", "market"), [(2, 41), (6, 17), (7, 65), (8, 59)])
def test_a_big_table_gets_two_packs(players, market):
    view = Game.deal(players=players).view()
    assert (view.counts, view.market_size) == ((6,) * players, market)


def test_the_first_call_card_is_never_a_whot_and_does_nothing():
    games = [Game.deal(secret=str(number)) for number in range(300)]
    assert {game.round.call_card.number for game in games} >= {1, 2, 5, 8, 14}
    for game in games:
        assert game.round.call_card != WHOT
        assert (game.round.pick, game.turn, game.view().counts) == (0, game.starter, (6,) * 4)


@pytest.mark.parametrize("players", [1, 5, True, "4"])
def test_the_rules_limit_the_players(players):
    with pytest.raises(RulesError, match="seat 2 to 4"):
        Game.deal("lagos-hotel", players)


def test_a_deal_with_no_secret_is_a_fresh_one():
    assert Game.deal().round.hands != Game.deal().round.hands


def test_a_games_repr_gives_nothing_away():
    game = Game.deal(Rules(whot_cards=0), secret="hush")
    hidden = [*game.round.market, *sum(game.round.hands, ())]
    words = repr(game).replace("(", " ").replace(",", " ").split()
    assert str(game.round.call_card) in words
    assert not set(map(str, hidden)) & set(words)
    assert game.seed not in repr(game)
