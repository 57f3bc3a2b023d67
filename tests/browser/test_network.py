"""A table on a bad line. The page's clock stands still until a test winds it on."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from lounge.tables.models import Move
from tests.support.browser import WATCH_SOCKET, sign_in, wait_for_answers
from tests.support.proxy import Proxy
from tests.support.services import wait_until
from tests.support.tables import append, dealt_table, make_user, play_out, state_of

SECRET = f"{42:064x}"  # Seat 0 starts, and can run down to two cards.
LIVE = "#table[data-live] #layout"
RECORD_FRAMES = """window.frames_seen = [];
addEventListener("table:frame", ({ detail }) => frames_seen.push(...detail), true);"""
# Counted in the page as they are asked for, which is well before the test could hear of one.
COUNT_SOCKETS = """() => {
  window.sockets_asked = 0;
  window.WebSocket = new Proxy(WebSocket, {
    construct: (real, given) => (sockets_asked++, new real(...given)),
  });
}"""


@pytest.fixture
def ada(server, new_page):
    """Ada, behind the proxy, about to open a table at which it is her turn against Bola."""
    user = make_user("Ada")
    table = dealt_table(user, make_user("Bola"), secret=SECRET, house_rules={"turn_seconds": 300})
    page = new_page(service_workers="block")
    page.clock.install(time="2009-01-01")  # A phone that has lost the date.
    page.clock.pause_at("2009-01-02")
    page.add_init_script(RECORD_FRAMES)
    page.add_init_script(WATCH_SOCKET)
    with Proxy(server.port) as proxy:
        sign_in(page, proxy, user)
        url = proxy.url + table.get_absolute_url()
        yield SimpleNamespace(page=page, proxy=proxy, table=table, url=url, user=user)


def sit_down(ada):
    ada.page.goto(ada.url)
    ada.page.wait_for_selector(LIVE)


def in_time(page, condition, step=300):
    """Let the page's time run fast until something is so."""
    wait_until(lambda: condition() or page.clock.run_for(step) or page.wait_for_timeout(30))


def shows(page, selector):
    in_time(page, page.locator(selector).count)


def moves(table):
    made = Move.objects.filter(game=table.game, by="person").order_by("seq")
    return [(move.seat, move.move) for move in made]


def sockets_tried(proxy):
    return sum(request.startswith("GET /ws/") for request in proxy.requests)


def has_extra_time(ada):
    return state_of(ada.table).people[0].grace == "granted"


def test_a_silent_line_is_noticed_and_a_tap_into_it_is_played_once(ada):
    page = ada.page
    sit_down(ada)
    assert set(page.evaluate("frames_seen")) == {"step"}  # The rest came with the page.
    ada.proxy.swallow()
    page.click("#market")
    page.clock.run_for(5000)
    expect(page.locator("#connection")).to_have_text("Reconnecting… Your tap is waiting")

    in_time(page, lambda: sockets_tried(ada.proxy) >= 3, step=2000)  # Each of these hangs.
    ada.proxy.restore()
    shows(page, LIVE)
    expect(page.locator("#hand [data-card]")).to_have_count(7)
    expect(page.locator("#connection")).to_be_hidden()
    wait_for_answers(page)
    assert moves(ada.table) == [(0, "market")]


def test_a_cut_line_earns_extra_time_and_comes_back_with_the_network(ada):
    page = ada.page
    sit_down(ada)
    ada.proxy.cut()
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    ada.proxy.restore()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_selector(LIVE)
    wait_until(lambda: has_extra_time(ada))
    expect(page.locator("#step")).to_have_attribute("data-whole", "320")

    left = float(page.get_attribute("#step", "data-left"))
    page.clock.set_system_time("2040-01-01")
    page.clock.fast_forward(round((left - 4.5) * 1000))
    expect(page.locator(".to-move")).to_have_attribute("data-seconds", "5")


def test_taps_that_outlive_their_turn_are_dropped_with_a_word(ada, server):
    page = ada.page

    def only_ada_plays(view):
        return next((move for move in view.legal_moves if move.card and view.seat == 0), "market")

    play_out(ada.table, lambda game: (game.turn, len(game.view(0).hand)) == (0, 2), only_ada_plays)
    before = moves(ada.table)
    sit_down(ada)
    ada.proxy.cut()
    shows(page, "#table[data-offline]")
    page.click("#last-card")
    page.click("#market")
    # The clock plays her turn and leaves her one card, so the server would take a late call.
    append(ada.table, (0, "circle-4", "clock"))
    page.request.get(server.url + ada.table.get_absolute_url())  # The server reads its log.
    ada.proxy.restore()

    in_time(page, lambda: "your tap was dropped" in page.text_content("#notice"))
    shows(page, LIVE)
    expect(page.locator("#hand [data-card]")).to_have_count(1)
    wait_for_answers(page)
    assert moves(ada.table) == before


def test_a_tap_whose_answer_was_lost_is_not_called_dropped(ada):
    page = ada.page
    sit_down(ada)
    ada.proxy.stall(answers_only=True)
    page.click("#market")
    wait_until(lambda: moves(ada.table))
    ada.proxy.cut()
    shows(page, "#table[data-offline]")
    ada.proxy.restore()
    shows(page, LIVE)
    expect(page.locator("#hand [data-card]")).to_have_count(7)
    wait_for_answers(page)
    assert "notice" not in page.evaluate("frames_seen")
    assert moves(ada.table) == [(0, "market")]


def test_a_slow_line_keeps_its_socket(ada):
    page = ada.page
    sit_down(ada)
    page.clock.resume()
    ada.proxy.delay = 1.8  # A ping's answer now takes longer than a quick line is allowed.
    wait_until(lambda: has_extra_time(ada))
    page.wait_for_selector(LIVE)
    page.evaluate(COUNT_SOCKETS)
    page.click("#market")
    expect(page.locator("#hand")).to_have_attribute("data-made", "1")
    assert page.locator(LIVE).count() == 1
    assert page.evaluate("sockets_asked") == 0
    assert moves(ada.table) == [(0, "market")]


@pytest.mark.parametrize("sockets", ["blocked", "hung"])
def test_without_sockets_the_table_polls_until_one_works(ada, sockets):
    page, proxy = ada.page, ada.proxy
    proxy.sockets = sockets
    page.goto(ada.url)
    in_time(page, lambda: proxy.requests.count(f"GET {ada.table.get_absolute_url()}") > 4)
    assert page.evaluate("frames_seen") == []

    page.click("#market")
    in_time(page, lambda: page.locator("#hand [data-card]").count() == 7)
    append(ada.table, (1, "market"))
    shows(page, "#market:enabled")
    assert "layout" not in page.evaluate("frames_seen")

    proxy.cut()
    shows(page, "#connection:not([hidden])")
    proxy.restore()
    in_time(page, lambda: has_extra_time(ada))

    proxy.sockets = "open"
    shows(page, LIVE)
    wait_for_answers(page)
    assert moves(ada.table) == [(0, "market"), (1, "market")]


def test_polling_ignores_a_carriers_page_and_follows_our_redirect(ada):
    page = ada.page
    ada.proxy.sockets = "blocked"
    page.goto(ada.url)
    table = re.compile("/t/")
    page.route(table, lambda route: route.fulfill(body="<h1>Buy more data</h1>"))
    page.click("#market")
    shows(page, "#connection:not([hidden])")
    expect(page.locator("#hand [data-card]")).to_have_count(6)
    page.unroute(table)
    in_time(page, lambda: page.locator("#hand [data-card]").count() == 7)

    page.route(table, lambda route: route.fulfill(headers={"HX-Redirect": "/rules/"}))
    with page.expect_navigation(url="**/rules/"):
        page.evaluate("dispatchEvent(new Event('online'))")


def test_it_retries_after_any_close_but_never_loops_or_fights_its_other_tabs(ada):
    page, sockets, loads = ada.page, [], []
    page.on("load", lambda _: loads.append(page.url))
    page.route_web_socket(re.compile("/ws/"), lambda socket: sockets.append(socket))
    page.goto(ada.url)

    def close_next(code):
        sockets.clear()
        in_time(page, lambda: sockets, step=2000)
        sockets[-1].close(code=code)

    for code in (1000, 4029):
        close_next(code)
    with page.expect_navigation():
        close_next(4001)
    close_next(4001)  # Straight after a reload, another would be a loop.

    close_next(4030)
    page.evaluate(COUNT_SOCKETS)  # The close has reached the page once this has.
    page.clock.fast_forward(60_000)
    assert page.evaluate("sockets_asked") == 0
    page.mouse.click(180, 300)
    assert page.evaluate("sockets_asked") == 1
    assert len(loads) == 2
