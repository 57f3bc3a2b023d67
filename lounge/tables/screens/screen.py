"""Rendering regions, and working out which of them a viewer still needs."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_INDENTATION = re.compile(r"\s*\n\s*")

Blank = str | float | None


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
    pairs = zip(now.regions.values(), before.regions.values(), strict=True)
    changed = [html for html, shown in pairs if html is not shown and html != shown]
    if now.sheets is not before.sheets:
        changed += [html for name, html in now.sheets.items() if html != before.sheets[name]]
    return "".join(changed)


@lru_cache(maxsize=3072)
def fragment(name: str, /, **values: Hashable) -> SafeString:
    return _render(f"tables/regions/{name}.html", values)


def filled(name: str, blanks: dict[str, Blank], /, **values: Hashable) -> SafeString:
    """A fragment with values that are new each time, such as the step or a hand's cards.

    The template is rendered once with gaps, which is all that it may do with a blank besides
    asking whether there is one. Text is escaped on its way into a gap.
    """
    given = {
        key: escape(value) if type(value) is str else value
        for key, value in blanks.items()
        if value is not None
    }
    return SafeString(_with_gaps(name, *given, **values).format_map(given))


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))


def notice(text: str) -> SafeString:
    """A word for one viewer."""
    return _render("tables/regions/notice.html", {"text": text})


@lru_cache(maxsize=1024)
def _with_gaps(name: str, /, *blanks: str, **values: Hashable) -> str:
    # Nobody's text can pass for a marker, since its angle brackets would have been escaped.
    markers = {blank: SafeString(f"<{blank}?>") for blank in blanks}
    html: str = _render(f"tables/regions/{name}.html", {**values, **markers})
    html = html.replace("{", "{{").replace("}", "}}")
    for blank, marker in markers.items():
        html = html.replace(marker, f"{{{blank}}}")
    return html


def _render(template: str, values: dict[str, Any]) -> SafeString:
    return SafeString(_INDENTATION.sub(" ", render_to_string(template, values)).strip())
