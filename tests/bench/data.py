"""What playing costs in data: `python -m tests.bench.data [--detail]`.

Chromium, dressed as an Android phone, plays against the house through a proxy that counts TCP
payload in both directions. It exits with 1 if a figure is over its budget.
"""

import argparse
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.services import program

FIRST, LATER = "First visit, from the lounge to a dealt hand", "The same on a later visit"
MOVE, IDLE = "One move at a four-seat table", "An idle minute at a table"
BUDGETS = {FIRST: 80_000, LATER: 15_000, MOVE: 300, IDLE: 2_000}
MOVES = 200

# Makes the first move on offer after each update, until the game is over.
PLAY_TO_THE_END = """() => new Promise((finish) => {
  const form = document.getElementById("table");
  const choices = ["[value=last-card]", "[data-card]", "[value^=whot]", "#market"];
  function act() {
    if (form.querySelector("[data-game-over]")) return finish();
    const offered = choices.map((choice) => form.querySelector(`[name=move]${choice}:enabled`));
    if (offered.some(Boolean)) form.requestSubmit(offered.find(Boolean));
  }
  form.addEventListener("table:frame", () => setTimeout(act));
  act();
})"""


@contextmanager
def phone(playwright, profile):
    """A browser that keeps its cache and cookies in this folder from one visit to the next."""
    dress = dict(playwright.devices["Moto G4"])
    del dress["default_browser_type"]
    path = os.environ.get("CHROMIUM") or program("chromium", "chromium")
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=path, **dress
    ) as browser:
        browser.set_default_timeout(120_000)
        yield browser.pages[0]


def visit(page, proxy):
    """From the lounge to a dealt hand, with all that a phone fetches behind the page."""
    before = proxy.total
    page.goto(proxy.url)
    page.wait_for_selector("[data-live]")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    # A phone's browser does this unasked: it fetches the manifest and an icon.
    page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    _settle(page, proxy)
    _deal(page)
    _settle(page, proxy)
    return proxy.total - before


def play(page, proxy, moves):
    """The mean cost of a turn move, anybody's, over whole games with their results."""
    spent = made = 0
    while made < moves:
        before, first = proxy.total, _step(page)
        page.evaluate(PLAY_TO_THE_END)
        spent, made = spent + proxy.total - before, made + _step(page) - first
        page.goto(proxy.url)
        _deal(page)
    return round(spent / made)


def idle(page, proxy):
    """A minute from the start of the player's turn, with the moves that follow their timeout."""
    page.wait_for_selector("#market:enabled")
    before = proxy.total
    page.wait_for_timeout(60_000)
    return proxy.total - before


def _deal(page):
    page.get_by_role("button", name="Play now").click()
    page.wait_for_selector("#table[data-live] #hand [data-card]")
    assert page.locator("[id^=seat-]").count() == 4


def _step(page):
    return int(page.locator("#step").input_value())


def _settle(page, proxy):
    asked = None
    while asked != (asked := len(proxy.requests)):
        page.wait_for_timeout(1500)


def measure(folder, detail):
    figures = {}
    with (
        Server(folder / "data", WHOT_HOUSE_PACE=0.1) as server,
        Proxy(server.port) as proxy,
        sync_playwright() as playwright,
    ):
        with phone(playwright, folder / "phone") as page:
            figures[FIRST] = visit(page, proxy)
            detail(FIRST, proxy.costs)
            figures[MOVE] = play(page, proxy, MOVES)
            figures[IDLE] = idle(page, proxy)
            page.evaluate(PLAY_TO_THE_END)
        proxy.costs.clear()
        with phone(playwright, folder / "phone") as page:
            figures[LATER] = visit(page, proxy)
            detail(LATER, proxy.costs)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--detail", action="store_true", help="list what each request cost")
    wanted = parser.parse_args()

    def detail(visit, costs):
        if wanted.detail:
            print(
                visit,
                *(f"{cost:8,} {request}" for request, cost in costs.items()),
                sep="\n",
                flush=True,
            )

    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), detail)
    print("| | bytes | budget |\n|---|--:|--:|")
    for name, budget in BUDGETS.items():
        print(f"| {name} | {figures[name]:,} | {budget:,} |")
    return any(figures[name] > budget for name, budget in BUDGETS.items())


if __name__ == "__main__":
    sys.exit(main())
