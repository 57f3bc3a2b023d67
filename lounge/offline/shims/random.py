from collections.abc import Sequence
from secrets import token_hex
from typing import Any


class Random:
    """It takes no seed, since it could not repeat CPython's draws."""

    def random(self) -> float:
        return int(token_hex(4), 16) / 2**32

    def choice(self, items: Sequence[Any]) -> Any:
        return items[int(self.random() * len(items))]
