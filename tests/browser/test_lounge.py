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
    for first_screen in (".start .go", "#seekers", "#choices"):
        expect(guest.locator(first_screen)).to_be_in_viewport(ratio=1)
    guest.get_by_role("button", name="Step into the room").click()
    expect(host.locator("#headcount")).to_have_text("2 here")

    result(ada, regular())
    expect(guest.locator("#wall [data-player='Adébáyọ̀']")).to_have_attribute("data-wins", "1")
    expect(host.locator("#own-place")).to_have_text("You are 1st, with 1 win.")

    expect(host.locator("[name=seats]")).to_be_hidden()
    host.get_by_text("Naija Classic · 4 players · Normal").click()
    host.select_option("[name=seats]", "6")
    host.get_by_label("Lagos Hotel Quick and simple").check()
    expect(host.locator("[name=seats]")).to_have_value("4")
    expect(host.locator("#choices > summary")).to_have_text("Lagos Hotel · 4 players · Normal")
    assert_accessible(host)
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
    scripted.get_by_role("button", name="Play someone online").click()
    expect(scripted.locator("h1")).to_have_text("Finding you a game")
    Seeker.objects.update(since=Seeker.objects.get().since - timedelta(seconds=15))
    expect(scripted.locator(".go")).to_have_text("Play the house")
    assert_accessible(scripted)
    plain.goto(server.url)
    plain.get_by_role("button", name="Play someone online").click()
    for page in (scripted, plain):
        expect(page).to_have_url(re.compile("/t/"))
    assert scripted.url == plain.url
    expect(scripted.locator("#hand [data-card]").first).to_be_visible()


def test_someone_who_plays_the_house_while_waiting_meets_the_next_to_come(server, new_page):
    first, second = new_page(), new_page()
    first.goto(server.url)
    first.get_by_role("button", name="Play someone online").click()
    first.get_by_role("button", name="Play the house").click()
    expect(first.locator("#table[data-live]")).to_be_attached()
    second.goto(server.url)
    expect(second.locator("#playing")).to_contain_text("1 playing now")
    second.get_by_role("button", name="someone is waiting").click()
    expect(second.locator("#search")).to_contain_text("We are asking them now")
    first.get_by_role("button", name="Play them").click()
    expect(second).to_have_url(re.compile("/t/"))
    expect(first).to_have_url(second.url)
    expect(first.locator("#unread")).to_be_empty()


def test_following_a_player_and_challenging_them_when_they_come_in(server, new_page):
    ada, bayo = make_user("Ada"), make_user("Bayo")
    sign_in(hers := new_page(), server, ada)
    sign_in(his := new_page(), server, bayo)
    hers.goto(f"{server.url}/players/{bayo.pk}/challenge/")
    hers.get_by_role("button", name="Follow").click()
    expect(hers.get_by_role("button", name="Unfollow")).to_be_visible()
    assert_accessible(hers)
    hers.goto(f"{server.url}/lounge/following/")
    assert_accessible(hers)
    hers.goto(server.url)
    his.goto(server.url)
    expect(hers.locator("#followed")).to_contain_text("Bayo is in the lounge")
    assert_accessible(hers)
    hers.get_by_role("button", name="Ask Bayo to a game").click()
    expect(hers.locator("h1")).to_have_text("Waiting for Bayo")
    assert_accessible(hers)
    expect(his.locator("#unread")).to_contain_text("Ada challenges you to a rated game.")
    his.get_by_role("button", name="Accept").click()
    expect(hers).to_have_url(re.compile("/t/"))
    expect(his).to_have_url(hers.url)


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
