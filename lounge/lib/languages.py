"""Work that is shared between readers of different languages."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import get_language, gettext, ngettext, override
from django_stubs_ext import StrPromise

T = TypeVar("T")

_switched_to = ContextVar("switched_to", default="")


class Words:
    """A text that is made once, for whoever may read it: `Words(_note, entry)`.

    `make` is called now, in every language, so showing the text never needs the database.
    """

    def __init__(self, make: Callable[..., object], /, *values: Any) -> None:
        self._texts = in_each(lambda: str(make(*values)))
        self._english = self._texts[settings.LANGUAGE_CODE]

    def __str__(self) -> str:
        return self._texts.get(current_language(), self._english)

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
        with switched_to(code):
            made[code] = make()
    return made


class switched_to:
    """Django's `override`, inside which `current_language` is quick.

    The block must not await, start a task or use `override` itself.
    """

    def __init__(self, language: str) -> None:
        self._language = language
        # Most viewers read the mover's language, and a switch is slow.
        self._switch = None if language == current_language() else override(language)

    def __enter__(self) -> None:
        self._before = _switched_to.set(self._language)
        if self._switch:
            self._switch.__enter__()

    def __exit__(self, *error: Any) -> None:
        _switched_to.reset(self._before)
        if self._switch:
            self._switch.__exit__(*error)


def current_language() -> str:
    """As `get_language`, which is too slow to ask for each region of each move."""
    return _switched_to.get() or get_language()


def cached_by_language(maxsize: int | None) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """`lru_cache` for a function whose result holds words. Each language has a cache of its own."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        caches = cache(lambda language: lru_cache(maxsize)(function))

        def cached(*values: Hashable, **named: Hashable) -> T:
            return caches(_switched_to.get() or get_language())(*values, **named)

        return cached

    return decorate


cached_gettext = cached_by_language(1024)(gettext)
"""For sentences that are worded at every move, where Django's lookup is a tenth of the work."""
cached_ngettext = cached_by_language(1024)(ngettext)
