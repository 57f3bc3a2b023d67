"""What a release stored opens, whole, in this version. `make.py` adds a release's folder."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT, Server
from tests.support.visitors import Page, Visitor
from tests.support.ways_in import NEW_PASSWORD
from whot import Record

RELEASES = sorted(found.parent for found in Path(__file__).parent.glob("*/expected.json"))
RECORDS = sorted(Path(__file__).parent.glob("*/record*.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_there_is_a_release_to_open():
    assert RELEASES[0].name == "0.1.0"


@each_release
def test_its_database_migrates_and_every_game_replays(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    stored = gzip.decompress((release / "lounge.sqlite3.gz").read_bytes())
    (tmp_path / "lounge.sqlite3").write_bytes(stored)
    with Server(tmp_path) as server:
        member = Visitor(server)
        member.post("/accounts/login/", username=expected["name"], password=expected["password"])
        for key, result in expected["records"].items():
            record = member.get(f"/games/{key}/record.json")
            Record.from_bytes(record.content).verify()
            assert record.json()["result"] == result
            assert Page(member.get(f"/games/{key}/").text).hand

        board = Page(member.get("/champions/all-time/").text).all("[data-player]")
        wins = {row["data-player"]: int(row["data-wins"]) for row in board}
        assert {name: wins.get(name, 0) for name in expected["wins"]} == expected["wins"]
        (purse,) = Page(member.get("/shop/").text).all("[data-coins]")
        assert int(purse["data-coins"]) == expected["coins"]
        assert member.get("/home/").url.path == expected["home"]
        for address, marker, values in expected.get("markers", ()):
            marked = Page(member.get(address).text).all(f"[{marker}]")
            assert sorted(float(one[marker]) for one in marked) == pytest.approx(values, abs=0.05)
        for address, text in expected.get("texts", ()):
            assert text in member.get(address).text

        tab = member.watch(expected["in_play"]["code"])
        assert tab.hand == expected["in_play"]["hand"]
        step = tab.step
        tab.send("market")
        tab.until(lambda tab: tab.step == step + 1)

        if code := expected.get("recovery_code"):
            phone, new = Visitor(server), dict.fromkeys(("password1", "password2"), NEW_PASSWORD)
            phone.post("/accounts/recover/", username=expected["name"], code=code, **new)
            assert phone.get("/home/").url.path == expected["home"]


@each_release
def test_its_record_verifies(release):
    command = [sys.executable, "-m", "whot", "verify", release / "record.json"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_record_is_written_again_exactly_as_it_was(file):
    """The checksum is among what is compared."""
    record = Record.from_bytes(file.read_bytes())
    record.verify()
    assert json.loads(record.to_json()) == json.loads(file.read_bytes())
