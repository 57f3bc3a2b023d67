"""Django's own filters, under the names of its functions, for compiled templates."""

from typing import Any


def add(value: Any, other: Any) -> Any:
    try:
        return int(value) + int(other)
    except (ValueError, TypeError):
        try:
            return value + other
        except TypeError:
            return ""


def capfirst(value: object) -> str:
    return str(value)[:1].upper() + str(value)[1:]


def default(value: object, other: object) -> object:
    return value or other


def length(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def slice_filter(value: Any, bounds: str) -> Any:
    return value[slice(*[int(bound) if bound else None for bound in str(bounds).split(":")])]


def yesno(value: object, words: str = "yes,no,maybe") -> str:
    yes, no, *maybe = str(words).split(",")
    if value is None and maybe:
        return maybe[0]
    return yes if value else no
