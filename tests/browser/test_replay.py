import pytest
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
    page.get_by_role("button", name="Share").tap()
    expect(page.locator("[data-link]")).to_have_text(page.url)
    assert page.get_by_role("link", name="WhatsApp").get_attribute("href").endswith("move%3D3")
    assert page.locator(".share img").get_attribute("src").endswith("?seat=0&move=3")
    page.keyboard.press("Escape")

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


@pytest.mark.parametrize("scripted", [True, False])
def test_the_slider_finds_a_move_and_another_seat_keeps_it(server, new_page, scripted):
    game = play_out(dealt_table(make_user("Ada"), make_user("Bayo"), seats=4))
    page = new_page(java_script_enabled=scripted)
    page.goto(f"{server.url}/games/{game.key}/")
    slider = page.get_by_role("slider")
    slider.fill("7")
    if not scripted:
        page.get_by_role("button", name="Go").click()
    expect(page.locator("#actions")).to_have_attribute("data-at", "7")
    page.get_by_label("Forward one move").click()
    expect(page.locator("#actions")).to_have_attribute("data-at", "8")
    expect(slider).to_have_value("8")
    page.get_by_role("button", name="Seat").click()
    page.get_by_role("button", name="Bayo").click()
    expect(page.locator(".whose .name")).to_have_text("Bayo")
    expect(page.locator("#actions")).to_have_attribute("data-at", "8")
    for hand in page.locator(".open-hand").all():
        expect(hand).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("link", name="WhatsApp")).to_be_in_viewport()
    if scripted:
        assert_accessible(page)
