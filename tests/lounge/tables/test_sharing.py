from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
import segno
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from lounge.lib.links import is_local
from tests.support.tables import make_user, waiting_table


def panel(**context):
    return BeautifulSoup(render_to_string("tables/share.html", context), "html.parser")


def squares(svg):
    return BeautifulSoup(svg, "html.parser").find_all("path")[-1]["d"]


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("localhost:8000", True),
        ("whot.localhost", True),
        ("127.0.0.1:8000", True),
        ("[::1]:8000", True),
        ("0.0.0.0:8000", True),
        ("192.168.43.1:8000", False),
        ("localhost.example", False),
        ("[", False),
    ],
)
def test_the_panel_warns_of_a_link_that_works_only_here(host, local):
    assert is_local(f"http://{host}") is local
    assert ("--host 0.0.0.0" in panel(origin=f"http://{host}", code="ACDE3467").text) is local


@pytest.mark.parametrize(
    ("context", "path", "words"),
    [
        ({"code": "ACDE3467"}, "/t/ACDE3467/", "Come and play Whot with me"),
        ({"path": "/rules/", "invitation": "Read & learn"}, "/rules/", "Read & learn"),
    ],
)
def test_whatsapp_and_the_qr_code_carry_the_link(db, client, settings, context, path, words):
    settings.WHOT_URL = "https://whot.example"
    shown, link = panel(origin=settings.WHOT_URL, **context), settings.WHOT_URL + path
    assert parse_qs(urlsplit(shown.a["href"]).query) == {"text": [f"{words}: {link}"]}
    wanted = BytesIO()
    segno.make_qr(link, error="m").save(wanted, kind="svg", light="#fff", xmldecl=False)
    assert squares(client.get(shown.img["src"]).content) == squares(wanted.getvalue())


@pytest.mark.parametrize(
    "path",
    ["nowhere/", "/elsewhere.example/", f"t/{'A' * 4000}/"],
    ids=["unknown", "foreign", "long"],
)
def test_there_is_no_qr_code_for_what_is_not_our_address(db, client, path):
    assert client.get(f"/qr/{path}").status_code == 404


def test_a_link_preview_describes_the_table_and_takes_no_seat(lounge_db, client):
    table = waiting_table(make_user(), seats=4)
    page = BeautifulSoup(client.get(table.get_absolute_url()).content, "html.parser")
    tags = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert tags["og:title"] == "Come and play Whot"
    assert tags["og:description"].startswith("Naija Classic, 4 seats.")
    assert tags["og:url"] == f"http://testserver/t/{table.code}/"
    assert finders.find(tags["og:image"].removeprefix("http://testserver/static/"))
    assert table.seats.count() == 1
