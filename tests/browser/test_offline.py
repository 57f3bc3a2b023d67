"""Playing without data, from the download to the result, in a browser that is really closed."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from lounge.tables.models import RulePreset
from tests.conftest import PHONE
from tests.support.browser import assert_accessible, launch, play_to_the_end
from tests.support.offline import CHOOSER, deal, download, hand, wait_for_turn
from tests.support.proxy import Proxy

CACHES = "async () => (await caches.keys()).filter((name) => name.startsWith('play-'))"


@pytest.fixture
def phone(playwright, tmp_path):
    """Opens the same browser profile each time. Script errors fail the test."""
    errors = []

    @contextmanager
    def open_browser():
        with launch(playwright, profile=tmp_path, viewport=PHONE) as context:
            context.on("weberror", lambda error: errors.append(error.error))
            yield context.new_page()

    yield open_browser
    assert not errors


def test_a_game_is_finished_after_the_server_stops_and_the_browser_restarts(
    server, short_games, phone
):
    with Proxy(server.port) as proxy:
        with phone() as page:
            page.goto(proxy.url)
            page.get_by_role("link", name="Play without data").click()
            button = page.get_by_role("button", name=re.compile(r"Download \(\d+ KB"))
            said = int(re.search(r"\d+", button.inner_text())[0]) * 1000
            assert_accessible(page)
            assert not [line for line in proxy.requests if "brython" in line]
            before = proxy.total
            download(page)
            assert 0.85 * said < proxy.total - before < 1.1 * said
            assert proxy.total - before <= 350_000
            assert_accessible(page)
        server.stop()
        proxy.cut()

        with phone() as page:
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.goto(proxy.url)
            assert page.url == proxy.url + CHOOSER
            deal(page, seats="3", level="master")
            wait_for_turn(page)
            expect(page.locator("#market")).to_have_css("font-weight", "700")
            page.get_by_role("button", name="Hint").click()
            expect(page.locator("#advice")).not_to_be_empty()
            page.get_by_role("button", name="Menu").click()
            page.get_by_role("button", name="Instant").click()
            expect(page.locator("[value=instant]")).to_have_attribute("aria-pressed", "true")
            page.keyboard.press("Escape")
            page.get_by_role("link", name="Moves").click()
            expect(page.locator("#moves li").first).to_be_visible()
            page.keyboard.press("Escape")
            assert_accessible(page)
            held = hand(page)

        with phone() as page:
            page.goto(proxy.url)
            page.get_by_role("link", name="Back to your game").click()
            wait_for_turn(page)
            assert hand(page) == held
            play_to_the_end(page)
            assert_accessible(page)
            wins = page.locator("#result.won").count()
            page.reload()
            page.get_by_role("button", name="Leave").click()
            expect(page.locator("#tally")).to_have_text(
                f"{'1 win' if wins else '0 wins'} in 1 game"
            )
            expect(page.get_by_role("link", name="Back to your game")).to_be_hidden()


def test_an_upgrade_is_whole_or_not_at_all_and_keeps_the_game(server, new_page):
    page = new_page()
    with Proxy(server.port) as proxy:
        page.goto(f"{proxy.url}{CHOOSER}table/")
        page.wait_for_url(proxy.url + CHOOSER)
        download(page)
        (old,) = page.evaluate(CACHES)
        deal(page, seats="2")
        wait_for_turn(page)
        held = hand(page)

        RulePreset.objects.filter(slug="tender").update(name="Tender, new")
        page.goto(proxy.url + CHOOSER)
        # The line goes as the last file is asked for.
        page.context.route("**/offline/download/play.*", lambda route: route.abort())
        page.get_by_role("link", name=re.compile(r"Get the new version \(\d KB")).click()
        expect(page.get_by_role("alert")).to_contain_text("The version that you have still works")
        proxy.cut()
        page.goto(proxy.url)
        expect(page.locator("[value=tender]")).to_have_text("Tender")

        page.context.unroute_all()
        proxy.restore()
        page.reload()
        page.get_by_role("link", name="Get the new version").click()
        expect(page.get_by_role("link", name="Back to your game")).to_be_visible()
        expect(page.locator("[value=tender]")).to_have_text("Tender, new")
        (new,) = page.evaluate(CACHES)
        assert new != old
        assert sum("brython" in line for line in proxy.requests) == 1

        # A new service worker clears out what the last one kept, but not the download.
        page.evaluate("""async () => {
          await caches.open("stale");
          await navigator.serviceWorker.register("/sw.js?next");
          while (await caches.has("stale")) await new Promise((done) => setTimeout(done, 50));
        }""")
        proxy.cut()
        page.goto(proxy.url)
        page.get_by_role("link", name="Back to your game").click()
        wait_for_turn(page)
        assert hand(page) == held

        page.goto(proxy.url)
        saved = json.loads(page.evaluate("localStorage['whot-offline-game']")) | {"format": 99}
        page.evaluate("(text) => (localStorage['whot-offline-game'] = text)", json.dumps(saved))
        page.get_by_role("link", name="Back to your game").click()
        expect(page.get_by_role("status").first).to_contain_text("saved by a newer version")
        page.get_by_role("link", name="Choose a game").click()
        expect(page.get_by_role("button", name="Play now")).to_be_visible()


def test_a_dropped_or_silent_line_offers_it_and_two_tabs_share_one_game(server, new_page):
    page = new_page()
    with Proxy(server.port) as proxy:
        page.goto(proxy.url + CHOOSER)
        download(page)
        page.goto(proxy.url)
        page.get_by_role("button", name="Play now").click()
        page.wait_for_selector("#table[data-live] #hand")
        offer = page.get_by_role("link", name="Play without data")
        expect(offer).to_be_hidden()
        proxy.cut()
        expect(offer).to_be_visible()
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("No connection")
        offer.click()
        deal(page, seats="2", level="easy")
        wait_for_turn(page)

        other = page.context.new_page()
        other.goto(page.url)
        wait_for_turn(other)
        held = hand(other)
        other.locator("#market").click()
        expect(other.locator("#hand [data-card]")).not_to_have_count(len(held))
        wait_for_turn(other)
        # The first tab's tap was for a table that has moved on, so it only catches up.
        page.locator("#market").click()
        expect(page.locator("#step")).to_have_value(other.locator("#step").input_value())
        assert hand(page) == hand(other)

        proxy.stall()
        page.goto(proxy.url)
        assert page.url == proxy.url + CHOOSER


@pytest.mark.parametrize(
    ("without", "words"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "plain HTTP"),
        ("delete Navigator.prototype.locks", "too old"),
        ("Storage.prototype.setItem = () => { throw new Error() }", "store anything"),
    ],
)
def test_where_it_cannot_work_it_says_why(server, new_page, without, words):
    page = new_page()
    page.add_init_script(without)
    page.goto(server.url + CHOOSER)
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.locator("#download")).to_be_hidden()


def test_a_browser_that_will_not_keep_the_download_is_offered_the_home_screen(server, new_page):
    page = new_page()
    page.add_init_script("navigator.storage.persist = async () => 'kept' in sessionStorage")
    page.goto(server.url + CHOOSER)
    download(page)
    expect(page.locator("#not-kept")).to_contain_text("Add to Home screen", use_inner_text=True)
    expect(page.locator("#not-kept")).to_be_visible()
    assert_accessible(page)
    page.evaluate("sessionStorage.kept = 1, dispatchEvent(new Event('appinstalled'))")
    expect(page.locator("#not-kept")).to_be_hidden()
