"""What a finished game says about its members. docs/ratings.md has the same rules in words."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone

from lounge.champions import judging as champions
from lounge.champions import wins
from lounge.ratings.models import Entry
from lounge.tables.games import log
from lounge.tables.games.state import GameState
from lounge.tables.models import Game, Player
from lounge.tables.values.conduct import was_carried
from lounge.tables.values.entries import By, Happening
from lounge.tables.values.entries import Entry as Logged

ENDINGS = (Game.Ending.WON, Game.Ending.ABANDONED)


class Settled(NamedTuple):
    """In a match, a member's part is settled once they are out or every other member is."""

    rounds_survived: int
    carried: bool


def judge(game: Game, players: Sequence[Player]) -> list[Entry]:
    """An entry for each member, with no rating in it yet, or none if the game shows nothing."""
    members = [player for player in players if player.member]
    anyone_left = any(member.left for member in members)
    if len(members) < 2 or not (anyone_left or game.ending == Game.Ending.WON):
        return []
    assert game.ended_at is not None
    # Only the log says when somebody left.
    moves = log.read(game) if anyone_left else []
    gone_at, settled = _gone_at(moves), _settled(game, players, moves)
    finishes = [_finish(game, one, gone_at, settled.get(one.seat)) for one in members]
    orders = [order for _, order in finishes]
    return [
        Entry(
            game=game,
            seat=member.seat,
            user=member.user,
            alias=_alias(member),
            at=game.ended_at,
            day=timezone.localdate(game.ended_at),
            rank=1 + sum(other < order for other in orders),
            conduct=conduct,
            newcomers=newcomers,
        )
        for member, (conduct, order), newcomers in zip(
            members, finishes, _newcomers(game, members), strict=True
        )
    ]


def latest_entry(player: Player) -> Entry | None:
    rating = getattr(player.user, "rating", None)
    return rating.latest if rating else None


def _alias(member: Player) -> int:
    latest = latest_entry(member)
    return latest.alias if latest else 1 + secrets.randbits(62)


def _finish(
    game: Game, member: Player, gone_at: dict[int, int], settled: Settled | None
) -> tuple[str, tuple[int, int]]:
    """How a member took part, and a key that sorts the best finish first."""
    won = game.ending == Game.Ending.WON
    if not settled and (member.left or not won):
        # Of two who leave, the first comes last: the other had nobody left to play.
        return Entry.Conduct.LEFT, (2, -gone_at.get(member.seat, 0))
    place = -settled.rounds_survived if settled and not won else member.place or 0
    if settled.carried if settled else was_carried(member):
        return Entry.Conduct.CARRIED, (1, place)
    return Entry.Conduct.PLAYED, (0, place)


def _gone_at(moves: Sequence[Logged]) -> dict[int, int]:
    """By seat, where in the log a person left or went away, if they never came back."""
    gone_at: dict[int, int] = {}
    for move in moves:
        if move.seat is None:
            continue
        if move.move in (Happening.AWAY, Happening.LEAVE):
            gone_at.setdefault(move.seat, move.seq)
        elif move.move == Happening.BACK or move.by == By.PERSON:
            gone_at.pop(move.seat, None)
    return gone_at


def _settled(game: Game, players: Sequence[Player], moves: Sequence[Logged]) -> dict[int, Settled]:
    """By seat, the members whose part was settled before they left, if they did."""
    settled: dict[int, Settled] = {}
    if not moves or game.rules.match == "single":
        return settled
    members = {player.seat for player in players if player.member}
    state = GameState.dealt(game, [player.is_person for player in players])
    for move in moves:
        state = state.after(move)
        still_in = members.intersection(state.game.still_in)
        for seat in members if len(still_in) < 2 else members - still_in:
            if (person := state.people[seat]) and not state.has_left(seat):
                survived = state.game.round_number - (seat not in still_in)
                settled.setdefault(seat, Settled(survived, was_carried(person)))
    return settled


def _newcomers(game: Game, members: Sequence[Player]) -> list[list[int]]:
    """For each member, the seats of those whom the champions' cap takes for one opponent."""
    at = game.ended_at
    assert at is not None
    anyone_new = any(one.user and one.user.date_joined > at - champions.NEW_FOR for one in members)
    networks = wins.networks_at(game.table) if anyone_new else {}
    return [
        [
            other.seat
            for other in members
            if other is not member
            and champions.known_as(other, networks.get(member.user_id or 0, ""), networks, at)
            == champions.NEWCOMERS
        ]
        for member in members
    ]
