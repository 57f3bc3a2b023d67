import pytest
from playwright.sync_api import expect

from lounge.tables.models import Game, Table
from tests.support.browser import play_to_the_end
from tests.support.services import wait_until

pytestmark = pytest.mark.usefixtures("short_games")


def test_two_browsers_play_a_whole_game_and_each_checks_the_shuffle(server, new_page):
    host, friend = (new_page(reduced_motion="reduce") for _ in range(2))
    host.goto(server.url)
    host.get_by_role("button", name="Play with friends").first.click()
    host.wait_for_url("**/t/*/")
    Table.objects.filter(seats__isnull=False).touch(size=2)
    friend.goto(host.url)
    friend.get_by_role("button", name="Take a seat").click()
    table = Table.objects.get(code=host.url.split("/")[-2])
    wait_until(lambda: table.seats.exclude(cut="").count() == 2, "both cuts")
    host.get_by_role("button", name="Start the game").click()
    host.wait_for_selector("#hand [data-card]")

    play_to_the_end(host, friend)

    game = Game.objects.get()
    assert (game.ending, len(game.cuts)) == ("won", 2)
    assert all(player.own_moves == player.turn_moves for player in game.players.all())
    for page in (host, friend):
        expect(page.locator("#proof [data-kept]")).to_contain_text("Shuffle checked")
        expect(page.locator("#proof summary")).to_have_text("Fair deal ✓")
    host.evaluate("localStorage.clear()")
    host.reload()
    host.wait_for_selector("#table[data-live]", state="attached")
    expect(host.locator("#proof summary")).to_have_text("Check the deal")


def test_the_browser_notices_a_secret_that_was_swapped(server, new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(server.url)
    # The server now deals with a secret other than the one whose hash was on show.
    page.locator("[name=ticket]").first.evaluate("field => field.value = 'another'")
    page.click("#choices > summary")
    page.locator("[name=seats]").first.select_option("2")
    page.get_by_role("button", name="Play now").click()
    page.wait_for_selector("#hand [data-card]")
    play_to_the_end(page)
    expect(page.locator("#proof summary")).to_have_text("The deal does not check out")
    expect(page.locator("#proof [data-kept]")).to_contain_text("does not match")
