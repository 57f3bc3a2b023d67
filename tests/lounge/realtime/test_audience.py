"""However many watch a table, they share one screen and the players do not wait for them."""

import asyncio
from collections import Counter

from lounge.realtime.audience import SENT_AT_ONCE
from lounge.tables.screens import Screens, Snapshot
from lounge.tables.screens.playing import Playing
from tests.support.processes import eventually, on_processes
from tests.support.tables import dealt_table, make_user, secret_where
from tests.support.viewers import Viewer


def test_a_crowd_of_watchers_costs_one_screen_each_to_join_and_one_in_all_for_a_move(
    lounge_db, monkeypatch
):
    players, members = [make_user(), make_user()], [make_user() for _ in range(3)]
    table = dealt_table(*players, secret=secret_where(lambda game: game.turn == 0))
    watchers = [Viewer() for _ in range(3 * SENT_AT_ONCE)] + list(map(Viewer, members))
    seated, built, build = list(map(Viewer, players)), [], Playing.screen

    def counted(playing, user_id, origin):
        built.append(user_id)
        return build(playing, user_id, origin)

    monkeypatch.setattr(Playing, "screen", counted)

    async def scenario(registry):
        live = await registry.table(table.code)
        for viewer in watchers + seated:
            await live.connect(viewer, after_drop=False)
        assert len(built) == len(watchers + seated)
        assert {len(viewer.frames) for viewer in watchers + seated} == {1}

        built.clear()
        await live.move(players[0].pk, "market", live.log.state.step)
        assert [len(viewer.frames) for viewer in (*seated, watchers[-1])] == [2, 2, 1]
        await eventually(lambda: len(watchers[-1].frames) == 2)
        assert Counter(built) == {None: 1, players[0].pk: 1, players[1].pk: 1}

    on_processes(scenario)
    assert len({viewer.frames[1] for viewer in watchers}) == 1


def test_watchers_who_fall_behind_end_on_the_newest_screen(lounge_db):
    table = dealt_table(make_user(), make_user(), house_rules={"turn_seconds": None})
    watchers = [Viewer() for _ in range(3 * SENT_AT_ONCE)]

    async def scenario(registry):
        live = await registry.table(table.code)
        for viewer in watchers:
            await live.connect(viewer, after_drop=False)
        first = live.log.snapshot()
        second, third = (
            Snapshot(first.table, first.state._replace(step=step), 0) for step in (1001, 1002)
        )
        await live.audience.show(Screens(second))
        await asyncio.sleep(0)
        live.disconnect(watchers.pop())
        await live.audience.show(Screens(third))
        newest = Screens(third).of(None, Viewer.origin)
        await eventually(lambda: list(live.audience.shown.values()) == [newest] * len(watchers))

    on_processes(scenario)
    assert [len(viewer.frames) for viewer in (watchers[0], watchers[-1])] == [3, 2]
