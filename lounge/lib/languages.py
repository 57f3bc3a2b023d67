"""Work that is shared between readers of different languages."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import get_language, override
from django_stubs_ext import StrPromise

T = TypeVar("T")


class Words:
    """A text that is made once, for whoever may read it: `Words(_note, entry)`.

    `make` is called now, in every language, so showing the text never needs the database.
    """

    def __init__(self, make: Callable[..., object], /, *values: Any) -> None:
        self._texts = in_each(lambda: str(make(*values)))
        self._english = self._texts[settings.LANGUAGE_CODE]

    def __str__(self) -> str:
        return self._texts.get(get_language(), self._english)

    def __repr__(self) -> str:
        return repr(self._english)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._texts == other._texts

    def __hash__(self) -> int:
        return hash(self._english)


Text = Words | StrPromise
"""What each reader sees in their own language: `Words`, or a fixed sentence from `gettext_lazy`."""


def in_each(make: Callable[[], T]) -> dict[str, T]:
    """What `make` gives in each language, by its code."""
    made = {}
    for code, _name in settings.LANGUAGES:
        with override(code):
            made[code] = make()
    return made


def switched_to(language: str) -> AbstractContextManager[None]:
    """Django's `override`, for each viewer of each move. Most need no switch, which is slow."""
    return nullcontext() if language == get_language() else override(language)


def cached_by_language(maxsize: int | None) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """`lru_cache` for a function whose result holds words. Each language has a cache of its own."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        caches = cache(lambda language: lru_cache(maxsize)(function))

        def cached(*values: Hashable, **named: Hashable) -> T:
            return caches(get_language())(*values, **named)

        return cached

    return decorate
