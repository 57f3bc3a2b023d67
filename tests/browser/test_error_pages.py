from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_error_pages_fit_a_phone_and_lead_back_to_the_lounge(server, new_page):
    page = new_page()
    assert page.goto(f"{server.url}/nowhere/").status == 404
    assert_accessible(page)
    expect(page.get_by_role("link", name="Back to the lounge")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Back to the lounge").click()
    page.wait_for_url(f"{server.url}/")
    page.context.clear_cookies()
    page.get_by_role("button", name="Play now").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("That page went stale")
    assert_accessible(page)

    page.get_by_role("link", name="Back to the page").click()
    page.get_by_role("button", name="Play now").first.click()
    expect(page.locator("#hand")).to_be_visible()
