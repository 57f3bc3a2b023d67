from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.rules import local_table
from tests.support.tables import make_user

BUTTONS = "[...document.querySelectorAll('#actions .button')].map((one) => one.offsetLeft)"


def test_calling_and_decking_by_keyboard_moves_no_button(server, new_page):
    table, first, second = local_table(ada := make_user(), make_user(), called=False)
    sign_in(page := new_page(viewport={"width": 320, "height": 568}), server, ada)
    page.goto(server.url + table.get_absolute_url())
    expect(page.locator("#table[data-live] #last-card")).to_have_text("Semi last card")
    places = page.evaluate(BUTTONS)
    assert_accessible(page)

    page.focus(f"#hand [value={first}]")
    page.keyboard.press("l")
    expect(page.locator("#latest")).to_have_text("You called Semi last card")
    page.keyboard.press("Enter")
    expect(page.locator("#market")).to_have_text("Done")
    expect(page.locator("#hand [name=move]")).to_have_attribute("value", str(second))
    assert page.evaluate(BUTTONS) == places

    page.keyboard.press("m")
    expect(page.locator("#latest")).to_have_text("You finished decking")

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Say ball, angle and carpet").click()
    expect(page.locator("#exits")).to_contain_text("Say circle, triangle and square")
