"""Some moves in Firefox and WebKitGTK, over a socket and then by polling."""

import pytest
from django.test import Client

from tests.other_browsers import drivers
from tests.support.proxy import Proxy
from tests.support.services import wait_until
from tests.support.tables import append, dealt_table, make_user, secret_where, state_of
from whot import WHOT, house


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def browser(request, tmp_path):
    with request.param(tmp_path) as browser:
        yield browser


def has_a_whot_and_lasts(game):
    if game.turn != 0 or WHOT not in game.round.hands[0]:
        return False
    game = game.play(0, whot_first(game))
    for _ in range(12):
        game = game if game.over else game.play(game.turn, whot_first(game))
    return not game.over and min(map(len, game.round.hands)) > 2


def whot_first(game):
    view = game.view(game.turn)
    return next((move for move in view.legal_moves if move.need), None) or house.choose(view)


def sign_in(browser, site, user):
    client = Client()
    client.force_login(user)
    browser.go(site.url + "/offline/")
    cookie = f"sessionid={client.cookies['sessionid'].value}; path=/"
    browser.run("document.cookie = arguments[0]", cookie)


def play(browser, table, moves):
    """Seat 0 taps this many moves, and seat 1's arrive from elsewhere."""
    while moves:
        state = state_of(table)
        move = whot_first(state.game)
        if state.game.turn == 1:
            append(table, (1, move))
            continue
        browser.wait_for(f'#step[value="{state.step}"]')
        wait_until(lambda: browser.run(AT_REST), "the cards to land")
        if move.need:
            browser.tap("#hand [data-card=whot]")
        browser.tap(f'[name=move][value="{move}"]')
        # Not any new entry: the page's connection coming and going is logged too.
        expected = state.game.play(0, move)
        wait_until(lambda game=expected: state_of(table).game == game, f"{move} to be played")
        moves -= 1


AT_REST = "return document.getAnimations().every((one) => one.animationName)"


def test_moves_are_played_over_a_socket_and_by_polling(server, browser):
    ada = make_user("Ada")
    secret, unhurried = secret_where(has_a_whot_and_lasts), {"turn_seconds": 300}
    table = dealt_table(ada, make_user("Bola"), secret=secret, house_rules=unhurried)
    with Proxy(server.port) as proxy:
        sign_in(browser, proxy, ada)
        page = proxy.url + table.get_absolute_url()
        browser.go(page)
        browser.wait_for(".scripted:not(.basic) #table[data-live]")
        play(browser, table, moves=3)
        assert not [request for request in proxy.requests if request.endswith("/move/")]

        proxy.sockets = "blocked"
        browser.go(page)
        browser.run("document.body.id = 'never-reloaded'")
        play(browser, table, moves=2)
        assert proxy.requests.count(f"POST {table.get_absolute_url()}move/") == 2
        assert browser.has("#never-reloaded")
