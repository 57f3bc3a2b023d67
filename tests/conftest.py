"""Fixtures for the whole suite.

`lounge_db` is a real database that commits. `server` is the real `serve` command, in a new process
on that same database, so a test can arrange rows with the ORM and then visit them.
"""

import gc
import os
import random
import secrets

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from lounge.lib.brand.models import Brand
from tests.support import database, lock_order, prepared
from tests.support.browser import launch
from tests.support.server import WarmServer
from tests.support.stack import roomy

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

UNDO_COMMITS = pytest.StashKey()
PHONE = {"width": 360, "height": 640}
# A browser's cut is part of the shuffle. A test may still put its own function on `crypto`.
SEEDED_CUTS = """{
  let state = %d;
  Crypto.prototype.getRandomValues = (bytes) => {
    bytes.forEach((_, place) => (bytes[place] = state = (state * 48271) %% 2147483647));
    return bytes;
  };
}"""


def pytest_configure(config):
    config.addinivalue_line("markers", "database: runs on whichever TEST_DATABASE is chosen")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    # Live tables read on threads of their own, which cannot see into a test's transaction.
    committing = pytest.mark.django_db(transaction=True)
    for item in items:
        if "lounge_db" in item.fixturenames:
            item.add_marker(committing)
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker("database")
    # pytest-django would put last all that bring their own database, and they take longest.
    places = {item: place for place, item in enumerate(items)}
    yield
    items.sort(key=places.get)


def pytest_collection_finish(session):
    gc.freeze()  # Or every full collection walks all that has been imported.
    # A hook's wrapper is a generator, so it would not be on the stack while the tests ran.
    for loop in session.config.hook.pytest_runtestloop.get_hookimpls():
        loop.function = roomy(loop.function)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Clear up after `lounge_db` before a test's transaction begins, so that it stays done."""
    stash = item.session.stash
    rolls_back = item.get_closest_marker("database") and "lounge_db" not in item.fixturenames
    if rolls_back and UNDO_COMMITS in stash:
        stash[UNDO_COMMITS]()
        del stash[UNDO_COMMITS]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _forget_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english():
    """A request from the test client leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _forget_the_brand():
    Brand.current = Brand()


@pytest.fixture(autouse=True)
def _locks_are_taken_in_order(monkeypatch):
    breaches = lock_order.watch(monkeypatch)
    yield
    assert not breaches


@pytest.fixture(autouse=True)
def _same_deals_every_time(request, monkeypatch):
    """In this process. `tests.support.seeded` does it for servers, and `new_page` for cuts."""
    random.seed(request.node.name)
    monkeypatch.setattr(secrets, "token_bytes", random.Random(request.node.nodeid).randbytes)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker has a database of its own already. This fills it, sooner than migrating would."""
    if os.environ.get("PYTEST_XDIST_WORKER") == "gw1":
        # While another worker migrates, and this one would only wait for it.
        prepared.static_files(settings.WHOT_DATA_DIR)
    if address := os.environ.get("DATABASE_URL"):
        prepared.migrated_postgres(address)
    else:
        prepared.migrated_sqlite(settings.WHOT_DATA_DIR)


@pytest.fixture(scope="session")
def django_db_keepdb():
    return True


@pytest.fixture(scope="session")
def _migrated_rows(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        rows = database.rows(database.tables())
    # After each test Django would empty every table and reconnect. `lounge_db` does far less.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: None)
        patch.setattr(TransactionTestCase, "_should_reload_connections", lambda case: False)
        yield rows


@pytest.fixture
def lounge_db(_migrated_rows, transactional_db, django_db_blocker, request):
    """The migrated database, presets and all, whatever the last test did to it."""

    def undo_commits():
        with django_db_blocker.unblock():
            database.restore(_migrated_rows)

    undo_commits()
    request.session.stash[UNDO_COMMITS] = undo_commits


@pytest.fixture(autouse=True)
def _lounge_db_comes_first(request):
    """Or it would undo what the test's other fixtures had arranged."""
    if "lounge_db" in request.fixturenames:
        request.getfixturevalue("lounge_db")


@pytest.fixture
def serve(lounge_db):
    """Start `serve` on the test database, with any settings: `serve(WHOT_HOUSE_PACE=1)`."""
    servers = []

    def start(**chosen):
        chosen["DATABASE_URL"] = os.environ.get("DATABASE_URL")
        servers.append(WarmServer(settings.WHOT_DATA_DIR, **chosen))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch(playwright) as browser:
        yield browser


@pytest.fixture
def new_page(chromium):
    """Open a page in a browser of its own, phone-sized by default. Script errors fail the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(chromium.new_context(**{"viewport": PHONE, **options}))
        contexts[-1].add_init_script(SEEDED_CUTS % len(contexts))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
