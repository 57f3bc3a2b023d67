"""What any live page gets from its declaration: a socket, a poll, and a reload when outdated."""

import os
import re
from contextlib import suppress

import httpx
import pytest
from django.conf import settings
from playwright.sync_api import expect

from lounge.realtime import versions
from tests.support.browser import sign_in
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.tables import dealt_table, make_user

NO_SOCKETS = "window.WebSocket = function () { throw new DOMException('', 'SecurityError') }"
MARK = "document.body.id = 'first-load'"


class DevelopmentServer(Server):
    def _launch(self, arguments, log):
        return super()._launch(["runserver", "--noreload", str(self.port)], log)

    def wait_until_open(self):
        def is_open():
            assert self.process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz").is_success

        wait_until(is_open, "the server", seconds=180)
        return self


def test_a_new_page_and_a_table_are_live_under_runserver(lounge_db, new_page):
    with DevelopmentServer(
        settings.WHOT_DATA_DIR,
        DJANGO_SETTINGS_MODULE="tests.browser.example_page.settings",
        DATABASE_URL=os.environ.get("DATABASE_URL"),
        WHOT_DEBUG=1,
    ) as server:
        connected, polling = new_page(), new_page()
        polling.add_init_script(NO_SOCKETS)
        for page in connected, polling:
            page.goto(f"{server.url}/members/")
            expect(page.locator("#count")).to_have_text("0")
            page.evaluate(MARK)
        ada = make_user("Ada")
        expect(connected.locator("#first-load[data-live] #count")).to_have_text("1")
        expect(polling.locator("#first-load:not([data-live]) #count")).to_have_text("1")

        sign_in(connected, server, ada)
        connected.goto(server.url + dealt_table(ada).get_absolute_url())
        connected.click("#table[data-live] #market:enabled")
        expect(connected.locator("#hand")).not_to_have_attribute("data-made", "0")
        assert "Traceback" not in server.log


@pytest.mark.parametrize("script", ["", NO_SOCKETS], ids=["socket", "poll"])
def test_a_page_of_another_version_reloads_itself(server, new_page, script):
    def outdate(route):
        html = route.fetch().text()
        route.fulfill(body=re.sub('data-version="', r"\g<0>old", html), content_type="text/html")

    ada, page = make_user("Ada"), new_page(service_workers="block")
    page.add_init_script(script)
    sign_in(page, server, ada)
    for path in "/", dealt_table(ada).get_absolute_url():
        page.route(server.url + path, outdate, times=1)
        page.goto(server.url + path, wait_until="commit")
        expect(page.locator(f"[data-version='{versions.current()}']")).to_be_attached()


def test_a_script_that_only_hands_frames_to_htmx_reloads_too(server, new_page):
    """The scripts of version 0.2.0 do no more than this."""
    page = new_page()
    page.goto(f"{server.url}/#room")
    page.evaluate(MARK)
    swap = "(frame) => htmx.swap(document.body, frame, { swapStyle: 'none', settleDelay: 0 })"
    page.evaluate(swap, versions.RELOAD)
    expect(page.locator("body:not(#first-load) #room")).to_be_visible()
