"""Each main page is held to its number of queries, in a lounge with several rows of every kind."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.desk import announcements
from lounge.hall.views.lounge import LoungePage
from lounge.lib import querysets
from lounge.nights.models import Night
from lounge.nights.views.watching import NightPage
from tests.bench.busy_lounge import Crowd, fill
from tests.support.feeds import beside_a_feed
from tests.support.members import client_of

QUERIES = {
    "lounge": 16,
    "table": 2,
    "night": 8,
    "profile": 9,
    "about": 2,
    "club": 6,
    "shared deal": 5,
}
BESIDE_A_FEED = {"lounge": 8, "night": 4}


def queries_for(client, page):
    # The first visit stores what a profile has counted and scored, and who is at a club.
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            response = client.get(page.path)
    assert response.status_code == 200
    asked = [query["sql"] for query in queries]
    return response.text, [sql for sql in asked if not sql.startswith(("BEGIN", "COMMIT"))]


@pytest.fixture
def _as_under_serve(monkeypatch):
    """A serving process holds the announcements in memory."""
    monkeypatch.setattr(announcements, "_known", list)


@pytest.mark.usefixtures("lounge_db", "_as_under_serve")
def test_the_main_pages_keep_to_their_queries_and_tell_the_time(monkeypatch):
    pages = fill(Crowd(night=12, regulars=6, games=3, tables=4))
    clients = {name: client_of(page.reader) for name, page in pages.items()}

    def visit():
        return {name: queries_for(clients[name], page) for name, page in pages.items()}

    today = visit()
    for name, (html, _) in today.items():
        assert [text for text in pages[name].shows if text not in html] == []
    assert {name: len(asked) for name, (_, asked) in today.items()} == QUERIES

    live = {"lounge": [LoungePage], "night": [NightPage, Night.objects.get().code]}
    for name, most in BESIDE_A_FEED.items():
        ask = partial(queries_for, clients[name], pages[name])
        html, asked = beside_a_feed(monkeypatch, ask, *live[name])
        assert [text for text in pages[name].shows if text not in html] == []
        assert len(asked) <= most

    # A compiled query that called `timezone.now` or `localdate` would still hold today.
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    compiled_today = visit()
    querysets._compile.cache_clear()
    for name, (_, asked) in visit().items():
        assert [sql for sql in asked if sql.startswith("SELECT")] == [
            sql for sql in compiled_today[name][1] if sql.startswith("SELECT")
        ]
