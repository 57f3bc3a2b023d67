"""What one game does to its members' ratings. It reads no database."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from django.conf import settings

from lounge.champions.judging import NEWCOMERS
from lounge.ratings import strength
from lounge.ratings.models import Entry

OPPONENTS_TO_BE_LISTED = 5
# The fields that `calculate` works out.
CALCULATED = ("counts", "change", "mu", "sigma", "games", "met", "beaten")

calculated = attrgetter(*CALCULATED)


def calculate(entries: Sequence[Entry], previous: Mapping[int, Entry]) -> None:
    """Fill in one game's entries. `previous` has, by alias, each member's entry before this one.

    Each pair of members is one comparison, which the cap lets through for both or for neither. A
    void game still uses up the cap, or voiding one would only let the next take its place.
    """
    before = {one.seat: previous.get(one.alias) or Entry(day=one.day) for one in entries}
    beaten: dict[int, dict[str, int]] = {
        one.seat: before[one.seat].beaten if before[one.seat].day == one.day else {}
        for one in entries
    }
    cap = settings.WHOT_WINS_PER_OPPONENT
    # Unless the cap parts them, everyone is compared with the same people, and one rating will do.
    rated: dict[tuple[int, ...], list[strength.Estimate]] = {}

    def under_cap(one: Entry, other: Entry) -> bool:
        return bool(beaten[one.seat].get(_cap_key(other, one), 0) < cap)

    for entry in entries:
        last = before[entry.seat]
        opponents = [
            other
            for other in entries
            if other is not entry and under_cap(entry, other) and under_cap(other, entry)
        ]
        below = {_cap_key(other, entry) for other in opponents if other.rank > entry.rank}
        entry.beaten = beaten[entry.seat] | {
            key: beaten[entry.seat].get(key, 0) + 1 for key in below
        }
        entry.counts = bool(opponents) and not entry.void_reason
        estimate, met = last.estimate, last.met
        if entry.counts:
            table = sorted([entry, *opponents], key=attrgetter("seat"))
            if (seats := tuple(one.seat for one in table)) not in rated:
                estimates = [before[seat].estimate for seat in seats]
                rated[seats] = strength.MODEL.rate(estimates, [one.rank for one in table])
            estimate = rated[seats][seats.index(entry.seat)]
            met = list(dict.fromkeys([*met, *(other.alias for other in opponents)]))
        entry.mu, entry.sigma = estimate
        entry.change = estimate.points - last.estimate.points
        entry.games = last.games + entry.counts
        entry.met = met[:OPPONENTS_TO_BE_LISTED]


def _cap_key(opponent: Entry, to: Entry) -> str:
    return str(NEWCOMERS if opponent.seat in to.newcomers else opponent.alias)
