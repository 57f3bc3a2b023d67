"""Seating one person against a lineup."""

from typing import Any, NamedTuple

from accounts.models import User
from lounge.lib.querysets import compiled_once
from lounge.solo.lineups import Lineup
from lounge.tables import seating
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game, HousePlayer, RulePreset
from lounge.tables.screens import characters
from lounge.tables.values.results import Result
from whot import Rules

SEAT = 0
"""The person's seat. The opponents follow in the lineup's order."""


class Opponent(NamedTuple):
    name: str
    avatar: str
    about: str


def deal(
    kind: type[OneGame],
    user: User,
    lineup: Lineup,
    name: str,
    *,
    rules: Rules | None = None,
    secret: str = "",
    **terms: Any,
) -> Game:
    """Raises SeatedElsewhereError if they have a live seat. `terms` are fields of the game."""
    # A table must name a preset, but takes none of its settings from it.
    presets = RulePreset.objects.all()
    preset = presets.filter(slug=lineup.preset).first() or presets.get(is_default=True)
    house = _house()
    table = seating.seat_party(
        kind,
        [user],
        preset,
        house=[house[avatar] for avatar in lineup.opponents],
        rules=rules or lineup.rules,
        secret=secret,
        terms={"rules_name": lineup.rules_name, **terms},
        name=name,
        house_level=lineup.level,
    )
    assert table.game is not None
    return table.game


def opponents(lineup: Lineup) -> list[Opponent]:
    """With their current names, which staff can change."""
    house = _house()
    return [Opponent(house[one].name, one, characters.about(one)) for one in lineup.opponents]


def result_of(game: Game) -> Result:
    return game.results[SEAT]


def _house() -> dict[str, HousePlayer]:
    return {player.avatar: player for player in _house_players()}


_house_players = compiled_once(HousePlayer.objects.all)
