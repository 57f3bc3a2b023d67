import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from lounge.home import coins
from lounge.lib import batches, streaming
from lounge.profiles import export
from lounge.tables import actions
from lounge.tables.games.records import record_of
from tests.support.members import client_of
from tests.support.notices import say
from tests.support.results import sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out
from whot import Record

ADDRESS = "/accounts/download/"


@pytest.fixture
def ada(lounge_db):
    return make_user("Adébáyọ̀")


def finish(count, *people):
    games = []
    for _ in range(count):
        games.append(play_out(dealt_table(*people)))
        for person in people:
            actions.leave(person)
    return games


def download(user):
    return json.loads(client_of(user).get(ADDRESS).getvalue())


@pytest.mark.parametrize("bound", ["GAMES_IN_A_BATCH", "STEPS_IN_A_BATCH"])
def test_batches_join_up_with_nothing_lost_or_repeated(ada, monkeypatch, bound):
    monkeypatch.setattr(export, bound, 2)
    monkeypatch.setattr(batches, "ROWS_IN_A_BATCH", 2)
    games = finish(5, ada, make_user())[::-1]
    assert len(list(export.data_for(ada)["games"])) == (3 if bound == "GAMES_IN_A_BATCH" else 5)
    data = download(ada)
    assert [game["key"] for game in data["games"]] == [game.key for game in games]
    for listed, game in zip(data["games"], games, strict=True):
        record = Record.from_bytes(json.dumps(listed["record"]).encode())
        assert record == record_of(game)
        assert record.verify().over
    amounts = [entry.amount for entry in coins.ledger(ada.pk)]
    assert len(amounts) > 2
    assert [entry["coins"] for entry in data["home"]["ledger"]] == amounts


def test_a_batch_takes_four_queries_however_many_games_it_holds(ada):
    finish(4, ada)
    with CaptureQueriesContext(connection) as before:
        batches = export.data_for(ada)["games"]
    assert not any("tables_move" in query["sql"] for query in before)
    with CaptureQueriesContext(connection) as queries:
        assert [len(batch) for batch in batches] == [4]
    # One more lists the games.
    assert len(queries) == 4 + 1


def test_under_asgi_a_batch_is_made_only_when_the_last_has_gone(ada, monkeypatch):
    monkeypatch.setattr(export, "GAMES_IN_A_BATCH", 1)
    finish(2, ada)
    answer = client_of(ada).get(ADDRESS)

    async def read():
        parts = []
        async for part in answer:
            parts.append(part)
            if b'"record"' in part:
                await type(ada).objects.filter(pk=ada.pk).aupdate(username="Renamed")
        return json.loads(b"".join(parts))

    with ThreadPoolExecutor(1) as thread:
        games = thread.submit(async_to_sync(read)).result()["games"]
    names = [game["record"]["players"][0] for game in games]
    assert names == [ada.name, "Renamed"]


def test_the_real_server_sends_it_in_chunks_as_one_gzip_file(ada, server):
    [game] = finish(1, ada)
    cookies = {"sessionid": client_of(ada).cookies["sessionid"].value}
    with httpx.stream("GET", server.url + ADDRESS, cookies=cookies, trust_env=False) as answer:
        assert answer.headers["Transfer-Encoding"] == "chunked"
        # Like a browser, this stops at the end of the first gzip file.
        text = zlib.decompressobj(31).decompress(b"".join(answer.iter_raw()))
    assert json.loads(text)["games"][0]["key"] == game.key
    assert "Warning" not in server.log


def test_a_download_that_fails_part_way_says_so_and_is_not_json(ada):
    def no_database(*query):
        raise OperationalError

    answer = client_of(ada).get(ADDRESS)
    with connection.execute_wrapper(no_database):
        text = answer.getvalue().decode()
    assert text.endswith(streaming.CUT_SHORT)
    with pytest.raises(json.JSONDecodeError):
        json.loads(text)
    assert download(ada)["games"] == []


def test_a_game_against_oneself_is_listed_once_and_is_no_win(ada):
    [game] = finish(1, guest := make_user(is_guest=True), ada)
    sign_in_as_member(guest, ada)
    assert game.players.filter(user=ada).count() == 2
    [listed] = download(ada)["games"]
    assert not listed["won"]


def test_it_holds_ones_own_notices(ada):
    say(ada, "Your name was changed")
    say(make_user(), "Somebody else's")
    [notice] = download(ada)["notices"]
    assert (notice["text"], notice["read_at"]) == ("Your name was changed", None)
