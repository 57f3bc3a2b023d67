from playwright.sync_api import expect

from lounge.solo.daily import deals
from lounge.solo.ladder import climbs
from lounge.solo.ladder.stops import STOPS
from tests.browser.scenes import FROZEN
from tests.support.browser import assert_accessible, sign_in
from tests.support.solo import has_won, lose, win
from tests.support.tables import make_user

ADVISED = ".advised:visible:enabled"


def assert_well_made(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.locator(".button.go")).to_have_count(1)


def test_a_newcomer_taps_what_the_guide_points_at_wins_and_sets_off(server, new_page):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("button", name="Learn in two minutes").click()
    advice = page.locator("#advice[data-move]")
    expect(advice).to_contain_text("Match the call card’s shape")
    assert_accessible(page)
    for _ in range(13):
        move, said = advice.get_attribute("data-move"), advice.inner_text()
        page.locator(ADVISED).first.click()
        if move.startswith("whot"):
            page.locator("#shapes .advised").click()
        expect(advice.filter(has_text=said)).to_have_count(0)
    expect(page.locator("#result")).to_contain_text("That is Whot!")
    page.get_by_role("link", name="Climb the ladder").click()
    page.get_by_role("link", name="First stop: Agege").click()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#layout")).to_contain_text("Baba Ludo")


def test_the_pages_are_accessible_and_fit_the_narrowest_phone(serve, new_page):
    ada = make_user(is_guest=True)
    has_won(ada, STOPS[:4], unaided=True)
    win(climbs.begin(ada, STOPS[4]))
    lose(deals.begin(make_user()).table)
    server, page = serve(WHOT_HOUSE_PACE=FROZEN), new_page(viewport={"width": 320, "height": 520})
    sign_in(page, server, ada)
    for path in ("/learn/", "/ladder/", "/ladder/surulere/", "/ladder/lekki/", "/daily/"):
        page.goto(server.url + path)
        assert_well_made(page)
    win(deals.begin(ada).table)
    page.reload()
    expect(page.get_by_text("1st, like you")).to_be_visible()
    assert_well_made(page)


def test_the_ladder_and_the_daily_deal_need_no_javascript(serve, new_page):
    server = serve(WHOT_HOUSE_PACE=FROZEN)
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/ladder/agege/")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#hand [data-card]")).to_have_count(6)
    page.goto(f"{server.url}/daily/")
    page.get_by_role("button", name="Deal my cards").click()
    page.get_by_role("button", name="Leave it, and carry on").click()
    expect(page).to_have_title("Today’s deal · Whot Lounge")
    expect(page.locator("#hand [data-card]").first).to_be_visible()
