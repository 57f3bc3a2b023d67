import pytest

from accounts import notices
from lounge.lib.brand.models import Brand
from lounge.tables.notices import DealtWithout
from tests.support.nights import make_night
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def test_a_tables_first_frame_has_a_place_for_every_part(client):
    table = dealt_table(player := make_user())
    client.force_login(player)
    page = Page(client.get("/tables/blank/").text)
    page.apply(client.get(table.get_absolute_url(), headers={"HX-Request": "true"}).text)
    whole = Page(client.get(table.get_absolute_url()).text)
    ids = [{one["id"] for one in each.all("body [id]")} - {"by-hand"} for each in (page, whole)]
    assert ids[0] == ids[1]


def test_its_address_changes_with_the_brand(client, monkeypatch):
    night = make_night(player := make_user(), make_user())
    client.force_login(player)

    def address():
        return Page(client.get(night.get_absolute_url()).text).all("#blank")[0]["data-address"]

    before = address()
    monkeypatch.setattr(Brand, "current", Brand(accent="#aa3300"))
    assert address() != before


def test_it_is_kept_by_one_browser_only_and_holds_no_news(client):
    table = dealt_table(player := make_user("Ada"))
    client.force_login(player)
    notices.tell(player, DealtWithout(table))
    response = client.get("/tables/blank/")
    assert "private" in response["Cache-Control"]
    assert "Cookie" in response["Vary"]
    assert "Ada" not in Page(response.text).text()
    assert not Page(response.text).text("#unread")
    assert Page(client.get("/about/").text).text("#unread")
