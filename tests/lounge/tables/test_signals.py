"""How tables tell other apps what has happened, when those apps misbehave."""

from datetime import timedelta

import pytest
from django.utils import timezone

from lounge.tables import seating, signals
from lounge.tables.games import loading, outcomes
from lounge.tables.kinds import Opened
from lounge.tables.models import Game, RulePreset, Seat, Table
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")


@pytest.fixture
def listen():
    connected = []

    def connect(signal, listener):
        signal.connect(listener)
        connected.append((signal, listener))

    yield connect
    for signal, listener in connected:
        signal.disconnect(listener)


def test_a_listener_that_keeps_failing_backs_off_and_hides_no_notes(listen, monkeypatch):
    table = dealt_table(make_user())
    start = now = timezone.now()
    heard = []

    def broken(**_):
        heard.append((now - start).seconds)
        raise RuntimeError("not today")

    monkeypatch.setattr(timezone, "now", lambda: now)
    listen(signals.game_ended, broken)
    play_out(table)
    Game.objects.update(ended_at=start - timedelta(seconds=1))
    for _ in range(16):
        now += timedelta(seconds=5)
        outcomes.announce_overdue()
    assert heard == [0, 5, 15, 35, 75]
    notes = loading.read_game(Game.objects.get(announced=False)).notes
    assert any("coins" in str(note.text) for note in notes)


def test_a_change_made_by_a_listener_waits_its_turn(listen):
    first, second, heard = waiting_table(make_user()), waiting_table(make_user()), []

    def meddle(codes, **_):
        heard.append(("begin", codes))
        if codes == [first.code]:
            Table.objects.filter(pk=second.pk).touch()
        heard.append(("end", codes))

    listen(signals.tables_changed, meddle)
    Table.objects.filter(pk=first.pk).touch()
    assert heard == [(step, [one.code]) for one in (first, second) for step in ("begin", "end")]


def test_a_party_is_seated_whole_or_not_at_all():
    preset, ada, busy = RulePreset.objects.first(), make_user(), make_user()
    waiting_table(busy)
    with pytest.raises(seating.SeatedElsewhereError):
        seating.seat_party(Opened, [ada, busy], preset)
    assert Seat.objects.get().user == busy
