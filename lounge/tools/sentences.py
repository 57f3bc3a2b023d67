"""Finding every sentence that a translator is given."""

import ast
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from django.template import Engine
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.utils.translation.template import constant_re

from lounge.rulesets import refusals, shapes
from lounge.tools import django_sentences
from whot import house
from whot.declaration import Choice, Group, Number
from whot.review import wording
from whot.rules import SETTINGS

Sentence = tuple[str | None, str | tuple[str, str]]
"""Its context, and its English or its singular and plural."""

PACKAGES = ("accounts", "lounge", "whot")
# For each function that marks a sentence: whether it takes a context, and whether a plural.
MARKS = {
    "_": (False, False),
    "gettext": (False, False),
    "ngettext": (False, True),
    "pgettext": (True, False),
    "npgettext": (True, True),
}
# What migrations store for `phrases.stored` to show: a module, its list, and the columns.
SEEDED = (
    ("tables.migrations.0001_initial", "PRESETS", (1, 2)),
    ("tables.migrations.0010_local_presets", "PRESETS", (1, 2)),
    ("tables.migrations.0003_standing_tables", "TABLES", (0,)),
    ("home.migrations.0001_initial", "FURNITURE", (1, 3)),
    ("home.migrations.0006_prizes", "PRIZES", (1, 2)),
)
STORED_BY_CODE = (
    *("house rules", "by elimination", "out at {number}"),
    *("Round {number}", "table {number}", "The final"),
    *("Learn in two minutes", "Today’s deal", "Beat my deal"),
    *map(str.capitalize, house.LEVELS),
)


def template() -> Catalog:
    """A catalogue with nothing translated. It has no line numbers, which every edit would move."""
    catalogue = Catalog()
    for source, sentences in _by_source():
        for context, english in sentences:
            catalogue.add(english, locations=[(source, 0)], context=context)
    return catalogue


def _by_source() -> Iterator[tuple[str, Iterator[Sentence]]]:
    templates = Path(Engine.get_default().dirs[0])
    for path in sorted(templates.rglob("*.*")):
        name = path.relative_to(templates).as_posix()
        yield f"templates/{name}", _in_template(name)
    root = Path(__file__).parents[2]
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            if "migrations" not in path.parts:
                yield path.relative_to(root).as_posix(), _in_python(path)
    yield "lounge/rulesets/shapes.py", (("cards", term) for term in shapes.TERMS)
    yield "whot/messages.py", ((None, text) for text in refusals.SENTENCES.values())
    yield "whot/review/wording.py", ((None, text) for text in wording.REASONS.values())
    yield "whot/settings.py", ((None, text) for text in _in_settings() if text)
    yield "database", (("stored", text) for text in _stored())
    yield "django", iter(django_sentences.SHOWN)


def _in_template(name: str) -> Iterator[Sentence]:
    """From the parsed template, since the loader takes white space out of a sentence too."""
    parsed = Engine.get_default().get_template(name)
    nodes: list[Any] = parsed.nodelist.get_nodes_by_type((TranslateNode, BlockTranslateNode))  # type: ignore[arg-type]
    for node in nodes:
        context = node.message_context and str(node.message_context.var)
        if isinstance(node, BlockTranslateNode):
            singular = node.render_token_list(node.singular)[0]
            plural = node.plural and node.render_token_list(node.plural)[0]
            yield context, (singular, plural) if plural else singular
        elif literal := node.filter_expression.var.literal:
            yield context, literal.replace("%", "%%")
    for quoted in constant_re.findall(parsed.source):
        yield None, quoted[1:-1]


def _in_python(path: Path) -> Iterator[Sentence]:
    calls = [one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if mark := MARKS.get(name.removesuffix("_lazy").removesuffix("_noop")):
            has_context, has_plural = mark
            given = call.args[: 1 + has_context + has_plural]
            texts = [str(one.value) for one in given if isinstance(one, ast.Constant)]
            if texts and len(texts) == len(given):
                context = texts.pop(0) if has_context else None
                yield context, (texts[0], texts[1]) if has_plural else texts[0]


def _in_settings() -> Iterator[str]:
    yield from (group.value for group in Group)
    for setting in SETTINGS.values():
        yield from (setting.form.label, setting.form.help)
        if isinstance(setting.kind, Choice):
            yield from (label for _, label in setting.kind.options)
        elif isinstance(setting.kind, Number):
            yield setting.kind.none
        for row in setting.book.values():
            yield from (row.title, row.text)


def _stored() -> Iterator[str]:
    for module, name, columns in SEEDED:
        for row in getattr(import_module(f"lounge.{module}"), name):
            yield from (row[column] for column in columns)
    yield from STORED_BY_CODE
