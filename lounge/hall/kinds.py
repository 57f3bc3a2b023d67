"""The tables at which the lounge seats people. Nobody hosts them."""

from lounge.tables.kinds import TableKind


class QuickMatchTable(TableKind):
    key, label = "quick", "Quick match"
    has_host = False
    seats_strangers = True


class ChallengeTable(TableKind):
    key, label = "challenge", "Challenge"
    has_host = False
