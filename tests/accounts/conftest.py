from types import SimpleNamespace

import pytest

from tests.support.members import quick_hashing


@pytest.fixture(autouse=True)
def _quick_and_steady(settings, monkeypatch):
    quick_hashing(settings)
    # A limit's stretch of time must not roll over in the middle of a test.
    monkeypatch.setattr("lounge.lib.limits.time", SimpleNamespace(time=lambda: 0))
