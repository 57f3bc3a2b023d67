"""What playing costs in data. Run with `-s` to see the figures, and each request's share.

Chromium, dressed as an Android phone, plays through a proxy that counts TCP payload both ways.
"""

import os
from contextlib import contextmanager

import pytest

from tests.support.services import program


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
