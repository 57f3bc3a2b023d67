"""The Python that the worker runs: our modules, shims, templates and data."""

import json
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.template import Engine

from lounge.offline.building import templates
from lounge.offline.building.modules import Gathered, Module, path_of

ENTRY = "lounge.offline.phone.worker"
REGIONS = "tables/regions"
# The screens name these, but never show them to one person at a table of their own.
SERVER_ONLY = ("result_links", "result_buttons", "watching")


def program(entry: str = ENTRY) -> dict[str, Module]:
    """All that the entry's `answer` needs. Raises BuildError if the phone would lack any of it."""
    names: set[str] = set()
    files: dict[str, str] = {}
    # Code names templates, whose filters are more code, so repeat until nothing new is found.
    while True:
        generated = {
            "built_templates": templates.compiled(names),
            "built_data": f"FILES = {files}\nPACE = {float(settings.WHOT_HOUSE_PACE)}",
        }
        gathered = Gathered(entry, "answer", generated)
        strings = sorted(set(gathered.strings()))
        found = set(_templates(strings)), dict(_files(strings))
        if found == (names, files):
            return gathered.modules()
        names, files = found


def _templates(strings: list[tuple[str, str]]) -> Iterator[str]:
    folder = Path(Engine.get_default().dirs[0])
    known = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    for module, text in strings:
        if module.startswith("lounge.") and text not in SERVER_ONLY:
            yield from known & {text, f"{REGIONS}/{text}.html"}


def _files(strings: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for module, text in strings:
        if text.endswith(".json") and (path := path_of(module)):
            data = json.loads(path.with_name(text).read_bytes())
            yield text, json.dumps(data, separators=(",", ":"))
