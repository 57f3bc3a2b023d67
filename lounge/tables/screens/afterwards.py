"""The links and buttons under a finished game's result."""

from __future__ import annotations

from django.utils.safestring import SafeString

from lounge.lib.phrases import listed
from lounge.rulesets import rulebook
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment, result_fragment
from lounge.tables.values import terms
from lounge.tables.values.extras import ResultNote
from lounge.tables.values.info import GameInfo


def result_links(snapshot: Snapshot, user_id: int | None, origin: str) -> str:
    """The foot of the result: the review, the replay, sharing and the proof."""
    table, game, state = snapshot.table, snapshot.table.game, snapshot.state
    if not (game and state and state.ending) or table.theme.offline:
        return ""
    people = [player for player in game.players if player.user_id]
    mine = next((player for player in people if player.user_id == user_id), None)
    # Given only what they use of the game, so as not to be rendered again when its notes come.
    links = result_fragment(
        "result_links",
        code=table.code,
        key=game.key,
        sealed=game.sealed,
        public=game.public,
        origin=origin,
        played=mine is not None,
        won=mine is not None and mine.seat in state.winners,
        company=any(player is not mine for player in people),
    )
    # Rendered apart from the small print, which differs for each player.
    proof = result_fragment(
        "result_proof",
        game=game,
        played=mine is not None,
        next_hash="" if table.one_game or table.closed else table.next_hash,
    )
    small_print = tuple(note.text for note in _folded(game, user_id) if not note.link)
    return links + result_fragment("result_foot", small_print=small_print, proof=proof)


def next_game(snapshot: Snapshot, user_id: int | None) -> SafeString:
    table, game = snapshot.table, snapshot.table.game
    if not (game and snapshot.state and snapshot.state.ending):
        return fragment("next")
    asides = tuple(note for note in _folded(game, user_id) if note.link)
    if table.one_game:
        buttons = tuple(button for button in game.buttons if button.user_id in (None, user_id))
        return fragment(
            "result_buttons",
            asides=asides,
            buttons=buttons,
            main=next(
                (button for button in buttons if button.primary), buttons[0] if buttons else None
            ),
            theme=table.theme,
            show_back=all(button.address != table.theme.back_url for button in buttons)
            and len(buttons) < 3,
        )
    changes = terms.differences(
        terms.Terms(table.size, table.house_level, table.rated),
        terms.Terms(len(game.players), game.house_level, game.rated),
    )
    if table.rules != game.rules:
        changes += rulebook.differences(table.rules, game.rules)
    return result_fragment(
        "next",
        asides=asides,
        code=table.code,
        theme=table.theme,
        closed=table.closed,
        why_cleared=table.why_cleared,
        seated=table.sitter(user_id) is not None,
        played=snapshot.seat_of(user_id) is not None,
        room=len(table.sitters) < table.size,
        ready_names=listed([sitter.name for sitter in table.sitters if sitter.ready]),
        next_hash=table.next_hash,
        rules_digest=table.rules_digest,
        rules_name=table.rules_name,
        changes=tuple(changes),
        may_set_rules=any(one.may_set_rules for one in table.sitters if one.user_id == user_id),
    )


def _folded(game: GameInfo, user_id: int | None) -> list[ResultNote]:
    return [note for note in game.notes if note.folded and note.user_id in (None, user_id)]
