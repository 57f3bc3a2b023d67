"""The question before something that cannot be undone outlasts a page's timed reload."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from lounge.home import apartments
from lounge.realtime import presence
from tests.support.browser import sign_in
from tests.support.nights import fresh, make_night, people
from tests.support.tables import dealt_table, make_user, state_of


@pytest.fixture
def ada(server):
    return make_user("Ada")


@pytest.fixture
def page(server, new_page, ada):
    page = new_page(java_script_enabled=False)
    sign_in(page, server, ada)
    return page


def confirm_after_a_reload(page, question, answer):
    yes = page.get_by_role("button", name=answer)
    expect(yes).to_be_hidden()
    with page.expect_navigation():
        page.get_by_text(question).click()
    page.reload()
    expect(yes).to_be_in_viewport()
    with page.expect_navigation():
        yes.click()
    expect(yes).to_be_hidden()


def test_leaving_a_game(server, page, ada):
    table = dealt_table(ada, make_user("Bola"), house_rules={"turn_seconds": 300})
    page.goto(server.url + table.get_absolute_url())
    page.get_by_role("button", name="Menu").click()
    confirm_after_a_reload(page, "Leave the table", "Yes, leave this game")
    assert state_of(table).people[0].status == "left"


def test_starting_a_night_early(server, page, ada):
    players, day = people(2), timezone.localdate() + timedelta(days=7)
    night = make_night(*players, organiser=ada, starts=f"{day}T20:00")
    page.goto(server.url + night.get_absolute_url())
    for player in players:
        presence.check_in(night.topic, player.pk)
    confirm_after_a_reload(page, "Start the night now", "Yes, start it now")
    assert fresh(night).round == 1


def test_changing_an_apartments_link(server, page, ada):
    old = apartments.of(ada).link
    page.goto(f"{server.url}/home/")
    confirm_after_a_reload(page, "Change the link", "Make a new link")
    assert apartments.of(ada).link != old
