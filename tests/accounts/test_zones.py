from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import zones
from accounts.models import User
from tests.support.members import client_of
from tests.support.tables import make_user

pytestmark = pytest.mark.usefixtures("lounge_db")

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
