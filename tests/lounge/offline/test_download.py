import gzip

import brotli
import pytest

from lounge.offline.building import download
from lounge.tables.models import RulePreset
from tests.support.visitors import Page


def listed(client):
    return client.get("/offline/download/").json()


def test_each_built_file_is_what_the_listing_says_and_only_the_worker_may_eval(lounge_db, client):
    listing = listed(client)
    assert listing["files"][-1]["key"] == "/offline/play/"
    for file in listing["files"]:
        if file["from"].startswith("/offline/"):
            response = client.get(file["from"], headers={"Accept-Encoding": "gzip, br"})
            body = response.content
            assert (len(body), len(brotli.decompress(body))) == (file["cost"], file["size"])
            may_eval = "unsafe-eval" in response["Content-Security-Policy"]
            assert may_eval == (file["from"] == listing["worker"])


@pytest.mark.parametrize(
    ("accepted", "sent"),
    [("gzip, br", "br"), ("BR", "br"), ("br;q=0, gzip", "gzip"), ("gzip", "gzip"), ("", None)],
)
def test_a_file_is_sent_in_the_smallest_encoding_that_is_accepted(client, accepted, sent):
    worker = download.worker()
    response = client.get(worker.address, headers={"Accept-Encoding": accepted})
    assert response.headers.get("Content-Encoding") == sent
    decode = {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}[sent]
    assert decode(response.content) == worker.body
    assert "Accept-Encoding" in response["Vary"]
    assert "immutable" in response["Cache-Control"]
    again = {"If-None-Match": response["ETag"]}
    assert client.get(worker.address, headers=again).status_code == 304


def test_a_change_of_preset_is_a_new_version_and_the_old_page_is_gone(lounge_db, client):
    before = listed(client)
    assert listed(client) == before
    RulePreset.objects.filter(slug="street").update(retired=True)
    after = listed(client)
    assert after["version"] != before["version"]
    assert after["files"][:-1] == before["files"][:-1]
    assert client.get(before["files"][-1]["from"]).status_code == 404
    offered = Page(client.get(after["files"][-1]["from"]).text).all("#rules option")
    assert [one["value"] for one in offered] == [one.slug for one in RulePreset.objects.offered()]
