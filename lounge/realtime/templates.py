"""Rendering regions. Most take a few plain values, so they are rendered once and then kept."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from lounge.lib.languages import cached_by_language

Blank = str | float | None


class Templates:
    """The regions in one folder of templates, of which `kept` renderings are cached a language."""

    def __init__(self, folder: str, kept: int) -> None:
        self._folder = folder
        self.fragment = cached_by_language(kept)(self.render)
        self._with_gaps = cached_by_language(1024)(self._render_with_gaps)

    def render(self, name: str, /, **values: Any) -> SafeString:
        return render(f"{self._folder}/{name}.html", values)

    def filled(self, name: str, blanks: dict[str, Blank], /, **values: Hashable) -> SafeString:
        """A fragment with values that are new each time, such as the step or a hand's cards.

        The template is rendered once with gaps, which is all that it may do with a blank besides
        asking whether there is one. Text is escaped on its way into a gap.
        """
        given = {}
        for key, value in blanks.items():
            if value is not None:
                given[key] = escape(value) if type(value) is str else value
        return SafeString(self._with_gaps(name, *given, **values) % given)

    def _render_with_gaps(self, name: str, /, *blanks: str, **values: Hashable) -> str:
        # Nobody's text can pass for a marker, since its angle brackets would have been escaped.
        markers = {blank: SafeString(f"<{blank}?>") for blank in blanks}
        html = self.render(name, **values, **markers).replace("%", "%%")
        for blank, marker in markers.items():
            html = html.replace(marker, f"%({blank})s")
        return html


def render(template: str, values: Mapping[str, Any]) -> SafeString:
    return SafeString(render_to_string(template, values))


def joined(parts: Iterable[str]) -> SafeString:
    """Of HTML that has been rendered already."""
    return SafeString("".join(parts))
