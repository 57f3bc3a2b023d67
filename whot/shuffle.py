"""Every shuffle and random draw, worked out from the secret and the cuts with SHA-256.

Stored games replay through this file, so version 1 must never change. docs/developers/records.md
has it in words.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import count
from struct import unpack
from typing import TypeVar

VERSION = 1
_WORD = 2**32

T = TypeVar("T")


def commitment(secret: str) -> str:
    """The hash that is shown before the deal, so that the secret cannot be changed later."""
    return sha256(secret.encode()).hexdigest()


def seed_from(secret: str, cuts: Sequence[str] = ()) -> str:
    # Lengths go in too, so that no two lists of cuts give the same bytes.
    parts = (part.encode() for part in (f"whot-shuffle-{VERSION}", secret, *cuts))
    return sha256(b"".join(b"%d:%b," % (len(part), part) for part in parts)).hexdigest()


class SeededRandom:
    """Uniform random numbers. The same seed and purpose always give the same sequence."""

    def __init__(self, seed: str, purpose: str) -> None:
        self._words = _words(f"{seed}/{purpose}")

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour the low numbers.
        fair = _WORD - _WORD % bound
        return next(word for word in self._words if word < fair) % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return order


def _words(label: str) -> Iterator[int]:
    for block in count():
        yield from unpack(">8I", sha256(f"{label}/{block}".encode()).digest())
