"""What playing costs in data. Run with `-s` to see the figures, and each request's share.

Chromium, dressed as an Android phone, plays through a proxy that counts TCP payload both ways.
"""

import os
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from lounge.desk.views.branding import BrandForm
from lounge.hall import regions
from lounge.realtime.models import Presence
from tests.browser import scenes
from tests.support import logos
from tests.support.browser import sign_in
from tests.support.hall import put_in_the_lounge
from tests.support.proxy import Proxy
from tests.support.results import regular, result
from tests.support.services import program
from tests.support.tables import dealt_table, make_user, waiting_table

FIRST_VISIT, LATER_VISIT, MOVE, IDLE_MINUTE = 80_000, 17_000, 300, 2_000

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


every_language = pytest.mark.parametrize("language", dict(settings.LANGUAGES))


@pytest.fixture
def phone(playwright, tmp_path, language):
    """Starts a browser that keeps its cache and cookies from one start to the next."""
    dress = dict(playwright.devices["Moto G4"], locale=language)
    del dress["default_browser_type"]

    @contextmanager
    def start():
        path = os.environ.get("CHROMIUM") or program("chromium", "chromium")
        launch = playwright.chromium.launch_persistent_context
        with launch(tmp_path, executable_path=path, **dress) as browser:
            browser.set_default_timeout(120_000)
            yield browser.pages[0]

    return start


@every_language
def test_a_first_and_a_later_visit_to_a_busy_lounge(serve, phone):
    check_two_visits(serve, phone)


@pytest.mark.parametrize("language", ["fr"])
def test_the_same_visits_to_a_lounge_with_its_own_name_and_logo(serve, phone):
    give_it_a_brand()
    check_two_visits(serve, phone)


def check_two_visits(serve, phone):
    fill_the_lounge()
    # The house's moves are no part of a visit.
    with Proxy(serve(WHOT_HOUSE_PACE=scenes.FROZEN).port) as proxy:
        with phone() as page:
            first = visit(page, proxy)
            for control in [".bar .menu", "#exits [value=leave-sheet]", "#leave-sheet .danger"]:
                page.locator(control).click()
            page.wait_for_url(f"{proxy.url}/")
        with phone() as page:
            later = visit(page, proxy)
    print(f"First visit: {first:,} bytes. Later visit: {later:,} bytes.")
    assert first <= FIRST_VISIT
    assert later <= LATER_VISIT


@every_language
def test_a_move_at_a_four_seat_table(serve, phone):
    server = serve(WHOT_HOUSE_PACE=0.1)
    spent = made = 0
    with Proxy(server.port) as proxy, phone() as page:
        for secret in secrets():
            sit_down(page, server, proxy, secret)
            first = step(page)
            cost = on_one_socket(proxy, lambda: page.evaluate(PLAY_TO_THE_END))
            if cost is not None:
                spent, made = spent + cost, made + step(page) - first
            if made >= 200:
                break
    assert made >= 200, "The socket kept dropping"
    print(f"One move: {spent / made:.0f} bytes, over {made} moves.")
    assert spent / made <= MOVE


# It takes a minute, so only in the language that is longest.
@pytest.mark.parametrize("language", ["fr"])
def test_an_idle_minute_at_a_table(serve, phone):
    """From the start of the player's turn, with their timeout and the moves that follow it."""
    server = serve(WHOT_HOUSE_PACE=1)
    with Proxy(server.port) as proxy, phone() as page:
        for secret in secrets()[:3]:
            sit_down(page, server, proxy, secret)
            page.wait_for_selector("#market:enabled")
            cost = on_one_socket(proxy, lambda: page.wait_for_timeout(60_000))
            if cost is not None:
                break
    assert cost is not None, "The socket kept dropping"
    print(f"An idle minute: {cost:,} bytes.")
    assert cost <= IDLE_MINUTE


def fill_the_lounge():
    """More tables, people and champions than the lounge page shows."""
    names = "Adaeze Babatunde Chidinma Damilola Emeka Folake Garba Halima Ifeanyi Jumoke Kelechi"
    people = [regular(f"{name} {number}") for number in (7, 234) for name in names.split()]
    for wins, winner in enumerate(people[: regions.LEADERS + 1], 1):
        for loser in people[-wins:]:
            result(winner, loser)
    for number, host in enumerate(people[: regions.TABLES + 1]):
        waiting_table(host, seats=2 + number % 5, public=True)
    put_in_the_lounge(*people)
    Presence.objects.update(seen_at=timezone.now() + timedelta(days=1))


def give_it_a_brand():
    """Its logo is as costly as a logo may be."""
    logo = SimpleUploadedFile("logo.png", logos.encoded(logos.noise(40), "PNG"))
    welcome = (
        "Cold drinks by the lagoon, suya off the grill, and a Whot night every Friday at eight"
    )
    fields = {"name": "Waterside Hotel and Suites", "welcome": welcome, "accent": "coral"}
    form = BrandForm(fields, {"logo": logo})
    assert form.is_valid()
    form.save()


def visit(page, proxy):
    """From the lounge to a dealt hand, with all that a phone fetches behind the page."""
    proxy.costs.clear()
    page.goto(proxy.url)
    page.wait_for_selector("[data-live]")
    assert page.locator("#people .avatar").count() == regions.FACES
    assert page.locator("#open-tables [id^=sit-]").count() == regions.TABLES
    assert page.locator("#wall li").count() == regions.LEADERS
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    # A phone's browser does this unasked: it fetches the manifest and an icon.
    page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    wait_for_quiet(page, proxy)
    page.locator("#new-table .go").first.click()
    page.wait_for_selector("#table[data-live] #hand [data-card]")
    assert page.locator("[id^=seat-]").count() == 4
    wait_for_quiet(page, proxy)
    print(*(f"{cost:8,} {request}" for request, cost in proxy.costs.items()), sep="\n")
    return sum(proxy.costs.values())


def wait_for_quiet(page, proxy):
    asked = None
    while asked != (asked := len(proxy.requests)):
        page.wait_for_timeout(1500)


def secrets():
    """The same deals on every run."""
    return [f"{number:064x}" for number in range(20)]


def sit_down(page, server, proxy, secret):
    player = make_user()
    table = dealt_table(player, seats=4, secret=secret)
    sign_in(page, server, player)
    scenes.visit(page, proxy, table)
    wait_for_quiet(page, proxy)


def on_one_socket(proxy, act):
    """What `act` cost, or None if the machine stalled for so long that the page reconnected."""
    asked, before = len(proxy.requests), proxy.total
    act()
    reconnected = any(request.startswith("GET /ws/") for request in proxy.requests[asked:])
    return None if reconnected else proxy.total - before


def step(page):
    return int(page.locator("#step").input_value())
