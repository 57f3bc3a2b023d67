"""Someone plays the house while they wait, and then another person comes."""

import pytest

from lounge.hall import jobs, offers, quick_match
from lounge.hall.models import Block, Seeker
from lounge.tables import seating
from lounge.tables.models import Game, HousePlayer, RulePreset, Seat, Table
from tests.support.hall import notice_for, put_aside
from tests.support.members import client_of
from tests.support.tables import PlainGame, dealt_table, make_user, play_out
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")

ASKING = "We are asking them now"


@pytest.fixture
def ada(lounge_db, wait):
    client = client_of(ada := make_user("Ada"))
    client.post("/quick/")
    client.post("/play/")
    wait(60)
    return ada


def comes(user):
    return Page(client_of(user).post("/quick/", follow=True).text).text("#search")


def sees(user):
    return Page(client_of(user).get("/quick/").text).text("#search")


def test_the_first_is_asked_the_second_is_told_and_the_house_game_costs_nothing(ada, wait):
    house_game, hers = Game.objects.get(), client_of(ada)
    assert hers.get("/quick/").url == house_game.table.get_absolute_url()
    bayo = make_user()
    assert "someone is waiting" in client_of(bayo).get("/").text
    assert "someone is waiting" not in hers.get("/").text
    assert ASKING in comes(bayo)
    action = notice_for(ada).action
    assert hers.post(action).url == hers.post(action).url == "/quick/"
    wait(4, ada, bayo)
    match = Table.objects.get(kind="quick")
    assert {seat.user for seat in match.seats.all()} == {ada, bayo}
    assert hers.post(action, follow=True).redirect_chain[-1][0] == match.get_absolute_url()
    play = ada.plays.get(game=house_game)
    assert (play.game.ending, play.left, play.place) == ("abandoned", False, None)
    assert notice_for(ada) is None


def test_later_keeps_the_game_and_frees_the_second_to_play(ada, wait):
    comes(bayo := make_user())
    put_aside(ada)
    wait(16, bayo)
    assert "Nobody else is free" in sees(bayo)
    assert notice_for(ada) is None
    assert Seat.objects.live().filter(user=ada).exists()


def test_with_no_answer_the_second_is_not_kept_waiting_but_the_offer_stands(ada, wait):
    comes(bayo := make_user())
    wait(offers.ANSWER_WITHIN.seconds, bayo)
    assert ASKING not in sees(bayo)
    assert client_of(ada).post(notice_for(ada).action).url == "/quick/"


@pytest.mark.parametrize("going", ["/quick/leave/", "/play/", None])
def test_the_offer_goes_when_the_second_does_and_a_late_tap_loses_no_game(ada, wait, going):
    comes(bayo := make_user())
    action = notice_for(ada).action
    if going:
        client_of(bayo).post(going)
    else:
        wait(quick_match.GONE_AFTER.seconds)
        jobs.update_offers()
    assert notice_for(ada) is None
    assert client_of(ada).post(action).url == ada.seat.table.get_absolute_url()
    assert Seat.objects.live().filter(user=ada).exists()
    assert ASKING in comes(make_user())


def test_someone_at_the_result_of_their_house_game_is_asked_too(ada):
    play_out(ada.seat.table)
    assert ASKING in comes(make_user())
    assert client_of(ada).post(notice_for(ada).action).url == "/quick/"
    assert Game.objects.get().ending == "won"


def test_two_who_both_went_to_the_house_meet_when_one_of_them_finishes(ada, wait):
    comes(bayo := make_user())
    client_of(bayo).post("/play/")
    jobs.update_offers()
    assert notice_for(ada) is notice_for(bayo) is None
    wait(30)
    play_out(bayo.seat.table)
    jobs.update_offers()
    jobs.update_offers()
    assert (notice_for(bayo).text, notice_for(ada)) == ("Someone is here for a match.", None)
    assert ASKING in client_of(bayo).post(notice_for(bayo).action, follow=True).text
    client_of(ada).post(notice_for(ada).action)
    wait(4, ada, bayo)
    assert {seat.user for seat in Table.objects.get(kind="quick").seats.all()} == {ada, bayo}


@pytest.mark.parametrize("reason", ["blocked", "idle", "stopped"])
def test_nobody_is_asked_who_should_not_be(ada, wait, reason):
    bayo = make_user()
    if reason == "blocked":
        Block.objects.create(user=bayo, blocked=ada)
    elif reason == "idle":
        wait(180)
    else:
        client_of(ada).post("/quick/leave/")
    assert ASKING not in comes(bayo)
    assert notice_for(ada) is None


def test_a_game_that_matters_to_others_is_never_interrupted():
    ada, chi = make_user(), make_user()
    for user in (ada, chi):
        quick_match.join(user)
    dealt_table(ada, make_user())
    house = HousePlayer.objects.all()[:1]
    seating.seat_party(
        PlainGame, [chi], RulePreset.objects.first(), house=house, terms={"time_limit": 300}
    )
    assert ASKING not in comes(make_user())
    for user in (ada, chi):
        assert "You have a seat already" in client_of(user).post("/quick/accept/").text
    assert not Game.objects.exclude(ended_at=None).exists()


def test_a_place_in_the_queue_is_forgotten_after_half_an_hour(ada, wait):
    jobs.delete_old_seekers()
    assert Seeker.objects.exists()
    wait(offers.PLACE_KEPT.seconds)
    jobs.delete_old_seekers()
    assert not Seeker.objects.exists()
