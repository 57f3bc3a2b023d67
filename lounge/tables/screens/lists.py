"""What a sheet fetches when it opens."""

from __future__ import annotations

from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.tables.screens import characters, words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.templates import fragment


class Introduced(NamedTuple):
    user_id: int | None
    name: str
    avatar: str
    about: str = ""


def moves(scene: Scene, user_id: int | None) -> SafeString:
    table, lines = scene.table, []
    if scene.state and table.game:
        state = scene.state.on_show
        view = state.game.view(scene.seat_of(user_id))
        lines = words.accounts(state, view, table.game.names, table.says_local_words(user_id))
    return fragment("moves", lines=tuple(lines))


def players(scene: Scene, user_id: int | None) -> SafeString:
    """Those dealt into the game, and then anyone who has a seat for the next."""
    table = scene.table
    listed = [
        Introduced(
            one.user_id, one.name, one.avatar, characters.about(one.avatar) if one.house else ""
        )
        for one in (table.game.players if table.game else ())
    ]
    dealt_in = {one.user_id for one in listed}
    listed += [
        Introduced(one.user_id, one.name, one.avatar)
        for one in table.sitters
        if one.user_id not in dealt_in
    ]
    return fragment(
        "players", players=tuple(listed), viewer=user_id, code=table.code, theme=table.theme
    )
