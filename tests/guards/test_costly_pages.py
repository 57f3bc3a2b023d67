"""Every costly page is cached, limited and queued in the same way."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from lounge.lib.queues import SLOW_WORK
from lounge.reviews import reviewing
from lounge.tables import actions
from lounge.tables.screens import hints
from lounge.tables.views import finished, sharing
from tests.support.members import client_of
from tests.support.tables import dealt_table, make_user, play_out

PAGES = [
    (finished.RECORDS, "get", "/games/{key}/record.json"),
    (finished.REPLAYS, "get", "/games/{key}/"),
    (reviewing.REVIEWS, "get", "/games/{key}/review/"),
    (sharing.QR_CODES, "get", "/qr/t/{code}/"),
    (hints.HINTS, "post", "/t/{code}/hint/"),
]


@pytest.mark.parametrize(("work", "method", "path"), PAGES, ids=[page[2] for page in PAGES])
def test_it_is_queued_then_kept_and_only_new_work_is_limited(
    lounge_db, monkeypatch, work, method, path
):
    monkeypatch.setattr("lounge.lib.limits.time", SimpleNamespace(time=lambda: 0))
    monkeypatch.setattr("lounge.lib.queues.LONGEST_WAIT", 0)
    monkeypatch.setattr(work, "for_a_user", replace(work.for_a_user, most=2))
    ask = getattr(client_of(ada := make_user()), method)

    def new_address():
        actions.leave(ada)
        key = play_out(dealt_table(ada)).key
        actions.leave(ada)
        return path.format(key=key, code=dealt_table(ada).code)

    first = new_address()
    with SLOW_WORK.turn():
        busy = ask(first)
    assert (busy.status_code, "very busy" in busy.text) == (429, True)
    assert ask(first).status_code < 400
    with SLOW_WORK.turn():
        assert ask(first).status_code < 400
    refused = ask(new_address())
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert str(work.for_a_user.refusal) in refused.text


def test_a_kept_record_does_not_outlive_a_name(lounge_db, client):
    address = f"/games/{play_out(dealt_table(ada := make_user('Adaeze'))).key}/record.json"
    assert "Adaeze" in client.get(address).json()["players"]
    ada.delete()
    assert "A former player" in client.get(address).json()["players"]
