"""Patterns go to JavaScript as they are, so they must mean the same there."""

from typing import Any

from browser import self as worker


class compile:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def sub(self, replacement: Any, text: str) -> str:
        """`replacement` is given the match and its groups, with "" for one that took no part."""
        return str(worker.replace(self._pattern, str(text), lambda *found: replacement(found)))
