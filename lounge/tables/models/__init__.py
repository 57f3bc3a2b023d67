from lounge.tables.models.games import Game, HousePlayer, Move, PackedLog, Player
from lounge.tables.models.presets import RulePreset, SavedRules
from lounge.tables.models.tables import Seat, Table
from lounge.tables.models.tallies import Tally

__all__ = [
    "Game",
    "HousePlayer",
    "Move",
    "PackedLog",
    "Player",
    "RulePreset",
    "SavedRules",
    "Seat",
    "Table",
    "Tally",
]
