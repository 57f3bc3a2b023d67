"""A browser that cannot start the scripts, or open a socket, still plays."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from lounge.home import apartments, door
from tests.support.browser import assert_accessible, sign_in
from tests.support.notices import say
from tests.support.services import wait_until
from tests.support.tables import append, dealt_table, make_user, play_out, secret_where, state_of

NO_SOCKETS = "window.WebSocket = function () { throw new DOMException('', 'SecurityError') }"
NO_POPOVERS = "delete HTMLElement.prototype.showPopover; delete HTMLElement.prototype.hidePopover"
NO_SUBMITTER = "delete SubmitEvent.prototype.submitter"
NO_BEFOREUNLOAD = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation())"
NO_MODERN_STYLES = "CSS.supports = () => false"
CARDS_IN_WORDS = """[...document.querySelectorAll('.basic #hand button, .basic #call-card .card')]
  .filter((card) => getComputedStyle(card, '::after').content.includes(card.ariaLabel)).length"""


@pytest.fixture
def game(server, chromium):
    """Ada's browser, whose scripts may fail, and a table at which it is Bola's turn."""
    ada, bola = make_user("Ada"), make_user("Bola")
    secret = secret_where(lambda game: game.turn == 1)
    table = dealt_table(ada, bola, secret=secret, house_rules={"turn_seconds": 300})
    with chromium.new_context(
        viewport={"width": 360, "height": 640}, service_workers="block"
    ) as context:
        page = context.new_page()
        sign_in(page, server, ada)
        url = server.url + table.get_absolute_url()
        yield SimpleNamespace(page=page, table=table, url=url, ada=ada, bola=bola)


def break_script(page, name, body="?? this does not parse"):
    script = {"body": body, "content_type": "text/javascript"}
    page.route(re.compile(rf"/{name}\.[\w.]*js$"), lambda route: route.fulfill(**script))


def both_go_to_market(game):
    held = len(state_of(game.table).game.round.hands[0])
    append(game.table, (1, "market"))
    game.page.click("#market:enabled")
    expect(game.page.locator("#hand [data-card]")).to_have_count(held + 1)


@pytest.mark.parametrize("script", ["table", "live", "htmx-2"])
def test_a_table_whose_script_fails_goes_on_by_forms(game, script):
    break_script(game.page, script)
    game.page.goto(game.url)
    both_go_to_market(game)
    expect(game.page.locator("#by-hand")).to_contain_text("left in this turn")


def test_a_table_that_gets_no_script_at_all_offers_refresh(game):
    game.page.route(re.compile(r"\.js$"), lambda route: route.abort())
    game.page.goto(game.url)
    append(game.table, (1, "market"))
    game.page.get_by_role("link", name="Refresh").click()
    expect(game.page.locator("#market")).to_be_enabled()


def test_a_browser_too_old_for_the_styles_gets_cards_in_words(game):
    game.page.add_init_script(NO_MODERN_STYLES)
    break_script(game.page, "table")
    game.page.goto(game.url)
    game.page.wait_for_selector(".basic")
    both_go_to_market(game)
    wait_until(lambda: game.page.evaluate(CARDS_IN_WORDS) == 7 + 1)


def test_a_working_page_is_never_reloaded(game):
    game.page.clock.install()
    game.page.goto(game.url)
    game.page.click(".bar .menu")
    game.page.clock.fast_forward(60_000)
    append(game.table, (1, "market"))
    expect(game.page.locator("#market")).to_be_enabled()
    expect(game.page.locator("#menu")).to_be_visible()
    expect(game.page.locator("#by-hand")).to_be_hidden()


def test_an_old_safari_polls_and_hears_talk_and_notices(game, server, new_page):
    page, other = game.page, new_page()
    page.add_init_script(";".join([NO_SOCKETS, NO_POPOVERS, NO_SUBMITTER]))
    page.goto(game.url)
    page.evaluate("document.body.id = 'never-reloaded'")
    both_go_to_market(game)

    sign_in(other, server, game.bola)
    other.goto(game.url)
    other.click(".bar .talk")
    other.get_by_role("button", name="Abeg!").click()
    expect(page.locator("#talk.bubble")).to_contain_text("Abeg!")

    # Both moves arrive in one poll, so no banner explains the new card.
    append(game.table, (1, "market"), (0, "market", "clock"), (1, "market"))
    expect(page.locator(".gain")).to_have_text(re.compile(r"^\s*You got"))
    say(game.ada, "Staff renamed you")
    expect(page.locator("#never-reloaded #unread")).to_contain_text("Staff renamed you")


def test_a_replays_menu_opens_with_no_popovers_and_with_no_script(server, new_page):
    game = play_out(dealt_table(make_user("Ada")))
    old, plain = new_page(), new_page(java_script_enabled=False)
    old.add_init_script(NO_POPOVERS)
    for page in (old, plain):
        page.goto(f"{server.url}/games/{game.key}/?seat=0&move=3")
        expect(page.locator("#menu")).to_be_hidden()
        page.get_by_role("button", name="Menu").click()
        expect(page.get_by_role("link", name="Download the record")).to_be_in_viewport()
        if page is old:
            assert_accessible(page)
        page.locator("#menu .close").click()
        expect(page.locator("#menu")).to_be_hidden()
        expect(page.locator("#actions")).to_have_attribute("data-at", "3")


def test_quick_match_seats_a_browser_that_cannot_run_htmx(game, server, new_page):
    page, other = game.page, new_page()
    page.context.clear_cookies()
    break_script(page, "htmx-2")
    for seeker in (page, other):
        seeker.goto(server.url)
        seeker.get_by_role("button", name="Quick match").click()
    expect(page).to_have_url(re.compile("/t/"))


def test_a_doorstep_with_no_socket_polls_and_opens_with_the_door(server, new_page):
    apartment, tunde, page = apartments.of(make_user("Ada")), make_user("Tunde"), new_page()
    door.set_door(apartment, "closed")
    page.add_init_script(NO_SOCKETS)
    sign_in(page, server, tunde)
    page.goto(server.url + apartment.get_absolute_url())
    expect(page.locator(".doorstep.shut")).to_be_visible()
    door.set_door(apartment, "open")
    expect(page.locator("#people")).to_contain_text("Tunde")


def test_with_no_beforeunload_a_closing_socket_does_not_undo_a_tap(game):
    page, sockets = game.page, []
    page.add_init_script(NO_BEFOREUNLOAD)
    page.route_web_socket(re.compile("/ws/"), lambda socket: sockets.append(socket))
    # A 204 leaves the old page up, as it is while the next is on its way.
    page.route("**/leave/", lambda route: route.fulfill(status=204))
    page.goto(game.url)
    page.click(".bar .menu")
    page.get_by_role("button", name="Leave the table").click()
    with page.expect_response("**/leave/"):
        page.click("#forfeit .danger", no_wait_after=True)
    sockets[-1].close(code=4001)
    wait_until(lambda: page.wait_for_timeout(30) or len(sockets) > 1, "another socket")
    assert page.evaluate("history.state") is None
    expect(page.locator("#leave-sheet")).to_be_visible()
