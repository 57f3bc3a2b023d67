"""Reading JSON that a person may have typed, or an editor saved again."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Collection
from typing import Any

from whot.cards import Card
from whot.errors import MalformedError
from whot.moves import Move


def parse_json(source: str | bytes) -> object:
    try:
        return json.loads(source, object_pairs_hook=_without_repeats)
    except UnicodeError:
        raise MalformedError("This is not UTF-8 or UTF-16 text, or it is cut off") from None
    except json.JSONDecodeError as error:
        # Joining or converting files leaves byte-order marks in the decoded text.
        if error.doc.startswith("\ufeff"):
            return parse_json(error.doc.lstrip("\ufeff"))
        if not error.doc.strip():
            raise MalformedError("This file is empty") from None
        line = f"line {error.lineno}, " if "\n" in error.doc.strip() else ""
        reason = f"{error.msg.removesuffix(' at')} at {line}column {error.colno}"
        raise MalformedError(f"This is not JSON, or it is cut off: {reason}") from None
    except RecursionError:
        raise MalformedError("This JSON is nested too deeply") from None
    except MalformedError:
        raise
    except ValueError:
        raise MalformedError("This JSON holds a number that is far too long") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise MalformedError(f"The key {reprlib.repr(key)} is given twice")
        found[key] = value
    return found


def wrong(name: str, wanted: str, value: object) -> MalformedError:
    return MalformedError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def mapping(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong(name, "a JSON object", value)
    return value


def keyed(
    name: str, value: object, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    """An object with all the required keys, and none that is unknown."""
    found = mapping(name, value)
    for key in found:
        if key not in required and key not in optional:
            raise MalformedError(f"{name} has an unknown key, {reprlib.repr(key)}")
    for key in required:
        if key not in found:
            raise MalformedError(f"{name} has no {key!r}")
    return found


def listed(name: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise wrong(name, "a list", value)
    return value


def text(name: str, value: object) -> str:
    # Half a surrogate pair is legal in JSON, but has no UTF-8 bytes to hash or print.
    if not isinstance(value, str) or any("\ud800" <= char <= "\udfff" for char in value):
        raise wrong(name, "text", value)
    return value


def whole(name: str, value: object, below: int = 10**9) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise wrong(name, f"a whole number from 0 to {below - 1}", value)
    return value


def wholes(name: str, value: object, below: int = 10**9) -> tuple[int, ...]:
    return tuple(whole(f"each of {name}", item, below) for item in listed(name, value))


def cards(name: str, value: object) -> tuple[Card, ...]:
    return tuple(map(Card.parse, listed(name, value)))


def seat_move(value: object) -> tuple[int, Move]:
    """Read `0 circle-7`."""
    words = value.split() if isinstance(value, str) else []
    if len(words) != 2 or not (words[0].isascii() and words[0].isdigit() and len(words[0]) < 4):
        raise wrong("A move", "a seat and a move, like '0 circle-7'", value)
    return int(words[0]), Move.parse(words[1])
