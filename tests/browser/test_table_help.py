"""Hints, tips, the pace of a game against the house, and what is fetched only when needed."""

import pytest
from playwright.sync_api import expect

from lounge.tables.models import Game
from lounge.tables.screens import characters
from tests.browser import scenes
from tests.support.browser import assert_accessible, sign_in
from tests.support.tables import append, make_user, state_of, waiting_table

SMALL = {"width": 320, "height": 520}
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COVERED = """(cover) => {
  const a = cover.getBoundingClientRect();
  const parts = `.bar, .others :is(.avatar, .name, .tag), .centre :is(.card, #market-size), #demand,
    #latest, .tip ~ #prompt, #hand .card, #actions`;
  return [...document.querySelectorAll(parts)].filter((part) => {
    const b = part.getBoundingClientRect();
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > 2;
  }).map((part) => part.textContent || part.className);
}"""


@pytest.fixture
def look(serve, new_page):
    server = serve(WHOT_HOUSE_PACE=scenes.FROZEN)

    def at(table, viewer, **options):
        page = new_page(reduced_motion="reduce", **options)
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        return page

    return at


def test_tips_and_hints_cover_nothing_on_a_small_phone(look):
    for scene in (scenes.pick_six, scenes.two_cards_left, scenes.first_turn):
        table, viewer = scene()
        page = look(table, viewer, viewport=SMALL)
        assert page.locator(".tip").evaluate(COVERED) == [], scene.__name__

    page.click(".hint")
    meant = page.locator("#hand .advised")
    expect(page.locator("#advice")).to_contain_text(meant.get_attribute("aria-label"))
    assert page.locator("#advice").evaluate(COVERED) == []
    tops = page.locator("#hand .card").evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect().y)"
    )
    assert meant.locator(".card").bounding_box()["y"] == min(tops)
    assert_accessible(page)
    meant.click()
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.locator(".advised")).to_have_count(0)


def test_the_deal_puts_the_focus_in_the_hand(look):
    page = look(waiting_table(ada := make_user()), ada)
    page.get_by_role("button", name="Start the game").press("Enter")
    expect(page.locator("#hand [data-card]:focus")).to_have_count(1)

    page = look(*scenes.game_won())
    page.get_by_role("button", name="Play again").press("Enter")
    expect(page.locator("#hand :focus .card")).to_have_css("outline-style", "solid")


def test_a_hidden_page_pauses_and_goes_on_unless_the_player_paused_it(look):
    table, ada = scenes.first_turn()
    page = look(table, ada)
    resume = page.locator("#resume")
    page.evaluate(HIDE, True)
    expect(resume).to_be_visible()
    page.evaluate(HIDE, False)
    expect(resume).to_have_count(0)

    page.click(".pause")
    expect(resume).to_be_visible()
    page.evaluate(HIDE, True)
    page.evaluate(HIDE, False)
    page.click(".menu")
    page.get_by_role("button", name="Relaxed").click()
    expect(page.locator("#speed [aria-pressed=true]")).to_have_text("Relaxed")
    page.keyboard.press("Escape")
    assert (state_of(table).paused, state_of(table).speed) == ("asked", "relaxed")
    assert_accessible(page)
    page.click("#market")
    expect(resume).to_have_count(0)

    page.reload()
    page.wait_for_selector("#table[data-live]", state="attached")
    assert state_of(table).paused != "asked"


def test_each_seat_shows_what_it_did_and_a_remark_hangs_on_its_speaker(look):
    def two_on_its_way(game):
        played = scenes.plainly(game.view(1)) if game.turn == 1 and not game.round.result else None
        return played and played.card and played.card.number == 2 and len(game.round.hands[1]) > 3

    table = scenes.table_where(two_on_its_way, ada := make_user())
    state = state_of(table)
    two = scenes.plainly(state.game.view(1))
    after = state.game.play(1, two).play(2, "market").view()
    avatars = [one.avatar if one.house else "" for one in table.game.players.order_by("seat")]
    remarks = (
        (key, characters.remark(after, avatars, key, state.step + 2)) for key in "abcdefghij"
    )
    key, remark = next(found for found in remarks if found[1])
    Game.objects.update(key=key)

    page = look(table, ada)
    fetched = "() => performance.getEntries().some(({ name }) => /panels/.test(name))"
    assert not page.evaluate(fetched)
    append(table, (1, two, "house"))
    expect(page.locator("[data-seat='1'] .did")).to_have_text("2")
    append(table, (2, "market", "house"))
    expect(page.locator("#talk.bubble")).to_contain_text(remark.text)
    expect(page.locator("[data-seat='2'] .did")).to_have_text(f"+{state.game.round.pick + 2}")
    page.wait_for_function(fetched)
    page.click(".menu")
    page.locator("#menu").get_by_label("Mute table talk").check()
    expect(page.locator("#talk")).to_have_css("display", "none")
    page.reload()
    expect(page.locator("[data-seat='1'] .did")).to_have_text("2")


def test_a_link_onward_is_followed_by_itself_unless_something_is_touched(look):
    count_down = """(link) => {
      link.dataset.after = 30;
      link.closest("form").dispatchEvent(new CustomEvent("table:frame", { detail: [] }));
    }"""
    table, ada = scenes.game_won()
    page = look(table, ada)
    page.clock.install()
    link = page.locator("#next > a")
    link.evaluate(count_down)
    page.clock.run_for(1000)
    expect(page.locator("#next > a[data-left]")).to_have_count(1)
    page.click("#result h2")
    page.clock.run_for(30_000)
    expect(page.locator("#next > a:not([data-left])")).to_have_count(1)

    page.reload()
    page.wait_for_selector(".scripted")
    link.evaluate(count_down)
    page.clock.run_for(30_000)
    page.wait_for_url("**/rules/")


def test_a_tap_on_a_seat_opens_the_players_and_keeps_the_game(look):
    table, ada = scenes.pick_six()
    page = look(table, ada)
    page.locator(".others a.name").first.click()
    expect(page.locator("#players-sheet li")).to_have_count(8)
    assert_accessible(page)
    page.locator("#players-sheet a").first.click()
    page.wait_for_url(f"**{ada.get_absolute_url()}")


def test_a_cheer_reaches_the_player_and_covers_nobody(look):
    table, ada = scenes.first_turn()
    page, watcher = look(table, ada, viewport=SMALL), look(table, make_user())
    watcher.get_by_role("button", name="Cheer").click()
    watcher.get_by_role("button", name="Well played").click()
    expect(page.locator("#talk")).to_have_text("A watcher Well played")
    assert page.locator("#talk").evaluate(COVERED) == [page.locator("#latest").text_content()]
