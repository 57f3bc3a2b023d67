import re
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import suspensions, zones
from accounts.models import User
from tests.support.members import client_of
from tests.support.results import HOUSE, result
from tests.support.tables import make_user

pytestmark = pytest.mark.usefixtures("lounge_db")

ROOT = Path(__file__).parents[2]
AT = datetime(2021, 3, 13, 2, tzinfo=UTC)


def test_a_zone_is_stored_once_and_then_costs_no_query():
    ada = make_user()
    client = client_of(ada)
    client.get("/accounts/")
    with CaptureQueriesContext(connection) as queries:
        client.get("/accounts/")
    without = len(queries)
    client.cookies["tz"] = "America/Chicago"
    client.get("/accounts/")
    assert zones.of(User.objects.get(pk=ada.pk)).key == "America/Chicago"
    with CaptureQueriesContext(connection) as queries:
        client.get("/accounts/")
    assert len(queries) == without


def test_a_new_guest_has_their_zone_at_once(client):
    client.cookies["tz"] = "Asia/Tokyo"
    client.post("/accounts/name/", {"name": "Ada"})
    assert User.objects.get().time_zone == "Asia/Tokyo"


@pytest.mark.parametrize("name", ["", "undefined", "Africa", "../UTC", "x" * 500])
def test_a_zone_that_does_not_exist_changes_nothing(name):
    client = client_of(make_user(time_zone="Asia/Tokyo"))
    client.cookies["tz"] = name
    assert client.get("/accounts/").status_code == 200
    assert User.objects.get().time_zone == "Asia/Tokyo"


def test_a_time_names_its_zone_unless_that_is_the_readers_own():
    assert zones.for_reader(AT, User(time_zone="America/Chicago")) == "Fri 12 Mar 2021, 20:00"
    assert zones.for_reader(AT, User()) == "Sat 13 Mar 2021, 03:00 (Lagos time)"
    shared = zones.for_sharing(AT, ZoneInfo("America/New_York"))
    assert shared == "Friday 12 March 2021, 21:00 (New York time)"
    assert zones.for_sharing(AT, ZoneInfo("Etc/GMT+5"), "clock") == "21:00 (GMT-5 time)"


def test_a_suspension_and_a_profile_are_dated_in_the_readers_zone(client):
    result(ada := make_user(time_zone="America/Chicago"), HOUSE, at=AT)
    assert "13 Mar 2021 (Lagos time)" in client.get(ada.get_absolute_url()).text
    client.cookies["tz"] = "America/Chicago"
    assert ">12 Mar 2021</time>" in client.get(ada.get_absolute_url()).text
    own = client_of(ada)
    suspensions.suspend(ada, "Stalling", AT.replace(year=2100))
    for path in "/", "/accounts/":
        assert "until Friday 12 March 2100, 20:00. Their" in own.get(path).text


def test_no_template_writes_a_time_by_itself():
    """`|date` is for a `date`. Admin is all in the lounge's zone, which each of its pages names."""
    of_a_moment = r"(?:\bat|_at|until|_joined|_login)\|date\b"
    with_a_clock = r"""\|time\b|\|date:["'][^"']*[HGi]"""
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in (ROOT / "templates").rglob("*.*")
        if not path.is_relative_to(ROOT / "templates/admin")
        for line in path.read_text().splitlines()
        if re.search(f"{of_a_moment}|{with_a_clock}", line)
    ]
    assert found == []


def test_no_sentence_says_midnight_without_saying_whose():
    pages = [path.read_text() for path in (ROOT / "templates").rglob("*.html")]
    assert not [page for page in pages if re.search(r"midnight(?!,\s+{{ city }}\s+time)", page)]
