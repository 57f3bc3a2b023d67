"""Steps that the budgets share. Each budget has a file, so that they wait side by side."""

import pytest
from django.conf import settings

from tests.browser import scenes
from tests.support.browser import sign_in
from tests.support.tables import dealt_table, make_user

every_language = pytest.mark.parametrize("language", dict(settings.LANGUAGES))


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
