"""The theme's colours, for the places that cannot use a CSS variable."""

import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders


@cache
def colour(name: str) -> str:
    """The value of `--name` in colours.css."""
    css = Path(str(finders.find("css/colours.css"))).read_text("utf-8")
    declared: dict[str, str] = dict(re.findall(r"--([\w-]+): (#\w+);", css))
    return declared[name]
