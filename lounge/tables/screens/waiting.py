"""The table before a deal."""

from __future__ import annotations

import time

from lounge.tables.screens import words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import Screen, fragment


def screen(scene: Scene, user_id: int | None, origin: str) -> Screen:
    table, state = scene.table, scene.state
    me = table.sitter(user_id)
    seated = {sitter.seat: sitter for sitter in table.sitters}
    host = next((sitter.name for sitter in table.sitters if sitter.host), "")
    winners = (
        [table.game.names[seat] for seat in state.game.winners] if state and table.game else []
    )
    regions = {
        "seats": fragment(
            "waiting_seats",
            code=table.code,
            seats=tuple(seated.get(number) for number in range(table.size)),
            me=me,
            after_game=state is not None,
            winners=words.listed(winners),
        ),
        "rules": fragment(
            "waiting_rules",
            code=table.code,
            name=table.preset_name,
            preset=table.preset_rules,
            rules=table.rules,
            house_level=table.house_level,
            may_set=bool(me and me.may_set_rules),
        ),
        "actions": fragment(
            "waiting_actions",
            code=table.code,
            me=me,
            host=host,
            notice=table.notice,
            empty_seats=table.size - sum(sitter.ready for sitter in table.sitters),
            full=len(table.sitters) >= table.size,
            may_start=bool(me and me.may_start_from <= time.time()),
            dealing=table.deal_at is not None,
            next_hash=table.next_hash,
        ),
        "step": fragment("step", step=state.step if state else 0, made=None),
    }
    setting = {
        "code": table.code,
        "name": table.name,
        "origin": origin,
        "public": table.public,
        "seated": me is not None,
        "dressing": table.dressing,
        "notice": table.notice if table.closed else "",
    }
    sheets = {
        "shapes": fragment("shapes", moves=()),
        "rules": fragment("rules_in_force", name=table.preset_name, rules=table.rules),
        "exits": fragment("exits", code=table.code, dressing=table.dressing, seated=bool(me)),
    }
    return Screen("closed" if table.closed else "waiting", setting, regions, sheets)
