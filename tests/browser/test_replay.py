from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.tables import dealt_table, make_user, play_out


def test_a_replay_steps_by_touch_and_keyboard_and_plays_on(server, new_page):
    game = play_out(dealt_table(make_user("Ada"), seats=4))
    page = new_page(has_touch=True)
    page.goto(f"{server.url}/games/{game.key}/")
    controls = page.locator("#actions")
    page.get_by_label("Forward one move").tap()
    expect(controls).to_have_attribute("data-at", "1")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page).to_have_url(f"{server.url}/games/{game.key}/?seat=0&move=3")
    assert_accessible(page)

    page.keyboard.press("End")
    expect(page.locator("#prompt")).to_contain_text("win")
    for key in ("ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#prompt")).to_contain_text("to play")
    page.locator("#play").tap()
    expect(page.locator("#prompt")).to_contain_text("win")
    expect(page.locator("#play span")).to_have_text("Play")

    page.goto(f"{server.url}/fair/")
    assert_accessible(page)
