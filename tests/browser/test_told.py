"""Somebody who is on another page, or at a table that has gone, is told and led on."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from lounge.hall import quick_match
from lounge.hall.kinds import QuickMatchTable
from lounge.tables.models import RulePreset, Table
from tests.support.browser import assert_accessible, sign_in
from tests.support.tables import make_user, waiting_table


def test_a_host_who_is_away_is_called_back_and_one_who_is_there_is_not(server, new_page):
    table = waiting_table(ada := make_user("Ada"), seats=3)
    host, address = new_page(), server.url + table.get_absolute_url()

    def sit(name):
        sign_in(friend := new_page(), server, make_user(name))
        friend.goto(address)
        friend.get_by_role("button", name="Take a seat").click()
        expect(friend.get_by_text("Waiting for Ada")).to_be_visible()

    sign_in(host, server, ada)
    with host.expect_websocket() as opened:
        host.goto(address)
    opened.value.wait_for_event("framereceived")
    sit("Bayo")
    assert not ada.notices.exists()

    host.goto(server.url)
    sit("Chi")
    expect(host.locator("#unread")).to_contain_text("Your table has filled: Chi took the last seat")
    assert_accessible(host)
    host.locator("#unread").get_by_role("button", name="Open").click()
    expect(host.get_by_role("button", name="Start the game")).to_be_visible()
    expect(host.locator("#unread")).to_be_empty()


def test_a_partner_who_has_reached_the_table_goes_back_to_the_queue(server, new_page):
    party = make_user("Ada"), make_user("Bayo")
    table = quick_match.seat(QuickMatchTable, party, RulePreset.objects.first(), rated=True)
    Table.objects.filter(pk=table.pk).touch(deal_at=timezone.now() + timedelta(hours=1))
    ada, bayo = pages = new_page(), new_page()
    for page, user in zip(pages, party, strict=True):
        sign_in(page, server, user)
        page.goto(server.url + table.get_absolute_url())
    ada.get_by_role("button", name="Leave").first.click()
    expect(bayo.get_by_role("heading", name="Finding you a game")).to_be_visible()
    expect(bayo.locator("#unread")).to_contain_text("Ada left just as you were matched")
