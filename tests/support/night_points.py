"""A night's points worked out afresh from its games' results, with none of the app's code."""

from collections import Counter, defaultdict

SCALES = {4: (6, 3, 2, 1), 3: (6, 2, 1), 2: (5, 1)}


def owed(results):
    """From a `(game, name, place, left, own moves, turn moves)` for each seat before the final."""
    tables, totals = defaultdict(list), Counter()
    for game, name, place, *rest in results:
        tables[game].append((name, place or 1, *rest))
    for table in tables.values():
        places = sorted(place for _, place, *_ in table)
        for name, place, left, own_moves, turn_moves in table:
            shared = [
                worth for worth, at in zip(SCALES[len(table)], places, strict=True) if at == place
            ]
            earns = not left and own_moves >= turn_moves / 2
            totals[name] += sum(shared) / len(shared) if earns else 0
    return {name: round(total, 2) for name, total in totals.items()}
