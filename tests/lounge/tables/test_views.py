"""The table by plain forms."""

import pytest

from lounge.tables import actions
from lounge.tables.models import Game, Move, Seat, Table
from tests.support.tables import (
    append,
    dealt_table,
    make_user,
    play_out,
    secret_where,
    state_of,
    waiting_table,
)
from tests.support.visitors import Page
from whot import Record
from whot.shuffle import commitment

pytestmark = pytest.mark.usefixtures("lounge_db")


@pytest.fixture
def ada(client):
    client.force_login(user := make_user("Ada"))
    return user


def my_turn(*people, **options):
    players = options.get("seats") or max(2, len(people))
    secret = secret_where(lambda game: game.turn == 0, players=players)
    return dealt_table(*people, secret=secret, **options)


def page(client, table):
    return Page(client.get(table.get_absolute_url()).text)


def post(client, table, action, **fields):
    return Page(client.post(f"/t/{table.code}/{action}/", fields, follow=True).text)


def test_play_now_deals_a_stranger_in_as_a_guest(client):
    shown = Page(client.post("/play/", {"rules": "street", "seats": 6}, follow=True).text)
    assert len(shown.hand) == 5
    assert [player.is_person for player in Game.objects.get().players.all()] == [True] + [False] * 5
    assert Seat.objects.get().user.is_guest


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rules": "ludo"}, "not on offer"),
        ({"seats": "9"}, "2 to 8 seats"),
        ({"seats": "four"}, "2 to 8 seats"),
        ({"rules": "lagos-hotel", "seats": "5"}, "at most 4 players"),
    ],
)
def test_a_bad_choice_is_explained_and_opens_nothing(client, fields, reason):
    for address in ("/play/", "/tables/"):
        response = client.post(address, fields)
        assert (response.status_code, reason in response.text) == (400, True)
    assert not Seat.objects.exists()


def test_the_enabled_buttons_are_exactly_the_legal_moves(client, ada):
    def has_a_whot(game):
        return game.turn == 0 and "whot" in map(str, game.view(0).hand)

    table = dealt_table(ada, secret=secret_where(has_a_whot))
    shown, view = page(client, table), state_of(table).game.view(0)
    assert sorted(shown.moves) == sorted(map(str, view.legal_moves))
    assert shown.hand == list(map(str, view.hand))
    assert shown.all("#call-card [data-card]")[0]["data-card"] == str(view.call_card)
    assert post(client, table, "move", move="market", step=shown.step).moves == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"move": "market", "step": 0}, "moved on"),
        ({"move": "market"}, "moved on"),
        ({"move": "catch", "step": 2}, "moved on"),
        ({"move": "pass", "step": 1}, "only pass after drawing"),
        ({"move": "whot", "step": 1}, "which shape"),
        ({"move": "leave", "step": 1}, "no move called"),
        ({"step": 1}, "no move called"),
    ],
)
def test_a_refused_move_changes_nothing_and_says_why(client, ada, fields, reason):
    assert reason in post(client, my_turn(ada), "move", **fields).text("#notice")
    assert not Move.objects.exists()


def test_a_watcher_sees_no_hand_and_cannot_move_but_can_claim_a_seat(client, ada):
    table = my_turn(make_user())
    shown = post(client, table, "move", move="market", step=1)
    assert (shown.hand, shown.moves, Move.objects.count()) == ([], [], 0)
    shown = post(client, table, "sit")
    assert (shown.hand, shown.moves) == ([], [])
    assert "next game" in shown.text("#actions")


def test_starting_another_game_asks_whether_to_go_back_or_leave(client, ada):
    table = my_turn(ada)
    asked = Page(client.post("/play/", {"rules": "street"}).text)
    assert asked.all(f'main a[href="/t/{table.code}/"]')
    assert Game.objects.count() == 1
    form = {field["name"]: field["value"] for field in asked.all("main form [name]")}
    client.post("/play/", form)
    assert list(Game.objects.order_by("pk").values_list("rules_name", "ending")) == [
        ("Naija Classic", "abandoned"),
        ("Street", ""),
    ]


def test_leaving_hands_the_seat_to_the_house(client, ada):
    table = my_turn(ada, make_user("Bayo"))
    post(client, table, "leave")
    shown = page(client, table)
    assert (shown.hand, shown.over, "house" in shown.text("#seat-0")) == ([], False, True)
    assert Table.objects.get(pk=table.pk).host.name == "Bayo"


def test_a_reset_in_mid_game_leaves_a_standing_table_as_new(client, ada):
    table = dealt_table(ada, kind="standing", house_rules={"hand_size": 3})
    actions.reset_table(table)
    table.refresh_from_db()
    assert (table.house_rules, table.game, Game.objects.get().ending) == ({}, None, "closed")
    assert "Staff reset" in page(client, table).text("#layout")


def test_one_tap_takes_an_away_seat_back(client, ada):
    append(table := my_turn(ada), (0, "away", "table"))
    assert page(client, table).all("#come-back")
    assert not post(client, table, "back").all("#come-back")


def test_a_closed_or_unknown_table_says_which(client, ada):
    post(client, table := waiting_table(ada), "leave")
    closed, unknown = client.get(table.get_absolute_url()), client.get("/t/ACDE3467/")
    assert (closed.status_code, "has closed" in closed.text) == (410, True)
    assert (unknown.status_code, "No table" in unknown.text) == (404, True)


def test_a_code_in_small_letters_leads_to_the_table(client, ada):
    table = waiting_table(ada)
    assert client.get(f"/t/{table.code.lower()}/").url == table.get_absolute_url()


def test_hints_are_only_for_games_against_the_house(client, ada):
    table = my_turn(ada)
    assert "The master would" in post(client, table, "hint").text("#advice")
    post(client, table, "leave")
    assert "only for" in post(client, my_turn(ada, make_user()), "hint").text("#notice")


def test_table_talk_is_set_phrases_and_not_too_many(client, ada, monkeypatch):
    monkeypatch.setattr("lounge.lib.limits.time.time", lambda: 1_800_000_000)
    table = my_turn(ada, make_user())

    def say(phrase):
        return client.post(
            f"/t/{table.code}/say/", {"phrase": phrase}, headers={"HX-Request": "true"}
        )

    assert "one of the phrases" in say("buy my coins").text
    assert [say("abeg").status_code for _ in range(4)] == [204] * 4
    assert "Easy o" in say("abeg").text


def test_play_now_deals_with_the_promised_secret_and_the_cut_but_only_once(client):
    form = {
        field["name"]: field["value"] for field in Page(client.get("/").text).all("input[value]")
    }
    promise = {"ticket": form["ticket"], "hash": form["hash"], "cut": "c0ffee"}
    client.post("/play/", promise)
    first = Game.objects.get()
    assert (commitment(first.secret), first.cuts) == (form["hash"], ["c0ffee"])
    play_out(first.table)
    client.post("/play/", promise)
    second = Game.objects.latest("pk")
    assert (second.secret != first.secret, second.cuts) == (True, [])


def test_a_cut_counts_only_against_the_hash_on_show_and_the_first_one_stands(client, ada):
    table = waiting_table(ada)
    shown = page(client, table).all("[name=hash]")[0]["value"]
    for cut, seen in (
        ("aa", ""),
        ("bb", "0" * 64),
        ("not hex", shown),
        ("cc", shown),
        ("dd", shown),
    ):
        post(client, table, "cut", cut=cut, hash=seen)
    post(client, table, "start", cut="ee", hash=shown)
    game = Game.objects.get()
    assert (commitment(game.secret), game.cuts) == (shown, ["cc"])


@pytest.mark.parametrize("leaves", [False, True])
def test_a_record_exists_only_once_the_game_has_ended_and_verifies(client, ada, leaves):
    table = dealt_table(ada, rules="knockout", seats=3)
    address = f"/games/{table.game.key}/record.json"
    play_out(table, until=lambda game: game.round_number == 2)
    assert client.get(address).status_code == 404
    post(client, table, "leave") if leaves else play_out(table)
    record = Record.from_bytes(client.get(address).content)
    assert record.verify().over is not leaves
    assert record.players == ("Ada", "Madam Titi", "Bros Emeka")
