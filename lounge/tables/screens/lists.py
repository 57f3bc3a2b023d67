"""The lists of recent moves and of players, which the page fetches when their sheets open."""

from __future__ import annotations

from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.tables.screens import characters, words
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment
from lounge.tables.values.info import shown_name


class ListedPlayer(NamedTuple):
    user_id: int | None
    name: str
    avatar: str
    about: str = ""


def moves(snapshot: Snapshot, user_id: int | None) -> SafeString:
    table, lines = snapshot.table, []
    if snapshot.state and table.game:
        state = snapshot.state.as_shown
        view = state.game.view(snapshot.seat_of(user_id))
        lines = words.describe_recent_moves(
            state, view, table.game.names, table.says_local_words(user_id)
        )
    return fragment("moves", lines=tuple(lines))


def players(snapshot: Snapshot, user_id: int | None) -> SafeString:
    """Those dealt into the game, and then anyone who has a seat for the next."""
    table = snapshot.table
    listed = [
        ListedPlayer(
            one.user_id,
            shown_name(one.name),
            one.avatar,
            characters.about(one.avatar) if one.house else "",
        )
        for one in (table.game.players if table.game else ())
    ]
    dealt_in = {one.user_id for one in listed}
    listed += [
        ListedPlayer(one.user_id, one.name, one.avatar)
        for one in table.sitters
        if one.user_id not in dealt_in
    ]
    return fragment(
        "players", players=tuple(listed), viewer=user_id, code=table.code, theme=table.theme
    )
