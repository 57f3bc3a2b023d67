"""Regions that every live page has, whatever else it shows."""

from collections.abc import Callable, Mapping

# Each is given a browser's cookies, and gives its region, or "" if no page can be showing anything
# there. They are called on the event loop, so they must not use the database under `serve`.
sources: list[Callable[[Mapping[str, str]], str]] = []


def regions_for(cookies: Mapping[str, str]) -> str:
    return "".join(source(cookies) for source in sources)
