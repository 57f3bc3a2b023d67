from typing import Any

from javascript import JSON  # type: ignore[import-not-found]


class JSONDecodeError(ValueError):
    pass


def loads(text: str, object_pairs_hook: object = None) -> Any:
    """JavaScript cannot tell of a repeated key, which is all that the hook is used for."""
    return JSON.parse(text)


def dumps(value: object) -> str:
    return str(JSON.stringify(value))
