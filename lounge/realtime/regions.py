"""A live page is a set of regions, each with an `id`. This works out which a viewer still needs.

A socket is compared with the screen that it last had. A page that the server does not remember,
one that polls or has just loaded, hands back a digest of each part instead.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import blake2s
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from lounge.realtime.templates import joined, render

NOTHING_NEW = " "

# A page counts down by itself, so time passing is no news to a poll. A new socket is told again,
# since its page may have been slow to load.
_TIME_LEFT = re.compile(r' data-left="[^"]*"')


class Screen(NamedTuple):
    regions: Mapping[str, str]
    layout: str = ""
    """The template that arranges the regions, if it too can change."""
    context: Mapping[str, Any] = {}
    """The layout's own template context. When it changes, the whole layout is sent again."""
    sheets: Mapping[str, str] = {}
    """Regions outside the layout, so that an open sheet stays open when the layout is replaced."""

    def html(self) -> SafeString:
        if not self.layout:
            return joined(self.regions.values())
        return render(self.layout, {**self.context, "regions": self.regions})


def changes(before: Screen | None, now: Screen) -> str:
    """The HTML that turns one screen into the other, as out-of-band swaps."""
    if before is None or not _has_same_layout(before, now):
        return now.html() + "".join(now.sheets.values())
    pairs = zip(now.regions.values(), before.regions.values(), strict=True)
    changed = [html for html, shown in pairs if html is not shown and html != shown]
    if now.sheets is not before.sheets:
        changed += [html for name, html in now.sheets.items() if html != before.sheets[name]]
    return "".join(changed)


def unseen(seen: str, screen: Screen, *, with_clocks: bool = False) -> str:
    """The same, for a page that has handed back its `digests`."""
    before, now = seen.split("."), digests(screen).split(".") if seen else []
    if len(before) != len(now) or before[0] != now[0]:
        return changes(None, screen)
    compared = zip(_parts(screen), before[1:], now[1:], strict=True)
    return "".join(
        part for part, old, new in compared if old != new or (with_clocks and _has_clock(part))
    )


def first_frame(seen: str, screen: Screen) -> str:
    """What a new socket needs. It is never empty: the first frame tells a browser that it is in."""
    return unseen(seen.partition("~")[0], screen, with_clocks=True) or NOTHING_NEW


def digests(screen: Screen) -> str:
    return ".".join(map(digest, [repr((screen.layout, screen.context)), *_parts(screen)]))


def digest(html: str) -> str:
    """Four characters that tell one version of a region from the next."""
    hashed = blake2s(_TIME_LEFT.sub("", html).encode(), digest_size=3).digest()
    return urlsafe_b64encode(hashed).decode()


def toast(text: str) -> SafeString:
    """A short message that one viewer's page shows for a moment."""
    return render("toast.html", {"text": text})


def go_to(address: str) -> SafeString:
    """The frame that takes a page elsewhere."""
    return format_html("go-to {}", address)


def _has_same_layout(one: Screen, other: Screen) -> bool:
    same_context = one.context is other.context or one.context == other.context
    return same_context and one.layout == other.layout


def _parts(screen: Screen) -> list[str]:
    return [*screen.regions.values(), *screen.sheets.values()]


def _has_clock(html: str) -> bool:
    return _TIME_LEFT.search(html) is not None
