"""Which games a process takes up when nobody has asked it to."""

from datetime import timedelta

from django.db.models import F

from lounge.tables.live import sweep
from lounge.tables.models import Game
from tests.support.tables import dealt_table, make_user


def let_pass(seconds):
    gone = timedelta(seconds=seconds)
    Game.objects.update(dealt_at=F("dealt_at") - gone, due_at=F("due_at") - gone)


def test_a_quiet_game_is_left_to_the_process_that_holds_it_until_that_stops_saying_so(db):
    held, orphan = dealt_table(make_user()), dealt_table(make_user())
    let_pass(sweep.SWEEP_SECONDS + sweep.QUIET_AFTER)
    assert sweep._neglected_tables() == []
    sweep._claim([held.game_id])
    let_pass(sweep.SWEEP_SECONDS + sweep.QUIET_AFTER)
    assert sweep._neglected_tables() == [orphan.code]
    let_pass(sweep.SWEEP_SECONDS)
    assert set(sweep._neglected_tables()) == {held.code, orphan.code}
