"""Everything between deals. These are plain transactions on a locked table row."""

from lounge.tables.seating.changes import NEW_RULES, changing, tell_of_new_rules
from lounge.tables.seating.hosting import let_back, remove, set_rules
from lounge.tables.seating.parties import seat_parties, seat_party
from lounge.tables.seating.seats import (
    CLOSED,
    FULL,
    SeatedElsewhereError,
    add_cut,
    after_leaving,
    clear,
    open_table,
    resize,
    sit,
    stand,
)
from lounge.tables.seating.tidying import tidy

__all__ = [
    "CLOSED",
    "FULL",
    "NEW_RULES",
    "SeatedElsewhereError",
    "add_cut",
    "after_leaving",
    "changing",
    "clear",
    "let_back",
    "open_table",
    "remove",
    "resize",
    "seat_parties",
    "seat_party",
    "set_rules",
    "sit",
    "stand",
    "tell_of_new_rules",
    "tidy",
]
