"""Old games' logs, packed into one row each. A row for each move costs twenty times as much."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from lounge.tables.values.entries import Entry

MICROSECONDS = 10**6


def pack(entries: Sequence[Entry]) -> bytes:
    """Compress four JSON columns: microseconds since the previous entry, seat, move and by."""
    assert [entry.seq for entry in entries] == list(range(1, len(entries) + 1))
    times = [0, *(round(entry.at * MICROSECONDS) for entry in entries)]
    columns = [
        [later - earlier for earlier, later in pairwise(times)],
        [entry.seat for entry in entries],
        [entry.move for entry in entries],
        [entry.by for entry in entries],
    ]
    return zlib.compress(json.dumps(columns, separators=(",", ":")).encode(), 9)


def unpack(packed: bytes | memoryview) -> list[Entry]:
    waits, *others = json.loads(zlib.decompress(packed))
    rows = zip(accumulate(waits), *others, strict=True)
    return [Entry(seq, at / MICROSECONDS, *rest) for seq, (at, *rest) in enumerate(rows, 1)]
