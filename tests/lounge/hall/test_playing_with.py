from urllib.parse import unquote

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from lounge.hall import blocks, challenges, follows, invitations
from lounge.solo.deals import sending
from lounge.tables import seating
from lounge.tables.models import Seat
from tests.support.hall import in_the_room, notice_for, put_in_the_lounge
from tests.support.homes import client_of, get, post
from tests.support.results import result
from tests.support.solo import send_deal, win
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")

LIST = "/lounge/following/"


@pytest.fixture
def ada(lounge_db):
    return make_user("Ada")


def page_of(player):
    return f"/players/{player.pk}/challenge/"


def rows(user, selector="#following li"):
    return [" ".join(one.get_text(" ").split()) for one in get(client_of(user), LIST).all(selector)]


def offers(user, player):
    found = get(client_of(user), page_of(player)).all(".ways .button")
    return [one.get_text().strip() for one in found]


def test_it_lists_the_people_you_play_with_and_says_who_is_here(ada):
    away, busy, alone, dealt, blocked = map(make_user, ["Away", "Busy", "Alone", "Dealt", "Pest"])
    for opponent in (blocked, away, busy):
        result(ada, opponent)
    win(sending.play(dealt, send_deal(ada)).table)
    Seat.objects.all().delete()
    blocks.add(ada.pk, blocked.pk)
    put_in_the_lounge(ada, blocked)
    follows.follow(ada, alone)
    dealt_table(alone)
    dealt_table(busy, make_user())
    play_out(dealt_table(ada, make_user("Just now")))
    in_the_room("Stranger")
    assert rows(ada) == [
        "Alone Playing the house Ask",
        "Just now Here now Ask",
        "Busy In a game Reach",
        "Away Away Reach",
        "Dealt Away Reach",
    ]
    assert rows(ada, "#others li") == ["Stranger Here now Ask"]
    assert "Stranger" in get(Client(), LIST).text("#others")


def test_the_list_costs_the_same_however_long_it_is(ada):
    def queries():
        client = client_of(ada)
        with CaptureQueriesContext(connection) as made:
            client.get(LIST)
        return len(made)

    result(ada, make_user())
    few = queries()
    for _ in range(5):
        result(ada, make_user())
    assert queries() <= few


def test_someone_away_is_said_to_be_and_no_alert_is_promised_that_cannot_go(ada):
    bayo = make_user("Bayo")
    assert "Bayo is away." in get(client_of(ada), page_of(bayo)).text()
    assert offers(ada, bayo) == [
        "Send a deal to beat",
        "Send a table’s link by WhatsApp",
        "Ask anyway",
    ]
    waiting = post(client_of(ada), page_of(bayo)).text("main")
    assert ("Bayo is away" in waiting, "alert" in waiting) == (True, False)
    challenges.take_back(ada, bayo)
    put_in_the_lounge(bayo)
    assert offers(ada, bayo)[0] == "Ask for a game now"
    challenges.allow(bayo, allowed=False)
    assert offers(ada, bayo) == ["Send a table’s link by WhatsApp"]


@pytest.mark.parametrize("in_the_lounge", [False, True])
def test_the_page_is_the_same_for_someone_who_is_blocked(ada, in_the_lounge):
    bayo = (in_the_room if in_the_lounge else make_user)("Bayo")
    follows.follow(ada, bayo)
    before = rows(ada), get(client_of(ada), page_of(bayo)).text("main")
    blocks.add(bayo.pk, ada.pk)
    assert (rows(ada), get(client_of(ada), page_of(bayo)).text("main")) == before


def test_from_a_table_with_a_free_seat_a_friend_is_asked_there_on_any_page(ada):
    bayo, stranger = make_user("Bayo"), make_user()
    result(ada, bayo)
    table = waiting_table(ada, seats=3)
    page = get(client_of(ada), page_of(bayo))
    assert unquote(page.all('[href^="https://wa.me/"]')[0]["href"]).endswith(f"/t/{table.code}/")
    action = page.all("main form")[0]["action"]
    assert "has left the room" in post(client_of(ada), action, person=stranger.pk).text()
    post(client_of(ada), action, person=bayo.pk)
    assert rows(ada) == ["Bayo Invited"]
    notice = notice_for(bayo)
    assert notice.text == "Ada invites you to a game of Naija Classic."
    assert not invitations.awaiting_answer().exists()
    assert client_of(bayo).post(notice.action).url == table.get_absolute_url()
    assert (bayo.seat.table, notice_for(bayo), rows(ada)) == (table, None, [])

    seating.stand(table, bayo)
    challenges.allow(bayo, allowed=False)
    assert "not taking challenges" in post(client_of(ada), action, person=bayo.pk).text()


def test_from_a_table_no_invitation_is_offered_that_would_be_refused(ada):
    table, bayo = waiting_table(ada, seats=3), make_user("Bayo")
    without_asking = ["Send a deal to beat", "Send a table’s link by WhatsApp"]
    assert offers(ada, bayo) == without_asking
    waiting_table(bayo)
    assert offers(ada, bayo)[0] == "Ask them to your table"
    post(client_of(ada), f"{table.get_absolute_url()}invite/", person=bayo.pk)
    assert notice_for(bayo).text.startswith("Ada invites you")
    seating.sit(table, chike := make_user("Chike"))
    assert offers(ada, chike) == without_asking


def test_a_result_a_profile_and_the_lounge_lead_there(ada):
    bayo = make_user()
    table = play_out(dealt_table(ada, bayo)).table
    client = client_of(ada)
    for path in ("/", table.get_absolute_url(), ada.get_absolute_url(), page_of(bayo)):
        assert get(client, path).all(f'a[href="{LIST}"]'), path
    for path in (bayo.get_absolute_url(), f"{table.get_absolute_url()}players/"):
        assert get(client, path).all(f'a[href="{page_of(bayo)}"]'), path
