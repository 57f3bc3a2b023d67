from lounge.tables.models import Game
from tests.support.tables import dealt_table, make_user, play_out
from tests.support.visitors import Visitor, play_to_the_end
from whot import PRESETS


def test_a_stranger_plays_the_house(server):
    ada = Visitor(server)
    code = ada.open("/play/")
    tab = ada.watch(code)
    assert tab.text(".bar h1") == "Naija Classic"
    assert tab.text(".others .name") == "Madam Titi Bros Emeka Sisi Funmi"
    assert tab.text(".others .tag") == "house house house"
    play_to_the_end(tab)
    assert Game.objects.get().ending == "won"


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
    bayo.post(f"/t/{code}/again/")
    for tab in tabs:
        assert tab.until(lambda tab: not tab.over).step > last_step


def test_a_finished_game_is_shown(lounge_db, client):
    table = dealt_table(make_user(), rules="knockout")
    assert play_out(table).rules == PRESETS["knockout"]
    assert b"data-game-over" in client.get(table.get_absolute_url()).content
