"""What a block keeps from the blocked player, and from the blocker."""

import pytest

from lounge.hall import blocks, invitations, jobs, quick_match
from lounge.hall.news import News
from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.seating import dealing
from tests.support.hall import notice_for, put_in_the_lounge
from tests.support.homes import get, post
from tests.support.members import client_of
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from tests.support.visitors import Page, Visitor


@pytest.fixture
def people(lounge_db):
    """Ada has blocked Bayo."""
    ada, bayo, chi = make_user("Ada"), make_user("Bayo"), make_user("Chi")
    blocks.add(ada.pk, bayo.pk)
    return ada, bayo, chi


def lounges(user):
    """The page, and what its socket sends."""
    regions = News().read(frozenset({user.pk}))[user.pk].regions
    return [get(client_of(user), "/"), Page("".join(regions.values()))]


def is_listed(table, user):
    pages = [*lounges(user), get(client_of(user), "/lounge/tables/")]
    (listed,) = {bool(page.all(f'#open-tables [href*="{table.code}"]')) for page in pages}
    return listed


def test_neither_is_shown_the_others_listed_table(people):
    ada, bayo, _ = people
    hers, his = (waiting_table(host, seats=4, public=True) for host in (ada, bayo))
    assert [is_listed(hers, one) for one in people] == [True, False, True]
    assert [is_listed(his, one) for one in people] == [False, True, True]
    seating.stand(hers, ada)
    seating.sit(his, ada)
    assert [is_listed(his, one) for one in people] == [True, True, True]


@pytest.mark.parametrize("action", ["sit", "again"])
@pytest.mark.parametrize(
    ("public", "hosts", "sits"),
    [(True, True, False), (True, False, False), (False, True, False), (False, False, True)],
)
def test_only_a_friends_private_table_seats_the_blocked(people, public, hosts, sits, action):
    ada, bayo, chi = people
    table = waiting_table(*((ada, chi) if hosts else (chi, ada)), seats=4, public=public)
    page = post(client_of(bayo), f"/t/{table.code}/{action}/")
    assert table.seats.filter(user=bayo).exists() == sits
    assert page.text("#notice") == ("" if sits else blocks.NO_SEAT)


def test_a_blocker_who_sits_down_takes_nothing_from_someone_who_was_there(people):
    ada, bayo, _ = people
    first = play_out(table := dealt_table(bayo, ada, public=True))
    for one in (ada, bayo):
        dealing.play_again(table, one)
    table.refresh_from_db()
    assert table.game != first


def test_a_blocker_is_asked_to_unblock_before_inviting(people):
    ada, bayo, _ = people
    put_in_the_lounge(bayo)
    with pytest.raises(RefusedError, match="Unblock them first"):
        invitations.send(ada, bayo, invitations.Place.at(waiting_table(ada)))


@pytest.mark.parametrize("field", ["phrase", "cheer"])
def test_the_blocker_alone_does_not_hear_them(people, server, field):
    ada, bayo, chi = (Visitor(server, one) for one in people)
    code = dealt_table(*people[::-1]).code
    deaf, hearing = ada.watch(code), chi.watch(code)
    bayo.post(f"/t/{code}/say/", **{field: "e-choke"})
    hearing.until(lambda tab: "E choke" in tab.text("#talk"))
    assert not deaf.sync().text("#talk")
    for visitor, hears in [(ada, False), (bayo, True), (chi, True)]:
        assert ("E choke" in visitor.page(code).text("#talk")) == hears
        polled = visitor.get(f"/t/{code}/", headers={"HX-Request": "true"})
        assert ("E choke" in Page(polled.text).text("#talk")) == hears


def test_someone_is_waiting_only_if_they_could_be_matched(people):
    def is_told(user):
        (told,) = {"someone is waiting" in page.text("#seekers") for page in lounges(user)}
        return told

    ada, bayo, chi = people
    quick_match.join(ada)
    assert list(map(is_told, people)) == [False, False, True]
    blocks.add(bayo.pk, (dele := make_user()).pk)
    quick_match.join(dele)
    assert not is_told(bayo)
    quick_match.join(chi)
    assert is_told(bayo)


def test_an_offer_of_a_match_goes_when_only_a_blocked_player_is_left(people):
    ada, bayo, chi = people
    quick_match.join(ada)
    dealt_table(ada)
    quick_match.join(chi)
    assert quick_match.poll(chi).offer_is_out
    quick_match.join(bayo)
    jobs.update_offers()
    assert notice_for(ada)
    quick_match.leave(chi)
    assert not notice_for(ada)
