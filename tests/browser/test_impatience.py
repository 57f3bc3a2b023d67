"""An impatient person on a slow line, with the back/forward cache on as it is in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from lounge.tables.models import Game, Seat
from tests.support.browser import assert_accessible, launch, play_to_the_end, sign_in
from tests.support.members import PASSWORD
from tests.support.proxy import Proxy
from tests.support.results import regular, result
from tests.support.tables import make_user, waiting_table

TWICE = "(button) => { button.click(); setTimeout(() => button.click(), 300); }"


@pytest.fixture
def line(server):
    with Proxy(server.port) as proxy:
        proxy.delay = 0.2
        yield proxy


@pytest.fixture
def phone(playwright):
    options = {"whole": True, "ignore_default_args": ["--disable-back-forward-cache"]}
    with launch(playwright, **options) as browser:
        yield browser.new_context(viewport={"width": 360, "height": 640}).new_page()


def tap_twice(page, name):
    page.get_by_role("button", name=name, exact=True).evaluate(TWICE)


def go_back(page):
    """Gives whether the page came from the back/forward cache."""
    page.evaluate("setTimeout(() => history.back())")
    page.wait_for_function("document.getElementById('new-table')")
    return page.evaluate("Boolean(window.wasHere)")


@pytest.mark.usefixtures("short_games")
def test_a_first_visitor_joins_a_friend_and_finishes_a_game(server, line, phone, new_page):
    table = waiting_table(ada := make_user("Ada"))
    sign_in(friend := new_page(reduced_motion="reduce"), server, ada)
    friend.goto(server.url + table.get_absolute_url())

    phone.goto(line.url)
    phone.evaluate("window.wasHere = true")
    tap_twice(phone, "Play with friends")
    expect(phone.locator("#seats")).to_contain_text("host")
    assert go_back(phone)
    tap_twice(phone, "Play now")
    expect(phone.locator("h1")).to_have_text("You have a seat already")

    phone.goto(line.url + table.get_absolute_url())
    tap_twice(phone, "Take a seat")
    expect(phone.locator("h1")).to_have_text("You have a seat already")
    tap_twice(phone, "Leave it, and carry on")
    expect(phone.locator("#actions")).to_contain_text("Waiting for Ada")
    guest = User.objects.get(is_guest=True)
    assert {seat.user for seat in Seat.objects.all()} == {ada, guest}

    line.delay = 0.02
    tap_twice(friend, "Start the game")
    expect(phone.locator("#hand button").first).to_be_visible()
    phone.emulate_media(reduced_motion="reduce")
    play_to_the_end(phone, friend)
    assert [player.user for player in Game.objects.get().players.all()] == [ada, guest]


def test_play_now_after_back_is_cut_like_any_other(line, phone):
    phone.goto(line.url)
    phone.evaluate("window.wasHere = true")
    for number in (1, 2):
        tap_twice(phone, "Play now")
        expect(phone.locator("#table[data-live] #hand button").first).to_be_visible()
        assert Game.objects.count() == number
        assert Game.objects.latest("pk").cuts
        if number == 1:
            Game.objects.update(ended_at=Game.objects.get().dealt_at, ending="closed")
            assert go_back(phone)


def test_signing_up_in_a_second_tab_leaves_the_first_in_its_game(line, phone):
    phone.goto(line.url)
    phone.get_by_role("button", name="Play now").click()
    expect(phone.locator("#table[data-live] .seat.me")).to_be_visible()
    other = phone.context.new_page()
    other.goto(f"{line.url}/accounts/signup/")
    for label, value in {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}.items():
        other.fill(f"[name={label}]", value)
    line.delay = 0.6
    with phone.expect_navigation():
        tap_twice(other, "Sign up")
    expect(other.locator("main")).to_contain_text("Welcome to the lounge, Ada")
    expect(phone.locator("#table[data-live] .seat.me")).to_be_visible()
    assert Seat.objects.get().user.name == "Ada"


def test_removal_asks_first_and_both_sides_see_it(server, new_page):
    table = waiting_table(ada := make_user("Ada"), bayo := make_user("Bayo"))
    host, friend = new_page(), new_page()
    for page, user in ((host, ada), (friend, bayo)):
        sign_in(page, server, user)
        page.goto(server.url + table.get_absolute_url())
        expect(page.locator("#table[data-live]")).to_be_attached()
    expect(host.locator("[data-cut-wanted]")).to_have_count(0)
    expect(friend.locator("[data-cut-wanted]")).to_have_count(0)
    host.get_by_label("Remove Bayo").click()
    assert table.seats.count() == 2
    assert_accessible(host)
    host.get_by_role("button", name="Remove Bayo from the table").click()
    expect(friend.locator("#unread")).to_contain_text("removed you from Table")
    assert_accessible(friend)
    friend.get_by_role("button", name="Got it").click()
    expect(friend.locator("#unread p")).to_have_count(0)
    host.get_by_role("button", name=re.compile("Let back in")).click()
    friend.locator("#unread").get_by_role("button", name="Take a seat").click()
    expect(friend.locator("#actions")).to_contain_text("Waiting for Ada")
    expect(friend.locator("#unread p")).to_have_count(0)


def test_an_open_champions_page_keeps_up(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/champions/")
    result(regular("Ada"), regular())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("[data-player=Ada]")).to_have_attribute("data-wins", "1")
