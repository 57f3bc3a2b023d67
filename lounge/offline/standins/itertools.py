from collections.abc import Iterable, Iterator
from typing import Any


def count(number: int = 0) -> Iterator[int]:
    while True:
        yield number
        number += 1


def repeat(item: Any) -> Iterator[Any]:
    while True:
        yield item


def islice(items: Iterable[Any], stop: int | None) -> Iterator[Any]:
    return (item for _, item in zip(count() if stop is None else range(stop), items, strict=False))
