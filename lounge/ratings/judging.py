"""How the members in a rated game rank. docs/players/ratings.md has it in words."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils import timezone

from lounge.champions import judging as champions
from lounge.champions import wins
from lounge.ratings.models import Entry
from lounge.tables.games import log
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.values.entries import By, TableEvent
from lounge.tables.values.entries import Entry as Logged
from lounge.tables.values.results import Result, played_in_person, shared_places

ENDINGS = (Game.Ending.WON, Game.Ending.ABANDONED)


class Settled(NamedTuple):
    """In a match, a member's result is settled once they are out or every other member is."""

    rounds_survived: int
    in_person: bool


def judge(game: Game, aliases: Mapping[int, int]) -> list[Entry]:
    """An entry for each member, with no rating in it yet, or none if nobody won or left.

    `aliases` has, by user id, the alias of each member who has been rated before.
    """
    members = [result for result in game.results.values() if result.member]
    anyone_left = any(member.left for member in members)
    if len(members) < 2 or not (anyone_left or game.ending == Game.Ending.WON):
        return []
    assert game.ended_at is not None
    # Only the log says when somebody left.
    moves = log.read(game) if anyone_left else []
    gone_at, settled = _gone_at(moves), _settled(game, members, moves)
    finishes = [_finish(game, one, gone_at, settled.get(one.seat)) for one in members]
    ranks = shared_places([order for _, order in finishes])
    return [
        Entry(
            game=game,
            seat=member.seat,
            user_id=member.user_id,
            alias=aliases.get(member.user_id or 0) or 1 + secrets.randbits(62),
            at=game.ended_at,
            day=timezone.localdate(game.ended_at),
            rank=rank,
            conduct=conduct,
            newcomers=newcomers,
        )
        for member, (conduct, _), rank, newcomers in zip(
            members, finishes, ranks, _newcomers(game, members), strict=True
        )
    ]


def _finish(
    game: Game, member: Result, gone_at: dict[int, int], settled: Settled | None
) -> tuple[str, tuple[int, int]]:
    """How a member took part, and a key that sorts the best finish first."""
    won = game.ending == Game.Ending.WON
    if not settled and (member.left or not won):
        # Of two who leave, the first comes last: the other had nobody left to play.
        return Entry.Conduct.LEFT, (2, -gone_at.get(member.seat, 0))
    place = -settled.rounds_survived if settled and not won else member.place or 0
    if not (settled or member).in_person:
        return Entry.Conduct.CARRIED, (1, place)
    return Entry.Conduct.PLAYED, (0, place)


def _gone_at(moves: Sequence[Logged]) -> dict[int, int]:
    """By seat, where in the log a person left or went away, if they never came back."""
    gone_at: dict[int, int] = {}
    for move in moves:
        if move.seat is None:
            continue
        if move.move in (TableEvent.AWAY, TableEvent.LEAVE):
            gone_at.setdefault(move.seat, move.seq)
        elif move.move == TableEvent.BACK or move.by == By.PERSON:
            gone_at.pop(move.seat, None)
    return gone_at


def _settled(game: Game, members: Sequence[Result], moves: Sequence[Logged]) -> dict[int, Settled]:
    """By seat, the members whose result was settled before they left, if they did."""
    settled: dict[int, Settled] = {}
    if not moves or game.rules.match == "single":
        return settled
    seats = {member.seat for member in members}
    state = GameState.dealt(game, [player.is_person for player in game.dealt_in])
    for move in moves:
        state = state.after(move)
        still_in = seats.intersection(state.game.still_in)
        for seat in seats if len(still_in) < 2 else seats - still_in:
            if (person := state.people[seat]) and not state.has_left(seat):
                survived = state.game.round_number - (seat not in still_in)
                in_person = played_in_person(person.own_moves, person.turn_moves)
                settled.setdefault(seat, Settled(survived, in_person))
    return settled


def _newcomers(game: Game, members: Sequence[Result]) -> list[list[int]]:
    """For each member, the seats that the champions' daily cap counts as one opponent."""
    assert game.ended_at is not None
    new_since = game.ended_at - champions.NEW_FOR
    anyone_new = any(one.user and one.user.date_joined > new_since for one in game.dealt_in)
    networks = wins.networks_at(game.table) if anyone_new else {}
    return [
        [
            other.seat
            for other in members
            if other is not member
            and champions.cap_key(game, member, other.seat, networks) == champions.NEWCOMERS
        ]
        for member in members
    ]
