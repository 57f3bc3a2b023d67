"""From a night to its table by the blank page, which the browser fetched while it waited."""

import re
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from lounge.nights.models import Night
from tests.bench.tab import Tab
from tests.support.browser import assert_accessible, sign_in
from tests.support.nights import make_night, people, play_round, tables_of
from tests.support.processes import on_processes
from tests.support.proxy import Proxy

ONCE = re.compile(r"^/(sw\.js|offline/|manifest)|\.(svg|png|ico)$")
TABLE = re.compile(r"/t/\w+/$")


@pytest.fixture
def line(server):
    with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def night(lounge_db):
    return make_night(*people(2), starts=timezone.now() + timedelta(hours=1))


def wait_at(night, page, line):
    page.goto(line.url + night.get_absolute_url())
    page.wait_for_selector("body[data-live]")
    page.wait_for_load_state("networkidle")


def arrive(night, page, line):
    sign_in(page, line, night.entrants.first().user)
    wait_at(night, page, line)


def deal(night, page):
    Night.objects.update(due_at=timezone.now())
    page.wait_for_url(TABLE)
    expect(page.locator("#table[data-blank] #hand")).to_be_visible()
    return tables_of(night)[0].get_absolute_url()


def asked(line):
    """Since this was last called, apart from what no live page waits for."""
    paths = {request.split()[1].partition("?")[0] for request in line.requests}
    line.requests.clear()
    return {path for path in paths if not ONCE.search(path)}


def test_a_deal_costs_only_a_socket_in_chromium_and_in_the_benchmark(server, new_page, line, night):
    page = new_page()
    arrive(night, page, line)
    waiting = asked(line)
    table = deal(night, page)
    page.wait_for_load_state("networkidle")
    assert page.url == line.url + table
    assert asked(line) == {f"/ws{table}"}

    async def as_the_benchmark_does():
        with closing(Tab(line.port)) as tab:
            tab.cookies |= page_cookies
            await tab.visit(night.get_absolute_url())
            await tab.frame()
            assert asked(line) == waiting
            await tab.follow(table)
            assert 'id="hand"' in await tab.frame()
            assert asked(line) == {f"/ws{table}"}

    page_cookies = {one["name"]: one["value"] for one in page.context.cookies()}
    on_processes(as_the_benchmark_does, count=0)


def test_the_next_round_needs_no_new_blank_page(server, new_page, line, night):
    page = new_page()
    arrive(night, page, line)
    deal(night, page)
    Night.objects.update(paused=True)
    play_round(night)
    asked(line)
    wait_at(night, page, line)
    table, own = deal(night, page), night.get_absolute_url()
    assert asked(line) == {own, f"/ws{own}", f"/ws{table}"}


def test_it_is_the_whole_table_with_its_menu_its_talk_reload_and_back(
    server, new_page, line, night
):
    page = new_page(reduced_motion="reduce")
    arrive(night, page, line)
    table = deal(night, page)
    expect(page.locator("#hand :focus")).to_have_count(1)
    expect(page.locator("#announcer")).to_contain_text(page.inner_text("#prompt"))
    assert_accessible(page)

    page.get_by_role("button", name="Talk", exact=True).click()
    phrase = page.locator("[name=phrase]").first
    words = phrase.inner_text()
    phrase.click()
    expect(page.locator("#talk")).to_contain_text(words)
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#menu [data-link]")).to_have_text(line.url + table)
    page.get_by_role("link", name="Players").click()
    expect(page.locator("#players-sheet")).to_contain_text(str(night.entrants.last()))

    page.go_back()
    expect(page.get_by_role("link", name="Go to your table")).to_be_visible()
    page.go_forward()
    page.reload()
    expect(page.locator("#table[data-live]:not([data-blank]) #hand")).to_be_visible()
    assert page.url == line.url + table


def test_it_fills_by_polling_and_in_its_language_if_the_socket_is_refused(
    server, new_page, line, night
):
    page, other = new_page(locale="fr"), night.entrants.last().user
    arrive(night, page, line)
    line.sockets = "blocked"
    table = deal(night, page)
    assert page.get_attribute("html", "lang") == "fr"
    expect(page.locator(".pile > span").last).not_to_have_text("Call card")
    if not page.locator("#market:enabled").count():
        other_page = new_page()
        sign_in(other_page, server, other)
        other_page.goto(server.url + table)
        other_page.locator("#market").click()
    page.locator("#market:enabled").click()
    expect(page.locator("#hand")).to_have_attribute("data-made", "1")


@pytest.mark.parametrize("address", ["", "#//127.0.0.1/", "#/t/../admin/"])
def test_a_blank_page_that_stands_for_no_address_here_leads_to_the_lounge(
    server, new_page, address
):
    page = new_page()
    page.goto(f"{server.url}/tables/blank/{address}", wait_until="commit")
    page.wait_for_url(f"{server.url}/")


def test_a_blank_page_for_a_table_that_is_gone_says_so(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/tables/blank/#/t/ABCDEFGH/", wait_until="commit")
    expect(page.locator(".masthead")).to_be_visible()
    assert page.url == f"{server.url}/t/ABCDEFGH/"
