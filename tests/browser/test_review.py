from playwright.sync_api import expect

from lounge.tables.games import records
from tests.support.browser import assert_accessible
from tests.support.reviews import badly_played
from tests.support.tables import make_user
from whot.review.report import review


def test_a_position_is_tried_again_with_no_script(server, new_page):
    game = badly_played(make_user("Ada"))
    at, _, choice = review(records.record_of(game), 0).moments[-1]
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/games/{game.key}/")
    page.get_by_role("link", name="Review").click()
    moment = page.locator(f".moment[data-at='{at}']")

    def attempt(move):
        if move.need:
            moment.locator("button[value=whot]").first.click()
        moment.locator(f"button[value='{move}']").press("Enter")
        expect(moment.locator(".reply")).to_be_in_viewport()

    attempt(choice.played)
    expect(moment.locator(".reply")).to_contain_text("Try another")
    expect(moment.get_by_text("The master would")).to_be_hidden()
    attempt(choice.best)
    expect(moment.get_by_text("The master would")).to_be_visible()

    checked = new_page()
    checked.goto(page.url)
    assert_accessible(checked)
