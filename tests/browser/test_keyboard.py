import time

from playwright.sync_api import expect

from lounge.tables.models import Game
from tests.browser import scenes
from tests.support.browser import sign_in
from tests.support.tables import make_user

NEXT_KEY = """() => {
  const $ = (selector) => document.querySelector(selector), focus = document.activeElement;
  if (!focus.closest('#table')) return 'lost';
  if ($('[data-game-over]')) return 'over';
  if (focus.closest('#picker')) return 'Enter';
  if ($('.sent') || !$('#prompt.mine')) return '';
  if ($('#last-card:enabled')) return 'l';
  if (!$('#hand button:not([aria-disabled])')) return 'm';
  return focus.matches('#hand button:not([aria-disabled])') ? 'Enter' : 'ArrowRight';
}"""


def test_a_whole_game_by_keyboard_never_loses_the_focus(server, new_page):
    ada, page = make_user(), new_page()
    table = scenes.table_where(
        lambda game: scenes.my_turn(game) and "whot" in map(str, scenes.playable(game)),
        ada,
        seats=2,
    )
    sign_in(page, server, ada)
    scenes.visit(page, server, table)
    expect(
        page.get_by_role("group", name="Your hand").get_by_role("button").last
    ).to_have_accessible_name("Whot")
    expect(page.locator("#market")).to_have_accessible_name("Market")
    expect(page.locator("[aria-live] #latest, [aria-live] #prompt")).to_have_count(2)
    for _ in range(10):
        if not page.locator("#hand :focus").count():
            page.keyboard.press("Tab")

    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(page.locator("#shapes button").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#hand button").last).to_be_focused()
    page.keyboard.press("Enter")

    deadline = time.monotonic() + 240
    while (key := page.evaluate(NEXT_KEY)) != "over":
        assert key != "lost"
        assert time.monotonic() < deadline, page.inner_text("#layout")
        page.keyboard.press(key) if key else page.wait_for_timeout(10)

    expect(page.locator("#announcer")).to_contain_text("win")
    expect(page.locator("#result")).to_be_focused()
    for _ in range(10):
        if not page.locator("#next .go:focus").count():
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-game-over]")).to_have_count(0)
    expect(page.locator("#hand :focus")).to_have_count(1)
    assert len(Game.objects.filter(table=table).latest("pk").cuts) == 1
