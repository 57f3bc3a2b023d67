"""Whole games on the real server, over real sockets."""

from lounge.tables.models import Game, Move
from tests.support.tables import dealt_table, make_user, secret_where
from tests.support.visitors import Visitor, play_to_the_end
from whot import PRESETS


def test_a_stranger_plays_the_house_under_every_rule_set(server):
    ada = Visitor(server)
    tab = ada.watch(ada.open("/play/"))
    assert tab.text(".bar h1") == "Naija Classic"
    assert tab.text(".others .name") == "Madam Titi Bros Emeka Sisi Funmi"
    assert tab.text(".others .tag") == "house house house"
    play_to_the_end(tab)
    for slug in list(PRESETS)[1:]:
        play_to_the_end(ada.watch(ada.open("/play/", rules=slug, seats=2)))
    played = [(game.rules, game.ending) for game in Game.objects.order_by("pk")]
    assert played == [(rules, "won") for rules in PRESETS.values()]


def test_friends_play_and_play_again(server):
    ada, bayo = Visitor(server), Visitor(server)
    code = ada.open(rules="lagos-hotel", seats=3)
    bayo.post(f"/t/{code}/sit/")
    tabs = ada.watch(code), bayo.watch(code)
    ada.post(f"/t/{code}/start/")
    play_to_the_end(*tabs)
    last_step = tabs[0].step
    ada.post(f"/t/{code}/again/")
    tabs[1].until(lambda tab: "Ready for another" in tab.text("#next"))
    for outsider in (Visitor(server).watch(code), Visitor(server, make_user()).watch(code)):
        outsider.socket.send('{"again": true}')
        assert "Take a seat first" in outsider.sync().text("#notice")
    tabs[1].socket.send('{"again": true}')
    for tab in tabs:
        assert tab.until(lambda tab: not tab.over).step > last_step


def test_only_the_sender_hears_of_a_refusal_and_a_restart_finds_the_same_hand(server):
    people = make_user(), make_user()
    code = dealt_table(*people, secret=secret_where(lambda game: game.turn == 0)).code
    ada, bayo = (Visitor(server, person) for person in people)
    mine, my_other, theirs = ada.watch(code), ada.watch(code), bayo.watch(code)
    for move, step, reason in (
        ("market", 0, "moved on"),
        ("pass", 1, "only pass"),
        ("x", 1, "no move"),
    ):
        mine.send(move, step)
        assert reason in mine.sync().text("#notice")
    assert my_other.sync().text("#notice") == theirs.sync().text("#notice") == ""

    mine.send("market")
    mine.send("market", 1)
    assert len(mine.sync().hand) == 7
    assert my_other.until(lambda tab: tab.step == 2).hand == mine.hand
    assert Move.objects.filter(by="person").count() == 1

    server.kill()
    server.start()
    assert (ada.watch(code).hand, bayo.watch(code).moves) == (mine.hand, bayo.page(code).moves)
    assert "market" in bayo.page(code).moves
