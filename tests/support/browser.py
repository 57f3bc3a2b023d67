"""Driving the site in Chromium as a person would."""

import time

from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import Error as PlaywrightError

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

_NEXT_TAP = """() => {
  const open = (selector) => document.querySelector(selector) && selector;
  const card = '#hand button[data-card]:not([aria-disabled])';
  const callFirst = open(card) || document.querySelectorAll('#hand [data-card]').length === 1;
  return open('[data-game-over]') || open('#picker:popover-open button[name=move]')
    || (callFirst && open('button[value=last-card]:enabled')) || open(card)
    || open('#market:enabled');
}"""


def sign_in(page, server, user):
    client = Client()
    client.force_login(user)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": server.url}
    page.context.add_cookies([cookie])


def play_to_the_end(*pages, seconds=150):
    """Tap a playable card, or the market, on each page until every one shows the result."""
    deadline, playing = time.monotonic() + seconds, list(pages)
    while playing:
        assert time.monotonic() < deadline, playing[0].inner_text("body")
        for page in list(playing):
            target = page.evaluate(_NEXT_TAP)
            if target == "[data-game-over]":
                playing.remove(page)
            elif target:
                _tap(page, target)
            else:
                page.wait_for_timeout(15)


def assert_accessible(page):
    results = Axe().run(page, options={"runOnly": {"type": "tag", "values": WCAG_22_AA}})
    assert results.violations_count == 0, results.generate_report()


def _tap(page, target):
    try:
        page.locator(target).first.click(timeout=500)
    except PlaywrightError:
        # The table moved on between looking and tapping, as it can for anyone.
        return
