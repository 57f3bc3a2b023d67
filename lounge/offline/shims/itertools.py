from collections.abc import Iterator
from typing import Any


def count(number: int = 0) -> Iterator[int]:
    while True:
        yield number
        number += 1


def repeat(item: Any) -> Iterator[Any]:
    while True:
        yield item
