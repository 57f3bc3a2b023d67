"""What a page asks of a server that is restarting, and what it makes of a proxy's answers."""

import re
from datetime import timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from lounge.hall.models import Seeker
from tests.support.browser import sign_in
from tests.support.proxy import Proxy
from tests.support.tables import dealt_table, make_user, secret_where, waiting_table

# Notes when the page asks for a socket or a poll. Once `server` is set, it answers in the
# network's place, so that a minute of the page's time can pass at once.
RECORD_ASKING = """window.asked = { socket: [], poll: [] };
const { WebSocket: RealSocket, fetch: realFetch } = window;
window.WebSocket = Object.assign(function (url) {
  if (!window.server) return new RealSocket(url);
  asked.socket.push(performance.now());
  this.close = () => {};
  if (server === "refuses") setTimeout(() => this.onclose({ code: 1006 }));
}, { OPEN: RealSocket.OPEN });
window.fetch = (...request) => {
  if (!window.server) return realFetch(...request);
  asked.poll.push(performance.now());
  return Promise.reject(new TypeError());
};"""


@pytest.fixture
def lose_the_server(server, new_page):
    """Gives a table's page whose socket has just been closed, with its clock standing still."""
    ada = make_user("Ada")
    table = dealt_table(ada, make_user("Bola"), secret=secret_where(lambda game: game.turn == 0))
    page = new_page(service_workers="block")
    page.clock.install(time="2009-01-01")
    page.clock.pause_at("2009-01-02")
    page.add_init_script(RECORD_ASKING)

    def lose(then):
        page.goto(proxy.url + table.get_absolute_url())
        page.wait_for_selector("#table[data-live] #layout")
        page.evaluate("(then) => { window.server = then; window.lostAt = performance.now() }", then)
        proxy.cut()
        page.wait_for_selector("#table[data-offline]", state="attached")
        return page

    with Proxy(server.port) as proxy:
        sign_in(page, proxy, ada)
        yield lose


def pauses(page, kind):
    times = page.evaluate("(kind) => [lostAt, ...asked[kind]]", kind)
    return [(later - earlier) / 1000 for earlier, later in pairwise(times)]


def test_refused_sockets_back_off_with_jitter_and_polls_hold_back(lose_the_server):
    page = lose_the_server(then="refuses")
    page.clock.run_for(61_000)
    waits = pauses(page, "socket")
    for wait, longest in zip(waits, [1, 2, 4, *[6] * len(waits)], strict=False):
        assert longest / 2 - 0.01 <= wait <= longest + 0.01
    assert len(set(waits[3:])) > 4
    polls = pauses(page, "poll")
    assert len(polls) >= 2
    assert min(polls) >= 15


def test_a_queued_socket_keeps_its_place_and_only_a_tap_hurries_a_poll(lose_the_server):
    page = lose_the_server(then="queues")
    page.clock.run_for(14_000)
    assert not pauses(page, "poll")
    page.click("#market")
    assert len(pauses(page, "poll")) == 1
    page.clock.run_for(6_000)
    assert len(pauses(page, "socket")) == 1
    page.clock.run_for(4_000)
    assert len(pauses(page, "socket")) == 2


def meet_a_proxys_page(page, address):
    """Answer the page's next two requests as nginx does during a restart."""
    away = {"status": 503, "content_type": "text/html", "body": "<!doctype html><h1>Hold on!</h1>"}
    page.route(address, lambda route: route.fulfill(**away), times=2)
    for _ in range(2):
        page.wait_for_event("response", lambda response: response.status == 503)
    assert "Hold on!" not in page.content()


def test_quick_match_outlives_a_proxys_error_page(server, new_page):
    page = new_page(service_workers="block")
    page.goto(server.url)
    page.get_by_role("button", name="Quick match").click()
    expect(page.locator("h1")).to_have_text("Finding you a game")
    meet_a_proxys_page(page, re.compile("/quick/"))
    Seeker.objects.update(since=Seeker.objects.get().since - timedelta(seconds=15))
    expect(page.get_by_role("button", name="Play the house")).to_be_visible()


def test_the_invite_list_outlives_a_proxys_error_page_and_shows_our_refusals(server, new_page):
    ada, host, other = make_user("Ada"), new_page(service_workers="block"), new_page()
    sign_in(host, server, ada)
    host.goto(server.url + waiting_table(ada).get_absolute_url())
    host.get_by_role("link", name="Invite someone from the lounge").click()
    expect(host.locator("#invite h3")).to_be_visible()
    meet_a_proxys_page(host, re.compile("/invite/"))

    sign_in(other, server, make_user("Bola"))
    other.goto(server.url)
    invite = host.get_by_role("button", name="Invite Bola")
    expect(invite).to_be_visible()
    host.context.clear_cookies(name="csrftoken")
    invite.click()
    expect(host.locator("#notice")).to_contain_text("gone stale")
