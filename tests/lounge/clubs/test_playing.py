from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone

from lounge.clubs import people
from lounge.clubs.models import Club
from lounge.hall import asking, blocks
from lounge.realtime import presence
from lounge.realtime.models import Presence
from lounge.solo.daily import deals
from lounge.tables.models import SavedRules, Seat, Table
from tests.support.clubs import part_of, table_of, told
from tests.support.members import client_of
from tests.support.tables import make_user, play_out, waiting_table
from tests.support.visitors import Page, Visitor

pytestmark = pytest.mark.usefixtures("lounge_db")


def play(club, user, action="play"):
    return Table.objects.get(
        code=client_of(user).post(f"/c/{club.code}/{action}/").url.split("/")[2]
    )


def start(table, user):
    client_of(user).post(f"/t/{table.code}/start/")
    table.refresh_from_db()
    assert table.in_play
    return table


def test_four_share_a_table_and_anybody_there_starts_a_game_that_counts(club, family):
    tables = [play(club, user) for user in (*family, family[0], family[4])]
    first, second = tables[0], tables[4]
    assert tables == [first] * 4 + [second, first, second] != [first] * 7
    assert first.host is None
    game = play_out(start(first, family[2]))
    points = {name: float(points) for _, name, points in table_of(club)}
    assert (len(points), sum(points.values())) == (4, 0)
    winner = game.players.get(won=True).user
    assert points[winner.name] == 3
    result = client_of(winner).get(first.get_absolute_url()).text
    assert "+3 in the club’s table, where you are on +3." in result
    assert play(club, winner) == second


@pytest.mark.parametrize("is_here", [True, False])
def test_someone_who_waits_alone_joins_a_table_whose_game_has_ended(club, family, is_here):
    ada, bayo, chidi, *_ = family
    table = play(club, ada)
    play(club, bayo)
    start(table, ada)
    own = play(club, chidi)
    assert own != table == play(club, ada)
    if is_here:
        presence.check_in(club.topic, chidi.pk)
    play_out(table)
    assert Seat.objects.get(user=chidi).table == (table if is_here else own)
    assert play(club, chidi) == play(club, bayo) == table
    own.refresh_from_db()
    assert own.closed_at


def test_people_who_tap_play_together_fill_tables_of_four(server, club, family):
    for _ in range(4):
        people.join(club, newcomer := make_user())
        family.append(newcomer)
    visitors = [Visitor(server, user) for user in family]
    for visitor in visitors:
        visitor.get(club.get_absolute_url())
    with ThreadPoolExecutor(len(visitors)) as taps:
        codes = Counter(taps.map(lambda one: one.open(f"/c/{club.code}/play/"), visitors))
    assert sorted(codes.values()) == [1, 4, 4]


def test_someone_playing_the_house_is_offered_a_newcomer(club, family):
    ada, bayo, *_ = family
    alone = start(play(club, ada), ada)
    assert play(club, ada) == alone
    waiting = play(club, bayo)
    assert waiting != alone
    assert client_of(ada).post(ada.notices.get().action).url == waiting.get_absolute_url()
    alone.refresh_from_db()
    assert (alone.game.ending, waiting.seats.count(), table_of(club)) == ("abandoned", 2, [])
    assert told(ada) == []


def test_an_offer_ends_when_the_newcomer_goes_and_costs_no_game(club, family):
    ada, bayo, *_ = family
    alone, waiting = start(play(club, ada), ada), play(club, bayo)
    asking.expire()
    action = ada.notices.get().action
    client_of(bayo).post(f"/t/{waiting.code}/leave/")
    asking.expire()
    assert told(ada) == []
    assert client_of(ada).post(action).url == alone.get_absolute_url()
    assert Table.objects.get(pk=alone.pk).in_play


def test_calling_seats_the_caller_and_tells_the_club_once_an_hour(club, family):
    ada, bayo, chidi, dupe, _ = family
    blocks.add(dupe.pk, ada.pk)
    table = play(club, ada, "call")
    [line] = Page(client_of(ada).get(table.get_absolute_url()).text).all("#invitation a")
    assert unquote(line["href"]).endswith(f"at Okafor Family: http://testserver/c/{club.code}/")
    assert [told(one) for one in (ada, bayo, dupe)] == [
        [],
        ["Ada is calling Okafor Family to play."],
        [],
    ]
    Presence.objects.all().delete()
    assert play(club, bayo, "call") == table
    assert (told(ada), told(bayo)) == (["Bayo has come to your table at Okafor Family."], [])
    assert told(chidi) == ["Ada is calling Okafor Family to play."]
    Club.objects.update(called_at=timezone.now() - timedelta(minutes=61))
    play(club, bayo, "call")
    assert told(chidi) == ["Bayo is calling Okafor Family to play."]


def test_a_block_keeps_two_people_at_different_tables(club, family):
    ada, bayo, *_ = family
    blocks.add(ada.pk, bayo.pk)
    table = play(club, ada)
    client_of(bayo).post(f"/t/{table.code}/sit/")
    assert play(club, bayo) != table


def test_a_seat_elsewhere_is_given_up_only_when_asked(club, family):
    ada, bayo, *_ = family
    table, elsewhere = play(club, ada), waiting_table(bayo)
    assert "You have a seat already" in client_of(bayo).post(f"/c/{club.code}/play/").text
    client_of(bayo).post(f"/c/{club.code}/play/", {"leave": elsewhere.code})
    assert Seat.objects.get(user=bayo).table == table


def test_its_tables_are_for_its_people_and_give_nobody_its_link(club, family):
    table = play(club, family[0])
    for client in Client(), client_of(make_user()):
        for answer in client.get(table.get_absolute_url()), client.post(f"/t/{table.code}/sit/"):
            assert answer.url == "/clubs/private/"
    assert table.seats.count() == 1


def test_leaving_the_club_during_a_game_is_coming_last_in_it(club, family):
    ada, bayo, *_ = family
    play(club, ada)
    table = start(play(club, bayo), bayo)
    people.leave(part_of(club, bayo))
    play_out(table)
    assert table_of(club) == [(1, "Ada", "2"), (0, "Bayo", "-2")]


def test_todays_deal_has_a_board_for_those_who_have_played_it(club, family):
    ada, bayo, *_ = family

    def board(user):
        return Page(client_of(user).get(club.get_absolute_url()).text).text("#deal")

    for user in ada, make_user("Outsider"):
        play_out(deals.begin(user).table)
    assert "1 person in the club has played it" in board(bayo)
    assert "Ada" not in board(bayo)
    play_out(deals.begin(bayo).table)
    assert [name in board(bayo) for name in ("Ada", "Bayo", "Outsider")] == [True, True, False]
    assert table_of(club) == []


def test_the_page_is_live_and_is_taken_from_someone_who_is_removed(server, club, family):
    ada, bayo = (Visitor(server, user) for user in family[:2])
    link = club.get_absolute_url()
    page = Page(bayo.get(link).text)
    socket = bayo.connect(page.socket_address)
    ada.open(f"{link}play/")
    while "Ada Waiting for the deal." not in page.text("#tables") or "2 here" not in page.text(
        "#here"
    ):
        page.apply(socket.recv(60))
    ada.post(f"{link}people/{part_of(club, family[1]).pk}/remove/")
    while 'id="reload"' not in socket.recv(60):
        pass
    assert "Traceback" not in server.log


def test_a_saved_sets_names_for_the_shapes_reach_the_clubs_tables(club, family):
    ada, settings = family[0], club.preset.rules.to_stored()
    own = SavedRules.objects.create(
        owner=ada, name="Ours", preset=club.preset, settings=settings, local_words=True
    )
    table = play(club, ada)
    for rules, local in (f"own:{own.pk}", True), ("", True), (club.preset.slug, False):
        client_of(ada).post(f"/c/{club.code}/settings/", {"name": club.name, "rules": rules})
        table.refresh_from_db()
        assert table.local_words == Club.objects.get().new_table().local_words == local
