from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from lounge.desk.views.branding import BrandForm
from lounge.hall import regions
from lounge.realtime.models import Presence
from tests.browser import scenes
from tests.budgets.measuring import every_language, wait_for_quiet
from tests.support import logos
from tests.support.hall import put_in_the_lounge
from tests.support.proxy import Proxy
from tests.support.results import regular, result
from tests.support.tables import waiting_table

FIRST_VISIT, LATER_VISIT = 80_000, 17_000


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
