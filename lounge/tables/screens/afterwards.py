"""What there is to do once a game is over."""

from __future__ import annotations

from django.utils.safestring import SafeString

from lounge.rulesets import rulebook
from lounge.tables.screens import words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.templates import fragment, passing_fragment


def looking_back(scene: Scene, user_id: int | None, origin: str) -> str:
    """The foot of the result: the review, the replay, sharing and the proof."""
    table, game, state = scene.table, scene.table.game, scene.state
    if not (game and state and state.ending) or table.theme.offline:
        return ""
    people = [player for player in game.players if player.user_id]
    mine = next((player for player in people if player.user_id == user_id), None)
    return passing_fragment(
        "looking_back",
        code=table.code,
        game=game,
        origin=origin,
        played=mine is not None,
        won=mine is not None and mine.seat in state.winners,
        company=any(player is not mine for player in people),
        small_print=tuple(
            note.text for note in game.notes if note.folded and note.user_id in (None, user_id)
        ),
        next_hash="" if table.one_game or table.closed else table.next_hash,
    )


def next_game(scene: Scene, user_id: int | None) -> SafeString:
    table, game = scene.table, scene.table.game
    if not (game and scene.state and scene.state.ending):
        return fragment("next")
    if table.one_game:
        ways = tuple(way for way in game.onward if way.user_id in (None, user_id))
        return fragment(
            "onward",
            ways=ways,
            main=next((way for way in ways if way.primary), ways[0] if ways else None),
            theme=table.theme,
            way_back=all(way.address != table.theme.place_url for way in ways) and len(ways) < 3,
        )
    changes = rulebook.differences(table.rules, game.rules) if table.rules != game.rules else ()
    return passing_fragment(
        "next",
        code=table.code,
        theme=table.theme,
        closed=table.closed,
        why_cleared=table.why_cleared,
        seated=table.sitter(user_id) is not None,
        played=scene.seat_of(user_id) is not None,
        room=len(table.sitters) < table.size,
        keen=words.listed([sitter.name for sitter in table.sitters if sitter.ready]),
        next_hash=table.next_hash,
        rules_digest=table.rules_digest,
        rules_name=table.rules_name,
        changes=tuple(changes),
        may_set_rules=any(one.may_set_rules for one in table.sitters if one.user_id == user_id),
    )
