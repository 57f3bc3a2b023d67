"""What one game does to its members' ratings. It reads no database."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.conf import settings

from lounge.champions.judging import NEWCOMERS
from lounge.ratings import strength
from lounge.ratings.models import Entry

OPPONENTS_TO_BE_LISTED = 5
# The fields that `calculate` works out.
CALCULATED = ("counts", "change", "mu", "sigma", "games", "met", "beaten")


def calculate(entries: Sequence[Entry], previous: Mapping[int, Entry]) -> None:
    """Fill in one game's entries. `previous` has, by alias, each member's entry before this one.

    Each pair of members is one comparison, which the cap lets through for both or for neither. A
    void game still uses up the cap, or voiding one would only let the next take its place.
    """
    before = {one.seat: previous.get(one.alias) or Entry(day=one.day) for one in entries}
    beaten = {
        one.seat: Counter(before[one.seat].beaten if before[one.seat].day == one.day else {})
        for one in entries
    }

    def under_cap(one: Entry, other: Entry) -> bool:
        return beaten[one.seat][_cap_key(other, one)] < settings.WHOT_WINS_PER_OPPONENT

    for entry in entries:
        last = before[entry.seat]
        opponents = [
            other
            for other in entries
            if other is not entry and under_cap(entry, other) and under_cap(other, entry)
        ]
        below = {_cap_key(other, entry) for other in opponents if other.rank > entry.rank}
        entry.beaten = dict(beaten[entry.seat] + Counter(below))
        entry.counts = bool(opponents) and not entry.void_reason
        estimate, met = last.estimate, last.met
        if entry.counts:
            table = [entry, *opponents]
            estimates = [before[one.seat].estimate for one in table]
            estimate = strength.MODEL.rate(estimates, [one.rank for one in table])[0]
            met = list(dict.fromkeys([*met, *(other.alias for other in opponents)]))
        entry.mu, entry.sigma = estimate
        entry.change = estimate.points - last.estimate.points
        entry.games = last.games + entry.counts
        entry.met = met[:OPPONENTS_TO_BE_LISTED]


def _cap_key(opponent: Entry, to: Entry) -> str:
    return str(NEWCOMERS if opponent.seat in to.newcomers else opponent.alias)
