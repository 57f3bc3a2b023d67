from typing import Any

# A phone has one viewer, where a server has thousands.
MOST_KEPT = 256


def lru_cache(maxsize: int | None = MOST_KEPT) -> Any:
    """It forgets everything when it is full, which is enough to keep memory flat."""

    def decorate(function: Any) -> Any:
        kept: dict[object, object] = {}

        def cached(*values: Any, **named: Any) -> Any:
            key = (values, *named.items()) if named else values
            found = kept.get(key, kept)
            if found is kept:
                if maxsize and len(kept) >= MOST_KEPT:
                    kept.clear()
                found = kept[key] = function(*values, **named)
            return found

        return cached

    return decorate


def cache(function: Any) -> Any:
    return lru_cache(None)(function)


class cached_property:
    def __init__(self, function: Any) -> None:
        self.function = function

    def __get__(self, owner: Any, cls: Any = None) -> Any:
        value = vars(owner)[self.function.__name__] = self.function(owner)
        return value


def partial(function: Any, /, *first: Any, **fixed: Any) -> Any:
    return lambda *values, **named: function(*first, *values, **{**fixed, **named})


def reduce(function: Any, items: Any, value: Any) -> Any:
    for item in items:
        value = function(value, item)
    return value
