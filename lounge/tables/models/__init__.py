from lounge.tables.models.games import Game, HousePlayer, Move, Player
from lounge.tables.models.presets import RulePreset, SavedRules
from lounge.tables.models.tables import Seat, Table

__all__ = ["Game", "HousePlayer", "Move", "Player", "RulePreset", "SavedRules", "Seat", "Table"]
