import json

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from lounge.hall.models import Block
from lounge.home import coins
from lounge.tables import actions
from lounge.tables.games.records import record_of
from lounge.tables.models import Player
from tests.support.members import PASSWORD, client_of, make_member, who_is
from tests.support.tables import dealt_table, make_user, play_out, state_of


def finish(*people, **options):
    game = play_out(dealt_table(*people, **options))
    for person in people:
        actions.leave(person)
    return game


@pytest.fixture
def ada(lounge_db):
    return make_member("Adébáyọ̀", email="ada@example.org")


@pytest.fixture
def bisi(lounge_db):
    return make_member("Bisi", email="bisi@example.org")


def test_a_profile_counts_finished_games_in_a_fixed_number_of_queries(ada, bisi, client):
    def visit():
        with CaptureQueriesContext(connection) as queries:
            return client.get(ada.get_absolute_url()).context, len(queries)

    games = [finish(ada, bisi), finish(ada)]
    _, few = visit()
    games += [finish(ada, bisi), finish(ada, bisi)]
    dealt_table(ada, bisi)
    page, more = visit()

    won = [game for game in games if game.players.get(user=ada).won]
    counted = [game for game in won if game.players.filter(user=bisi).exists()]
    assert (page["overall"].played, page["overall"].won) == (4, len(won))
    assert page["player"].counted_wins == len(counted)
    assert [result.game for result in page["recent_games"]] == games[::-1]
    assert more == few


def test_a_private_games_key_and_company_are_for_its_players_only(ada, bisi):
    private, public = finish(ada, bisi), finish(ada, public=True)
    for player in ada, bisi:
        assert f"/games/{private.key}/" in client_of(player).get(ada.get_absolute_url()).text
    for outsider in Client(), client_of(make_user()):
        page = outsider.get(ada.get_absolute_url()).text
        assert f"/games/{public.key}/" in page
        for hidden in private.key, bisi.name, ada.email:
            assert hidden not in page


def test_a_suspended_or_unknown_player_has_no_page(db, client):
    for pk in make_user(is_active=False).pk, 10**30:
        assert client.get(f"/players/{pk}/").status_code == 404


def test_names_stay_text(lounge_db):
    rogue, other = make_user("<i>Rogue</i>"), make_user()
    finish(rogue, other)
    client = client_of(rogue)
    for path in (
        "/accounts/",
        "/accounts/delete/",
        rogue.get_absolute_url(),
        other.get_absolute_url(),
    ):
        page = client.get(path).text
        assert "&lt;i&gt;Rogue" in page
        assert "<i>Rogue" not in page
    data = json.loads(client.get("/accounts/download/").getvalue())
    assert data["account"]["name"] == "<i>Rogue</i>"


def test_the_download_holds_finished_games_and_nothing_of_a_live_one(ada, bisi):
    done, live = finish(ada, bisi), dealt_table(ada, bisi)
    Block.objects.create(user=ada, blocked=bisi)
    answer = client_of(ada).get("/accounts/download/")
    assert answer["Content-Disposition"].startswith("attachment")
    assert "no-store" in answer["Cache-Control"]
    data = json.loads(text := answer.getvalue().decode())
    assert (data["account"]["name"], data["account"]["email"]) == (ada.name, ada.email)
    assert data["blocked"] == ["Bisi"]
    assert data["home"]["coins"] == coins.balance(ada) > 0
    [game] = data["games"]
    assert game["record"] == json.loads(record_of(done).to_json())
    assert game["won"] == game["counted"] == done.players.get(user=ada).won
    for hidden in live.game.secret, live.game.key, live.next_secret, bisi.email, ada.password:
        assert hidden not in text


def test_deleting_takes_the_password(ada):
    client = client_of(ada)
    assert "not your password" in client.post("/accounts/delete/", {"old_password": "no"}).text
    assert who_is(client) == ada


def test_a_guest_deletes_with_no_password(lounge_db):
    client_of(make_user(is_guest=True)).post("/accounts/delete/")
    assert not User.objects.exists()


def test_deleting_mid_game_leaves_others_their_games_and_the_name_nowhere(ada, bisi, capsys):
    done, live = finish(ada, bisi), dealt_table(ada, bisi)
    LogEntry.objects.log_actions(bisi.pk, [ada], CHANGE)
    client, other = client_of(ada), client_of(bisi)
    assert ada.name in other.get(live.get_absolute_url()).text

    client.post("/accounts/delete/", {"old_password": PASSWORD})
    assert who_is(client) is None
    assert state_of(live).house_plays(0)
    assert [p.name for p in Player.objects.filter(game=done)] == ["A former player", "Bisi"]
    for path in live.get_absolute_url(), bisi.get_absolute_url(), "/accounts/download/":
        page = other.get(path).getvalue().decode()
        assert "A former player" in page
        assert ada.name not in page
    call_command("dumpdata")
    everything = capsys.readouterr().out
    assert bisi.email in everything
    assert ada.name not in everything
    assert ada.email not in everything
