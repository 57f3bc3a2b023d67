"""Who sits with whom in a round. It knows nothing of the database."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, islice, permutations

FULL_TABLE = 4
# How many tables up or down from their place in the standings a player may be moved.
REACH = 3
# One repeated meeting is worse than any two moves within reach.
_REPEAT = 2 * REACH**2 + 1


def table_sizes(players: int) -> list[int]:
    """Fours, then threes to fit. Only two players, or five, leave a table of two."""
    if players < 2:
        raise ValueError("A round needs two players")
    if players in (2, 5):
        return [3, 2] if players == 5 else [2]
    threes = -players % FULL_TABLE
    return [FULL_TABLE] * ((players - 3 * threes) // FULL_TABLE) + [3] * threes


def pair(standings: Sequence[int], earlier: Collection[Sequence[int]]) -> list[list[int]]:
    """Tables for these players, the leaders' first. `earlier` has the tables of past rounds.

    They are seated in order. Then two players swap, again and again, while that undoes a repeated
    meeting or brings them nearer to their places. Five players take turns at the table of two.
    """
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for table in earlier:
        for one, other in permutations(table, 2):
            met[one][other] += 1
    if table_sizes(len(standings)) == [3, 2]:
        turns = Counter(player for table in earlier if len(table) == 2 for player in table)
        return _three_and_two(standings, turns, met)
    waiting = iter(standings)
    tables = [list(islice(waiting, size)) for size in table_sizes(len(standings))]
    home = {player: number for number, table in enumerate(tables) for player in table}

    def cost(player: int, number: int, seat: int) -> int:
        """Of having this player in this seat, in place of whoever is there."""
        times = met[player]
        repeats = sum(times.get(one, 0) for at, one in enumerate(tables[number]) if at != seat)
        return repeats * _REPEAT + (number - home[player]) ** 2

    def improve(number: int, seat: int) -> bool:
        player = tables[number][seat]
        if not (staying := cost(player, number, seat)):
            return False
        near = range(max(0, home[player] - REACH), min(len(tables), home[player] + REACH + 1))
        swaps = (
            (
                cost(player, there, at) + cost(other, number, seat) - cost(other, there, at),
                there,
                at,
            )
            for there in near
            for at, other in enumerate(tables[there])
            if there != number and abs(number - home[other]) <= REACH
        )
        swapping, there, at = min(swaps, default=(staying, number, seat))
        if swapping < staying:
            tables[number][seat], tables[there][at] = tables[there][at], player
        return swapping < staying

    seats = [(number, seat) for number, table in enumerate(tables) for seat in range(len(table))]
    # Every swap lowers the total cost, so this ends.
    while sum(improve(number, seat) for number, seat in seats):
        pass
    return tables


def _three_and_two(
    standings: Sequence[int], turns: Counter[int], met: dict[int, Counter[int]]
) -> list[list[int]]:
    """The two are those with the fewest turns there, then the fewest repeats, then the lowest."""

    def cost(tables: list[list[int]]) -> tuple[int, int, int]:
        meetings = (meeting for table in tables for meeting in combinations(table, 2))
        return (
            sum(turns[player] for player in tables[1]),
            sum(met[one][other] for one, other in meetings),
            -sum(map(standings.index, tables[1])),
        )

    seatings = (
        [[player for player in standings if player not in two], list(two)]
        for two in combinations(standings, 2)
    )
    return min(seatings, key=cost)
