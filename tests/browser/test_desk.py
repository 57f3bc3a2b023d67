"""The desk on a phone, and what players see of it."""

from playwright.sync_api import expect

from lounge.desk import reports
from lounge.desk.models import Announcement, Report
from tests.browser import scenes
from tests.support.browser import assert_accessible, sign_in
from tests.support.notices import say
from tests.support.results import regular, result
from tests.support.rules import make_staff

_UNCOVERED = """() => {
  const banner = document.querySelector('.unread').getBoundingClientRect();
  const cards = [...document.querySelectorAll('#hand [data-card]')];
  return cards.length && cards.every((card) => card.getBoundingClientRect().top >= banner.bottom);
}"""


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_a_report_goes_from_a_profile_through_the_queue_and_back(server, new_page):
    ada, rogue = regular("Ada"), regular("W" * 30)
    for _ in range(3):
        game = result(rogue, ada)
    reports.send(regular(), rogue, "cheating", game, "")
    player, staff = new_page(), new_page()
    sign_in(player, server, ada), sign_in(staff, server, make_staff())

    player.goto(f"{server.url}/players/{rogue.pk}/report/")
    assert_fits_and_is_accessible(player)
    player.get_by_label("Stalling").check()
    player.get_by_role("button", name="Send the report").click()
    expect(player.get_by_text("Report sent")).to_be_visible()
    assert Report.objects.get(reporter=ada).game == game
    for name in "Privacy", "About":
        player.get_by_role("link", name=name, exact=True).click()
        assert_fits_and_is_accessible(player)
    player.goto(server.url)

    for path in "desk/farming/", "desk/champions/", "":
        staff.goto(f"{server.url}/admin/{path}")
        assert_fits_and_is_accessible(staff)
    for link in "2 open reports", rogue.name, "Suspend":
        staff.get_by_role("link", name=link).first.click()
        assert_fits_and_is_accessible(staff)
    staff.get_by_label("Reason").fill("Holding up games")
    staff.get_by_role("button", name="Suspend").click()
    expect(staff.locator(".card.ill")).to_contain_text("Holding up games")
    expect(player.locator("#unread")).to_contain_text("acted on it")


def test_an_announcement_arrives_live_clear_of_the_hand_and_stays_dismissed(serve, new_page):
    table, me = scenes.hand_of_twenty()
    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page()
    sign_in(page, server, me)
    say(me, "A long notice. " * 20)
    scenes.visit(page, server, table)
    before = page.locator("#hand").bounding_box()

    Announcement.objects.create(text=("We restart at ten. " * 9)[:160])
    banner = page.locator("#announcement")
    expect(banner).to_contain_text("We restart")
    assert page.locator("#hand").bounding_box() == before
    assert_accessible(page)
    for width, height in scenes.SIZES.values():
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(_UNCOVERED, timeout=5000)

    banner.get_by_role("button", name="Dismiss").click()
    expect(banner).not_to_contain_text("We restart")
    scenes.visit(page, server, table)
    expect(banner).not_to_contain_text("We restart")
