from functools import partial

import pytest

from accounts.models import Notice
from lounge.hall import asking, challenges
from lounge.hall.challenges import Challenge
from lounge.tables.models import Game, Seat, Table
from lounge.tables.seating import dealing
from tests.support.hall import notice_for, put_aside
from tests.support.members import client_of
from tests.support.processes import at_once
from tests.support.results import sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


@pytest.fixture
def ada(lounge_db):
    return make_user("Ada")


@pytest.fixture
def bayo(lounge_db):
    return make_user("Bayo")


def address(rival):
    return f"/players/{rival.pk}/challenge/"


def challenge(sender, rival, **fields):
    return Page(client_of(sender).post(address(rival), fields, follow=True).text).text("main")


def accept(user, action=None):
    return client_of(user).post(action or notice_for(user).action, follow=True)


def polls(user, rival):
    return client_of(user).get(address(rival), headers={"HX-Request": "true"}).get("HX-Redirect")


def table_for(*people):
    (table,) = {Seat.objects.live().get(user=user).table for user in people}
    return table


@pytest.mark.parametrize(("fields", "rated"), [({}, True), ({"unrated": "on"}, False)])
def test_an_accepted_challenge_deals_the_two_a_game(ada, bayo, wait, fields, rated):
    assert "Waiting for Bayo" in challenge(ada, bayo, **fields)
    notice = notice_for(bayo)
    assert notice.text == f"Ada challenges you to {'a rated' if rated else 'an unrated'} game."
    wait(2)
    accept(bayo)
    accept(bayo, notice.action)
    led_to, table = {polls(ada, bayo), polls(bayo, ada)}, table_for(ada, bayo)
    assert led_to == {table.get_absolute_url()}
    assert client_of(bayo).post(notice.action).url == table.get_absolute_url()
    assert not Notice.objects.exists()
    wait(6)
    dealing.deal_if_due(table.pk)
    game = Game.objects.get()
    assert (game.players.count(), game.rated) == (2, rated)


def test_a_stranger_challenges_from_a_profile_as_a_guest_and_unrated(client, bayo):
    profile = Page(client.get(bayo.get_absolute_url()).text)
    client.post(profile.all(".player-actions")[0]["action"])
    assert "an unrated game" in notice_for(bayo).text


def test_nobody_is_dealt_in_while_away_and_they_are_told_of_the_acceptance(ada, bayo, wait):
    challenge(ada, bayo)
    wait(2)
    assert "telling them that you are ready" in accept(bayo).text
    assert notice_for(ada).text == "Bayo is ready for a rated game."
    wait(60)
    assert polls(bayo, ada) is None
    wait(2)
    accept(ada)
    assert not Seat.objects.exists()
    assert polls(bayo, ada) == table_for(ada, bayo).get_absolute_url()


def test_two_who_challenge_each_other_at_once_get_one_table(ada, bayo):
    at_once(partial(challenges.send, ada, bayo), partial(challenges.send, bayo, ada))
    at_once(*(partial(challenges.poll, one) for one in Challenge.all()))
    assert Table.objects.exclude(kind="standing").get() == table_for(ada, bayo)


def test_a_house_game_ends_at_no_cost_and_only_once_the_match_is_sure(ada, bayo, wait):
    house_game = dealt_table(bayo).game
    challenge(ada, bayo)
    assert "would end, and not count" in notice_for(bayo).text
    wait(60)
    accept(bayo)
    assert Game.objects.get().ended_at is None
    polls(ada, bayo)
    polls(bayo, ada)
    play = bayo.plays.get(game=house_game)
    assert (play.game.ending, play.left) == ("abandoned", False)
    assert table_for(ada, bayo).rated


def test_a_game_with_people_is_not_disturbed_but_its_result_can_lead_to_a_challenge(ada, bayo):
    table = dealt_table(bayo, chi := make_user())
    assert "Bayo is in a game with other people" in challenge(ada, bayo)
    assert "You have a seat already" in challenge(chi, ada)
    play_out(table)
    challenge(chi, bayo)
    accept(bayo)
    polls(chi, bayo)
    assert table_for(chi, bayo) != table


def test_someone_waiting_at_a_table_is_asked_before_they_leave_it(ada, bayo):
    table = waiting_table(bayo)
    challenge(ada, bayo)
    assert "You have a seat already" in accept(bayo).text
    client_of(bayo).post(notice_for(bayo).action, {"leave": table.code})
    polls(ada, bayo)
    assert table_for(ada, bayo) != table


def test_later_is_a_no_for_a_few_minutes(ada, bayo, wait):
    challenge(ada, bayo)
    put_aside(bayo)
    assert polls(ada, bayo) == address(bayo)
    assert "Bayo said not now" in challenge(ada, bayo)
    assert notice_for(bayo) is None
    wait(Challenge.lasts.seconds + 2)
    assert "Waiting for Bayo" in challenge(ada, bayo)


def test_someone_who_said_later_can_change_their_mind(ada, bayo):
    challenge(ada, bayo)
    put_aside(bayo)
    page = Page(client_of(bayo).get(address(ada)).text)
    accept(bayo, page.all("main .go")[0]["formaction"])
    polls(ada, bayo)
    assert table_for(ada, bayo)


@pytest.mark.parametrize("ending", ["taken back", "another", "seated", "ran out"])
def test_a_challenge_that_is_over_leaves_the_page_and_cannot_be_accepted(ada, bayo, wait, ending):
    challenge(ada, bayo)
    action = notice_for(bayo).action
    if ending == "taken back":
        client_of(ada).post(f"{address(bayo)}cancel/")
    elif ending == "another":
        challenge(ada, make_user())
    elif ending == "seated":
        client_of(ada).post("/tables/")
    else:
        wait(Challenge.lasts.seconds - 4)
        asking.expire()
        assert notice_for(bayo).text == "You missed a challenge from Ada."
        put_aside(bayo)
        wait(6)
        assert client_of(ada).get(address(bayo)).text.count("did not answer") == 1
    assert notice_for(bayo) is None
    assert "That challenge is over" in client_of(bayo).post(action, follow=True).text
    assert not Seat.objects.filter(user=bayo).exists()


def test_a_challenge_stands_while_its_sender_plays_the_house(ada, bayo):
    challenge(ada, bayo)
    client_of(ada).post("/play/")
    asking.expire()
    accept(bayo)
    assert "Bayo is ready for a rated game. Your game with the house" in notice_for(ada).text
    accept(ada)
    polls(bayo, ada)
    assert table_for(ada, bayo).kind == "challenge"


def test_a_block_hides_challenges_and_is_not_told(ada, bayo):
    before = challenge(ada, bayo)
    action = notice_for(bayo).action
    page = Page(client_of(bayo).get("/lounge/following/").text)
    client_of(bayo).post(page.all("#challengers button")[0]["formaction"])
    assert notice_for(bayo) is None
    client_of(ada).post(f"{address(bayo)}cancel/")
    assert challenge(ada, bayo) == before
    accept(bayo, action)
    assert "Unblock them first" in challenge(bayo, ada)
    assert not Notice.objects.exists()
    assert not Seat.objects.exists()


def test_signing_in_brings_no_challenge_past_a_block(ada, bayo):
    client_of(bayo).post(f"/players/{ada.pk}/block/")
    challenge(guest := make_user(is_guest=True), bayo)
    sign_in_as_member(guest, ada)
    assert notice_for(bayo) is None


def test_challenges_can_be_turned_off_and_on(ada, bayo):
    his = client_of(bayo)
    challenge(ada, bayo)
    his.post("/lounge/challenges/", {"challenges": "off"})
    assert notice_for(bayo) is None
    assert "Bayo is not taking challenges" in challenge(ada, bayo)
    challenge(bayo, ada)
    accept(ada)
    polls(bayo, ada)
    assert table_for(ada, bayo)
    assert his.post("/lounge/challenges/", {"challenges": "maybe"}).status_code == 409
    his.post("/lounge/challenges/", {"challenges": "on"})
    assert "Turn challenges off" in his.get("/lounge/following/").text


def test_nobody_challenges_themselves_or_without_end(ada, bayo):
    assert "You cannot challenge yourself" in challenge(ada, ada)
    rivals, client = (bayo, make_user()), client_of(ada)
    # Enough to fill the limit even if its stretch of time turns on the way.
    tries = range(2 * Challenge.limit.most + 1)
    answers = (client.post(address(rivals[number % 2]), follow=True).text for number in tries)
    assert any("a lot of challenges" in answer for answer in answers)
