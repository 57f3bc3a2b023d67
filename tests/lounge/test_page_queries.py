"""Each main page is held to its number of queries, in a lounge with several rows of every kind."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.desk import announcements
from lounge.lib import querysets
from tests.bench.busy_lounge import Crowd, fill
from tests.support.members import client_of

QUERIES = {
    "lounge": 19,
    "table": 2,
    "night": 10,
    "profile": 17,
    "about": 2,
    "club": 12,
    "shared deal": 10,
}


def queries_for(page):
    client = client_of(page.reader)
    # The first visit stores what a profile has counted and scored, and who is at a club.
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            response = client.get(page.path)
    assert response.status_code == 200
    assert [text for text in page.shows if text not in response.text] == []
    return sum(not query["sql"].startswith(("BEGIN", "COMMIT")) for query in queries)


@pytest.fixture
def _as_under_serve(monkeypatch):
    """A serving process holds the announcements in memory."""
    monkeypatch.setattr(announcements, "_known", list)


@pytest.mark.usefixtures("lounge_db", "_as_under_serve")
def test_the_main_pages_keep_to_their_queries_and_tell_the_time(monkeypatch):
    pages = fill(Crowd(night=12, regulars=6, games=3, tables=4))
    assert {name: queries_for(page) for name, page in pages.items()} == QUERIES

    # Those pages have built their querysets, in which a call to `timezone.now` would stand still.
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert len(querysets.BUILT) > 10
    for (build, *arguments), built in list(querysets.BUILT.items()):
        afresh = build(*arguments).query.sql_with_params()
        assert built.all().query.sql_with_params() == afresh, build.__qualname__
