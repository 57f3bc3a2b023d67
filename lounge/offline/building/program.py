"""The Python that the worker runs: our modules, shims, templates and data."""

import json
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path

from babel.messages import Catalog
from django.conf import settings
from django.template import Engine
from django.utils.translation import get_language

from lounge.lib import catalogues
from lounge.offline.building import templates
from lounge.offline.building.modules import Gathered, Module, path_of
from lounge.rulesets import refusals

ENTRY = "lounge.offline.phone.worker"
REGIONS = "tables/regions"
# The screens name these, but never show them to one person at a table of their own.
SERVER_ONLY = ("result_links", "result_proof", "result_foot", "result_buttons", "watching")
# The contexts of sentences that are not written out where they are translated.
PUT_TOGETHER = ("cards", "stored")


def program(entry: str = ENTRY) -> dict[str, Module]:
    """All that the entry's `answer` needs, in the active language. It may raise BuildError."""
    names: set[str] = set()
    files: dict[str, str] = {}
    sentences: dict[str, list[str]] = {}
    catalogue = _catalogue()
    plural_form = "".join(map(str, map(c2py(catalogue.plural_expr), range(200))))
    # Code names templates, whose filters are more code, so repeat until nothing new is found.
    while True:
        generated = {
            "built_templates": templates.compiled(names),
            "built_data": _assignments(
                FILES=files,
                PACE=float(settings.WHOT_HOUSE_PACE),
                LANGUAGE=get_language(),
                PLURAL_FORM=plural_form,
                SENTENCES=sentences,
            ),
        }
        gathered = Gathered(entry, "answer", generated)
        strings = sorted(set(gathered.strings()))
        found = set(_templates(strings)), dict(_files(strings)), _sentences(strings, catalogue)
        if found == (names, files, sentences):
            return gathered.modules()
        names, files, sentences = found


def _assignments(**values: object) -> str:
    return "\n".join(f"{name} = {value!r}" for name, value in values.items())


def _catalogue() -> Catalog:
    source = settings.WHOT_CATALOGUES / f"{get_language()}.po"
    return catalogues.read(source) if source.exists() else Catalog()


def _sentences(strings: list[tuple[str, str]], catalogue: Catalog) -> dict[str, list[str]]:
    """The translation of each string in the code, and of what the code puts together."""
    wanted = {text for _, text in strings} | set(refusals.SENTENCES.values())
    return {
        f"{one.context or ''}|{english}": catalogues.forms(one.string)
        for one in catalogues.usable(catalogue)
        if (english := catalogues.forms(one.id)[0]) in wanted or one.context in PUT_TOGETHER
    }


def _templates(strings: list[tuple[str, str]]) -> Iterator[str]:
    folder = Path(Engine.get_default().dirs[0])
    known = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    for module, text in strings:
        if module.startswith("lounge.") and text not in SERVER_ONLY:
            yield from known & {text, f"{REGIONS}/{text}.html"}


def _files(strings: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for module, text in strings:
        # A name that the code puts together is left out, as are the weights of earlier editions.
        if Path(text).suffix == ".json" and (path := path_of(module)):
            data = json.loads(path.with_name(text).read_bytes())
            yield text, json.dumps(data, separators=(",", ":"))
