from random import Random

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from lounge.solo.lesson import lessons
from lounge.solo.lesson.guide import guide
from lounge.tables.games import loading
from lounge.tables.models import RulePreset
from tests.support.homes import client_of, get
from tests.support.results import counted_wins
from tests.support.solo import lose, table_after
from tests.support.tables import dealt_table, make_user, play_out
from tests.support.visitors import Visitor
from whot import WHOT, Effect, Game, house
from whot.house import arena
from whot.moves import LAST_CARD, MARKET

OFFER = 'form[action="/learn/"], button[formaction="/learn/"]'


def dealt():
    return Game.deal(lessons.RULES, 2, secret=lessons.SECRET)


def guided(view):
    return house.choose(view, lessons.LINEUP.level) if view.seat else guide(view).move


def line():
    """The learner's view before each move of the lesson, and the game at its end."""
    game, views = dealt(), []
    while not game.over:
        views.append(game.view(0))
        game = game.play(*arena.next_move(game, [guided, guided]))
    return views, game


def test_following_the_guide_brings_up_everything_and_wins():
    _, game = line()
    events = game.round.recent
    own = [event for event in events if event.seat == 0]
    plain = [event for event in own if event.move.card and not (event.effect or event.asked)]

    assert game.winners == (0,)
    assert len(events) <= 25
    assert own[0] is events[0] is plain[0]
    assert own[0].move.card.shape == own[0].facing.shape
    assert any(event.move.card.shape != event.facing.shape for event in plain)
    assert any(event.move == MARKET and not event.owed for event in own)
    assert {event.effect for event in events} >= set(Effect) - {Effect.WHOT}
    assert any(event.owed and event.move.card for event in own)
    assert any(event.move.card == WHOT for event in own[:-1])
    assert LAST_CARD in [event.move for event in own]


def test_the_guide_explains_each_thing_while_the_learner_has_time_to_read():
    said = " ".join(guide(view).text for view in line()[0] if view.turn == 0)
    for words in (
        *("Match the call card’s shape", "same number", "Tap Market", "Defend", "A Whot matches"),
        *("Hold on", "Pick two", "Pick three", "Suspension", "General market", "Tap Last card"),
    ):
        assert words in said


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_guide_fits_and_names_every_special_card_in_each_language(language):
    with translation.override(language):
        said = [guide(view).text for view in line()[0] if view.turn == 0]
    assert max(map(len, said)) <= 110
    for call in ("Hold on", "Pick two", "Pick three", "Suspension", "General market"):
        assert call in " ".join(said)


def test_a_learner_who_strays_is_still_given_short_and_legal_advice():
    for number in range(40):
        chance, game = Random(number), dealt()
        while not game.over:
            view = game.view(0)
            guidance = guide(view)
            assert len(guidance.text) <= 110
            assert guidance.move in view.legal_moves or (not guidance.move and game.turn)
            if game.turn == 0 and chance.random() < 0.3:
                game = game.play(0, chance.choice([m for m in view.legal_moves if m.takes_turn]))
            elif game.round.exposed == 0:
                game = game.play(1, "catch")
            else:
                game = game.play(game.turn, guided(game.view(game.turn)))
        assert guide(game.view(0)) is None


def test_most_single_slips_still_win():
    game, won = dealt(), []
    while not game.over:
        move = guided(game.view(game.turn))
        slips = [one for one in game.legal_moves(0) if one.takes_turn and one != move]
        won += [arena.play_game(game.play(0, one), [guided] * 2).winners == (0,) for one in slips]
        game = game.play(game.turn, move)
    assert (sum(won), len(won)) == (24, 31)


def test_it_is_played_and_won_at_a_real_table_whatever_staff_do_to_the_preset(server):
    RulePreset.objects.filter(slug="naija-classic").update(settings={"hand_size": 4})
    ada = make_user()
    visitor = Visitor(server, ada)
    tab = visitor.watch(visitor.open("/learn/"))
    for view in line()[0]:
        if view.turn == 0:
            advice = guide(view)
            tab.until(lambda tab, advice=advice: advice.text in tab.text("#layout"))
            tab.send(str(advice.move))
    tab.until(lambda tab: "Climb the ladder" in tab.text("#layout"))
    assert "That is Whot!" in tab.text("#result")
    assert counted_wins(ada) == 0


def test_the_guide_says_the_local_names_in_any_language():
    views = [view for view in line()[0] if view.turn == 0]
    with translation.override("fr"):
        usual, local = (" ".join(guide(one, it).text for one in views) for it in (False, True))
    for shape, name in ("cercle", "boule"), ("carré", "tapis"):
        assert (shape in usual, shape in local, name in local) == (True, False, True)


def test_a_second_tap_leads_to_the_same_table_and_a_loss_to_another_try(browser):
    table = table_after(browser.post("/learn/"))
    assert table_after(browser.post("/learn/")) == table
    [again, _] = loading.read_game(lose(table)).buttons
    assert (again.label, again.primary) == ("Try again", True)
    assert table_after(browser.post(again.address)) != table


def test_it_is_offered_until_it_is_taken_or_declined_or_any_game_is_played(db):
    took, declined, played = Client(), Client(), make_user()
    clients = [took, declined, client_of(played)]
    assert all(get(client, "/").all(OFFER) for client in clients)
    play_out(table_after(took.post("/learn/")))
    declined.post("/learn/no-thanks/")
    play_out(dealt_table(played))
    assert not any(get(client, "/").all(OFFER) for client in clients)
    assert all(get(client, "/rules/").all(OFFER) for client in clients)
