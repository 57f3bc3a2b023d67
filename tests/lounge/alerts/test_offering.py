"""Play with… offers to alert someone only when an alert can go."""

import pytest

from lounge.hall import blocks, follows
from tests.support.homes import client_of, get
from tests.support.outbox import come_due, send_all
from tests.support.push import zone_where_it_is
from tests.support.tables import make_user, waiting_table


@pytest.mark.parametrize(
    ("hour", "blocked", "at_a_table", "offered", "sent"),
    [
        (12, False, False, True, ["Bisi challenges you to a rated game."]),
        (12, False, True, True, ["Bisi invites you to a game of Naija Classic."]),
        (12, True, False, True, []),
        (23, False, False, False, []),
    ],
)
def test_someone_away_is_alerted_unless_it_is_night_and_a_block_does_not_show(
    service, hour, blocked, at_a_table, offered, sent
):
    ada, bisi = make_user("Ada", time_zone=zone_where_it_is(hour)), make_user("Bisi")
    service.turn_on(ada)
    follows.follow(bisi, ada)
    if blocked:
        blocks.add(ada.pk, bisi.pk)
    if at_a_table:
        waiting_table(bisi)
    client = client_of(bisi)
    page = get(client, f"/players/{ada.pk}/challenge/")
    assert ("Alert them" in page.text(".ways")) == offered
    client.post(page.all("main form")[0]["action"], {"person": ada.pk})
    come_due()
    send_all()
    assert [one.message["body"] for one in service.pushes] == sent
