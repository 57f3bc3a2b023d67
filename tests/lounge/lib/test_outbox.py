from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.utils import timezone

from lounge.lib.outbox import sending
from lounge.lib.outbox.models import Outgoing
from lounge.lib.outbox.sending import Kind, NotSentError
from tests.support.outbox import come_due, send_all

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _own_kinds(monkeypatch):
    monkeypatch.setattr(sending, "KINDS", {})


def failing(error):
    def send(key):
        raise error

    return Kind("failing", send, HOUR)


def test_a_message_goes_once_with_its_values_and_leaves_no_row(db):
    sent = []
    kind = Kind("note", lambda key, **values: sent.append((key, values)), HOUR)
    for key in "ada", "ada", "bisi":
        kind.add(key, night=7)
    send_all()
    assert sent == [("ada", {"night": 7}), ("bisi", {"night": 7})]
    assert not Outgoing.objects.exists()


def test_the_sender_is_woken_only_by_a_commit(lounge_db):
    kind, woken = Kind("note", print, HOUR), []

    def wake(**_):
        woken.append(kind.waiting())

    sending.added.connect(wake)
    for key, undone in ("ada", True), ("bisi", False):
        with transaction.atomic():
            kind.add(key)
            assert not woken
            transaction.set_rollback(undone)
    sending.added.disconnect(wake)
    assert woken == [1]


@pytest.mark.parametrize("error", [NotSentError("busy"), KeyError("a bug")])
def test_a_failed_message_waits_twice_as_long_each_time_and_holds_up_no_other(db, error):
    sent, waits = [], []
    failing(error).add("ada")
    Kind("note", sent.append, HOUR).add("bisi")
    for _ in range(7):
        before = timezone.now()
        send_all()
        waits.append((Outgoing.objects.get().due_at - before) // timedelta(seconds=30) * 30)
        come_due()
    assert waits == [30, 60, 120, 240, 480, 600, 600]
    assert sent == ["bisi"]


def test_a_message_is_given_up_when_it_is_out_of_date(db, caplog):
    failing(NotSentError()).add("ada")
    Outgoing.objects.update(expires_at=(soon := timezone.now() + timedelta(seconds=29)))
    send_all()
    assert Outgoing.objects.get().due_at == soon
    Outgoing.objects.update(expires_at=timezone.now())
    come_due()
    send_all()
    assert not Outgoing.objects.exists()
    assert "given up: it is out of date" in caplog.text


def test_what_a_dead_process_had_taken_is_sent_when_its_lease_ends(db):
    failing(SystemExit()).add("ada")
    with pytest.raises(SystemExit):
        send_all()
    assert not sending.send_next(Kind("failing", (sent := []).append, HOUR))
    come_due()
    send_all()
    assert sent == ["ada"]


def test_several_senders_at_once_send_each_message_once(lounge_db):
    sent, keys, together = [], [f"{number:02}" for number in range(40)], Barrier(4)
    kind = Kind("note", sent.append, HOUR)
    for key in keys:
        kind.add(key)

    def sender(_):
        together.wait()
        send_all()
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(sender, range(4)))
    assert sorted(sent) == keys
