"""Copying a frozen value with changes, which every move does several times."""

from typing import TypeVar

T = TypeVar("T")


def changed(value: T, /, **changes: object) -> T:
    """`dataclasses.replace` without calling `__init__`, which was most of a move's cost."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    return copy
