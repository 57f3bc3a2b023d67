"""Rendering regions, and working out which of them a viewer still needs."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

_INDENTATION = re.compile(r"\s*\n\s*")
_SLOT = mark_safe("<slot>")


class Screen(NamedTuple):
    layout: str
    """The template that arranges the regions."""
    setting: dict[str, Any]
    """What the layout itself shows. When that changes, the whole stage is sent again."""
    regions: dict[str, SafeString]
    sheets: dict[str, SafeString]
    """Regions that sit outside the stage, so that an open sheet outlives it."""

    def stage(self) -> SafeString:
        return _render(f"tables/{self.layout}.html", {**self.setting, "regions": self.regions})


def changes(before: Screen | None, now: Screen) -> str:
    """The HTML that turns one screen into the other, as out-of-band swaps."""
    if before is None or before.layout != now.layout or before.setting != now.setting:
        return now.stage() + "".join(now.sheets.values())
    return "".join(
        [html for name, html in now.regions.items() if html != before.regions[name]]
        + [html for name, html in now.sheets.items() if html != before.sheets[name]]
    )


@lru_cache(maxsize=8192)
def fragment(name: str, /, **values: Hashable) -> SafeString:
    return _render(f"tables/regions/{name}.html", values)


def around(name: str, parts: Iterable[SafeString], /, **values: Hashable) -> SafeString:
    """A fragment with ready-made parts in its `slot`, so that it need not be rendered again."""
    return mark_safe(fragment(name, slot=_SLOT, **values).replace(_SLOT, "".join(parts), 1))


def notice(text: str) -> SafeString:
    """A word for one viewer."""
    return _render("tables/regions/notice.html", {"text": text})


def _render(template: str, values: dict[str, Any]) -> SafeString:
    return mark_safe(_INDENTATION.sub(" ", render_to_string(template, values)).strip())
