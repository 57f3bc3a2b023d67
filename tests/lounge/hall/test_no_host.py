"""Nobody is in charge of a table at which the lounge has seated people."""

import pytest

from lounge.hall import challenges, quick_match
from lounge.tables import seating
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from tests.support.homes import get, post
from tests.support.members import client_of
from tests.support.tables import make_user, play_out


@pytest.fixture(params=["quick", "challenge"])
def match(request, lounge_db, wait):
    people = make_user("Ada"), make_user("Bayo")
    for one, other in (people, people[::-1]):
        if request.param == "quick":
            quick_match.join(one)
        else:
            challenges.send(one, other)
    wait(2, *people)
    for challenge in challenges.Challenge.all().open():
        challenges.poll(challenge)
    return Table.objects.get(kind=request.param), *people


def dealt(table, wait):
    wait(6)
    dealing.deal_if_due(table.pk)
    table.refresh_from_db()
    return table


def test_neither_can_remove_the_other_or_hurry_the_deal(match):
    table = match[0]
    for seat in table.seats.all():
        client, address = client_of(seat.user), table.get_absolute_url()
        page = get(client, address)
        assert not page.all(".removing")
        assert page.text("#seats .tag:not(.name *)") == "you"
        post(client, f"{address}remove/{1 - seat.number}/")
        assert post(client, f"{address}start/").text("#notice") == dealing.NOBODY_DEALS
    table.refresh_from_db()
    assert (table.seats.count(), table.host, table.game) == (2, None, None)


def test_someone_who_is_deciding_has_a_minute_before_the_other_can_start(match, wait):
    table, ada, _ = match
    first = play_out(dealt(table, wait))
    client, address = client_of(ada), table.get_absolute_url()
    assert "Waiting for the others" in post(client, f"{address}again/").text("#actions")
    assert post(client, f"{address}start/").text("#notice") == dealing.NOBODY_DEALS
    wait(62)
    dealing.start(table, ada)
    table.refresh_from_db()
    assert table.game != first
    assert table.host is None


def test_the_last_one_there_can_start_at_once_and_the_table_closes_behind_them(match, wait):
    table, ada, bayo = match
    play_out(dealt(table, wait))
    seating.stand(table, bayo)
    play_out(dealing.start(table, ada))
    table.refresh_from_db()
    assert (table.games.count(), table.host, table.closed_at) == (2, None, None)
    seating.stand(table, ada)
    table.refresh_from_db()
    assert table.closed_at
