"""The screen of a table that is waiting for a deal."""

from __future__ import annotations

import time

from lounge.realtime.regions import Screen
from lounge.tables.screens import ending, names
from lounge.tables.screens.regions import rules_in_force
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment
from lounge.tables.values.info import Sitter, TableInfo

CLOSED = "tables/closed.html"


def screen(snapshot: Snapshot, user_id: int | None, origin: str) -> Screen:
    table, state = snapshot.table, snapshot.state
    me = table.sitter(user_id)
    host = next((sitter.name for sitter in table.sitters if sitter.host), "")
    may_start = bool(me and me.may_start_from <= time.time())
    alone, full = len(table.sitters) == 1, len(table.sitters) >= table.size
    regions = {
        "seats": seats(snapshot, user_id),
        "rules": fragment(
            "waiting_rules",
            code=table.code,
            name=table.preset_name,
            preset=table.preset_rules,
            rules=table.rules,
            size=table.size,
            rated=_would_be_rated(table, me),
            house_level=table.house_level,
            local_words=table.local_words,
            may_set=bool(me and me.may_set_rules),
        ),
        "actions": fragment(
            "waiting_actions",
            code=table.code,
            me=me,
            host=host,
            why_cleared=table.why_cleared,
            empty_seats=table.size - sum(sitter.ready for sitter in table.sitters),
            full=full,
            alone=alone,
            may_start=may_start,
            dealing=table.deal_at is not None,
        ),
        # Share is the primary button until there is someone to start a game with.
        "share": _share(
            snapshot, origin, bool(me), main=bool(me) and not full and (alone or not may_start)
        ),
        "leave": fragment(
            "waiting_leave",
            code=table.code,
            seated=bool(me),
            next_hash=table.next_hash,
            rules_digest=table.rules_digest,
        ),
        "step": fragment("step", step=state.step if state else 0, made=None),
    }
    context = {
        "code": table.code,
        "name": table.name,
        "asks_name": me.guest and not names.is_guest(me.name) if me else not full,
        "origin": origin,
        "public": table.public,
        "seated": me is not None,
        "theme": table.theme,
        "why_cleared": table.why_cleared if table.closed else "",
    }
    sheets = {
        "shapes": fragment("shapes", moves=()),
        "speed": fragment("speed"),
        "forfeit": fragment("forfeit"),
        "rules": rules_in_force(table.rules_name, table.rules, table.preset_slug),
        "exits": fragment(
            "exits",
            code=table.code,
            theme=table.theme,
            seated=bool(me),
            local=table.says_local_words(user_id),
        ),
    }
    return Screen(regions, CLOSED if table.closed else "tables/waiting.html", context, sheets)


def _share(snapshot: Snapshot, origin: str, seated: bool, *, main: bool) -> str:
    table, theme = snapshot.table, snapshot.table.theme
    if not theme.call_url:
        return fragment("waiting_share", code=table.code, origin=origin, main=main)
    return fragment(
        "waiting_call",
        call_url=theme.call_url,
        name=table.name,
        link=origin + theme.back_url,
        seated=seated,
        main=main,
    )


def seats(snapshot: Snapshot, user_id: int | None, open_sheet: str = "") -> str:
    """With no script, the address says which sheet is open, so that it outlasts a reload."""
    table, state = snapshot.table, snapshot.state
    me = table.sitter(user_id)
    seated = {sitter.seat: sitter for sitter in table.sitters}
    asking = (one for one in table.sitters if open_sheet == f"remove-{one.user_id}")
    return fragment(
        "waiting_seats",
        code=table.code,
        seats=tuple(seated.get(number) for number in range(table.size)),
        me=me,
        after_game=state is not None,
        winners=ending.who(state, state.game.winners, table.game) if state and table.game else "",
        removed=table.removed if me and me.host else (),
        asking=next(asking, None),
    )


def _would_be_rated(table: TableInfo, me: Sitter | None) -> bool:
    """For this viewer. A guest is never rated, and nor is a member who meets only guests."""
    members = sum(not sitter.guest for sitter in table.sitters)
    has_rivals = members > 1 or members == len(table.sitters)
    return table.rated and has_rivals and not (me and me.guest)
