"""Driving the site in Chromium as a person would."""

import os
import shutil
import time

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import Error as PlaywrightError

from tests.support.services import program

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Describing every element that passes, and sending that back, costs more than the checks do.
# Only the rules about colour can answer differently in the other colours, so only they run twice.
_VIOLATIONS = """async (tags) => {
  const run = async (runOnly) =>
    (await axe.run({ runOnly, resultTypes: ["violations"] })).violations;
  const found = await run(tags), root = document.documentElement, { colours } = root.dataset;
  if (!document.getElementById("colours")) return found;
  root.dataset.colours = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  found.push(...(await run(["color-contrast", "link-in-text-block"])));
  if (colours) root.dataset.colours = colours;
  else delete root.dataset.colours;
  return found;
}"""
# The admin's sizes are Django's.
SMALL_TEXT = """() => [...document.querySelectorAll("body *")].flatMap((one) => {
  if (location.pathname.startsWith("/admin/") || !one.checkVisibility()) return [];
  const own = [...one.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("");
  return [null, "::before", "::after"].flatMap((part) => {
    const { fontSize, content } = getComputedStyle(one, part);
    const text = (part ? content.match(/^"(.+)"/)?.[1] ?? "" : own).trim();
    return text && parseFloat(fontSize) < 12 && !one.closest(".unseen")
      ? [`${fontSize}: ${text}`] : [];
  });
})"""

_NEXT_TAP = """() => {
  const open = (selector) => document.querySelector(selector) && selector;
  const card = '#hand button[data-card]:not([aria-disabled])';
  const callFirst = open(card) || document.querySelectorAll('#hand [data-card]').length === 1;
  if (open('.sent')) return null;
  return open('[data-game-over]') || open('#picker:popover-open button[name=move]')
    || (callFirst && open('button[value=last-card]:enabled')) || open(card)
    || open('#market:enabled');
}"""

WATCH_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) { send.call(window.used_socket = this, text) };
}"""
_PING_AND_WAIT = """() => new Promise((done) => {
  if (window.used_socket?.readyState !== WebSocket.OPEN) return done();
  used_socket.addEventListener("message", ({ data }) => data === " " && done());
  used_socket.send("{}");
})"""


def launch(playwright, *arguments, whole=False, profile=None, **options):
    """Chromium's headless shell if it is installed, since its pages cost a third as much to open.

    It can neither install a site nor keep a page for Back, which need the `whole` browser.
    With a `profile` folder it gives a context, whose storage outlives it.
    """
    shell = None if whole else shutil.which("chromium-headless-shell")
    path = os.environ.get("CHROMIUM") or shell or program("chromium", "chromium")
    options |= {"executable_path": path, "args": ["--disable-quic", "--disable-gpu", *arguments]}
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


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
            target = _next_tap(page)
            if target == "[data-game-over]":
                playing.remove(page)
            elif target:
                _tap(page, target)
            else:
                page.wait_for_timeout(30)


def wait_for_answers(page):
    """Until the server has dealt with all that a page sent. It must have run `WATCH_SOCKET`."""
    page.evaluate(_PING_AND_WAIT)


def assert_accessible(page):
    """WCAG 2.2 AA by daylight and in the evening, and no text under 12 px."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate(_VIOLATIONS, WCAG_22_AA)
    assert not violations, AxeResults({"violations": violations}).generate_report()
    assert page.evaluate(SMALL_TEXT) == []


def _next_tap(page):
    try:
        return page.evaluate(_NEXT_TAP)
    except PlaywrightError as error:
        # A form sent twice loads the table twice.
        if "because of a navigation" not in error.message:
            raise
        return None


def _tap(page, target):
    try:
        page.locator(target).first.click(timeout=1000)
    except PlaywrightError:
        # The table moved on between looking and tapping, as it can for anyone.
        return
