from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES
from tests.support.browser import assert_accessible, play_to_the_end, sign_in
from tests.support.ratings import rated
from tests.support.results import HOUSE, regular, result
from tests.support.tables import dealt_table, play_out
from whot import house

FITS = "document.documentElement.scrollWidth <= innerWidth"


def one_move_from_the_end(game):
    return game.play(game.turn, house.choose(game.view(game.turn))).over


def test_a_rated_result_leads_to_the_profile_and_on_to_the_list(server, new_page):
    *others, ada = map(regular, ["Bisi", "Chidi", *LONG_NAMES])
    for _ in range(6):
        rated(*others[:2], ada, *others[2:])
    result(ada, HOUSE)
    table = dealt_table(ada, others[0], rated=True, secret="1" * 64)
    play_out(table, until=one_move_from_the_end)
    page, other = new_page(), new_page()
    for one, user in (page, ada), (other, others[0]):
        sign_in(one, server, user)
        one.goto(server.url + table.get_absolute_url())
    play_to_the_end(page, other)

    note = page.get_by_role("link", name="Your rating")
    said = note.inner_text()
    note.click()
    points = page.locator("[data-player=Ada]").get_attribute("data-rating")
    assert points in said
    expect(page.get_by_role("img", name=f"to {points}")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="All ratings").click()
    expect(page.locator("li[data-player=Ada]")).to_have_attribute("data-rating", points)
    assert_accessible(page)
    assert page.evaluate(FITS)

    page.get_by_role("link", name=LONG_NAMES[1]).click()
    expect(page.locator(".score")).to_contain_text("6 \N{EN DASH} 0")
    assert_accessible(page)
    assert page.evaluate(FITS)
