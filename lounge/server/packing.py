"""Fewer, smaller static files. Each request costs a phone about 1 KB of headers and a round trip.

The sources run as they are written, so whatever is not understood here is left alone.
"""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError
from urllib.parse import quote

LARGEST_INLINE_PICTURE = 1200

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
_MODULES_ONLY = re.compile(r"^export\b|\bimport\b|^(?!async )\S.*\bawait\b|^await\b", re.MULTILINE)
_JS_COMMENT = re.compile(r"^ *(?://.*|/\*\*[^*\n]*\*/)\n", re.MULTILINE)
_INDENT = re.compile(r"^\s+", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)
# A string, which is kept whole, or a mark with the spaces that mean nothing beside it.
_CSS_SPACE = re.compile(r"""("[^"]*"|'[^']*')|;?\s*(\})\s*|\s*([{;,>])\s*|(:)\s+""")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_PREFIXED_IN_SAFARI = re.compile(r"(?<=\s)(?:user-select|appearance): [^;}]+;")
_PICTURE = re.compile(r'url\("\.\./(img/[\w-]+\.svg)"\)')


def stylesheet(css: str, files: Mapping[str, str]) -> str:
    """Without comments or spare spaces, with Safari's prefixes, and with the stylesheets that it
    imports and the small pictures in img/ inside it."""

    def inline(found: re.Match[str]) -> str:
        svg = files.get(found[1], "").strip()
        if not 0 < len(svg) <= LARGEST_INLINE_PICTURE or "'" in svg:
            return found[0]
        text = quote(svg.replace('"', "'"), safe=" '=:/,")
        return f'url("data:image/svg+xml,{text}")'

    css = _CSS_IMPORT.sub(lambda found: files[f"css/{found[1]}"], css)
    css = _PREFIXED_IN_SAFARI.sub(r"-webkit-\g<0> \g<0>", _CSS_COMMENT.sub("", css))
    css = _CSS_SPACE.sub(lambda found: "".join(found.groups("")), css)
    return _PICTURE.sub(inline, css)


def scripts(sources: Mapping[str, str]) -> dict[str, str]:
    """Without comment lines or indents, and each page's script joined with its own modules."""
    sources = {name: _JS_COMMENT.sub("", text) for name, text in sources.items()}
    imports = {
        name: [_target(name, found[3]) for found in _IMPORT.finditer(text)]
        for name, text in sources.items()
    }
    imported = {target for targets in imports.values() for target in targets}
    try:
        needs = {entry: _in_order(entry, imports) for entry in sources.keys() - imported}
    except CycleError:
        return sources
    users = Counter(name for names in needs.values() for name in names)
    joined = {}
    for entry, names in needs.items():
        own = {name: sources[name] for name in names if users[name] == 1 and name in sources}
        if len(own) > 1 and all(map(_is_plain, own.values())):
            joined[entry] = _join(entry, names, own)
    return {name: _unindented(text) for name, text in (sources | joined).items()}


def _unindented(text: str) -> str:
    has_long_string = any(line.count("`") % 2 for line in text.splitlines())
    return text if has_long_string else _INDENT.sub("", text)


def _join(entry: str, names: list[str], own: Mapping[str, str]) -> str:
    parts = []
    for name in names:
        if name in own:
            parts.append(f"const {_variable(name)} = (() => {{\n{_body(name, own[name])}\n}})();")
        else:
            path = posixpath.relpath(name, posixpath.dirname(entry))
            parts.append(f'import * as {_variable(name)} from "./{path}";')
    return "\n".join(parts)


def _body(name: str, text: str) -> str:
    def take(found: re.Match[str]) -> str:
        wanted = found[1] or found[2].replace(" as ", ": ")
        return f"const {wanted} = {_variable(_target(name, found[3]))};"

    exported = ", ".join(_EXPORT.findall(text))
    return f"{_EXPORT.sub('', _IMPORT.sub(take, text))}\nreturn {{ {exported} }};"


def _is_plain(text: str) -> bool:
    """Whether it would mean the same inside a function."""
    return not _MODULES_ONLY.search(_EXPORT.sub("", _IMPORT.sub("", text)))


def _in_order(entry: str, imports: Mapping[str, list[str]]) -> list[str]:
    """The entry and all it needs, in the order that a browser would run them."""
    order: list[str] = []

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise CycleError
        for target in imports.get(name, []):
            visit(target, (*importers, name))
        if name not in order:
            order.append(name)

    visit(entry, ())
    return order


def _target(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "$", name)
