import re
from datetime import timedelta

from playwright.sync_api import expect

from lounge.hall.models import Seeker
from lounge.tables.models import Table
from tests.support.browser import assert_accessible, sign_in
from tests.support.results import regular, result
from tests.support.services import wait_until
from tests.support.tables import dealt_table, make_user, play_out
from tests.support.visitors import Visitor


def test_the_lounge_is_live_from_stepping_in_to_the_wall(server, new_page):
    ada, host, guest = regular("Adébáyọ̀"), new_page(), new_page()
    sign_in(host, server, ada)
    for page in (host, guest):
        page.goto(server.url)
    expect(guest.locator("#people")).to_have_text("Adébáyọ̀")
    for first_screen in (".start .go", ".code-box"):
        expect(guest.locator(first_screen)).to_be_in_viewport(ratio=1)
    guest.get_by_role("button", name="Step into the room").click()
    expect(host.locator("#headcount")).to_have_text("2 here")

    result(ada, regular())
    expect(guest.locator("#wall [data-player='Adébáyọ̀']")).to_have_attribute("data-wins", "1")
    expect(host.locator("#own-place")).to_have_text("You are 1st, with 1 win.")

    host.select_option("[name=seats]", "6")
    host.select_option("[name=rules]", "lagos-hotel")
    expect(host.locator("[name=seats]")).to_have_value("4")
    host.get_by_label("List my table").check()
    host.get_by_role("button", name="Play with friends").click()
    expect(guest.locator("#open-tables")).to_contain_text("Lagos Hotel · 1/4")
    expect(guest.locator("#headcount")).to_have_text("1 here")

    host.get_by_role("link", name="Invite someone from the lounge").click()
    host.get_by_role("button", name="Invite Guest").click()
    expect(host.locator(".roll")).to_contain_text("Invited")
    expect(guest.locator(".invitation")).to_contain_text("Adébáyọ̀ invites you")
    expect(guest).to_have_title(re.compile("You are invited"))
    assert guest.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(guest)
    guest.get_by_role("button", name="Accept").click()
    expect(host.locator("#seats")).to_contain_text("Guest")

    table = Table.objects.get(host=ada)
    for path in ("/champions/", f"/t/{table.code}/invite/"):
        host.goto(server.url + path)
        assert_accessible(host)


def test_quick_match_seats_a_browser_with_javascript_and_one_without(server, new_page):
    scripted, plain = new_page(), new_page(java_script_enabled=False)
    scripted.goto(server.url)
    scripted.get_by_role("button", name="Quick match").click()
    expect(scripted.locator("h1")).to_have_text("Finding you a game")
    Seeker.objects.update(since=Seeker.objects.get().since - timedelta(seconds=15))
    expect(scripted.get_by_role("button", name="Play the house")).to_be_visible()
    assert_accessible(scripted)
    plain.goto(server.url)
    plain.get_by_role("button", name="Quick match").click()
    for page in (scripted, plain):
        expect(page).to_have_url(re.compile("/t/"))
    assert scripted.url == plain.url
    expect(scripted.locator("#hand [data-card]").first).to_be_visible()


def test_a_page_left_on_a_result_follows_its_player_to_a_quick_match(server, new_page):
    play_out(old := dealt_table(ada := make_user()))
    sign_in(page := new_page(), server, ada)
    page.goto(server.url + old.get_absolute_url())
    expect(page.locator("#table[data-live]")).to_be_attached()
    seekers = [Visitor(server, user) for user in (ada, make_user())]
    for seeker in seekers:
        seeker.post("/quick/")
    wait_until(lambda: "/quick/" not in [one.get("/quick/").url.path for one in seekers], "a match")
    expect(page).to_have_url(server.url + Table.objects.get(kind="quick").get_absolute_url())
