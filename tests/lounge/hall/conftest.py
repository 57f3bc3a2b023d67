from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from lounge.hall import quick_match


@pytest.fixture
def wait(monkeypatch):
    """`wait(6, ada)` lets six seconds pass, with only Ada's quick match page open."""
    now = timezone.now()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz):
            return now

    # Models' defaults hold `timezone.now` itself, so it is the clock behind it that stands still.
    monkeypatch.setattr(timezone, "datetime", Stopped)

    def let_pass(seconds, *present):
        nonlocal now
        for _ in range(seconds // quick_match.POLL_SECONDS):
            now += timedelta(seconds=quick_match.POLL_SECONDS)
            for user in present:
                quick_match.poll(user)

    return let_pass
