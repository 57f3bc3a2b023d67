"""Puts imported files inside the files that import them, since a request costs a phone about 1 KB.

The sources also run unbundled, so an import in any other form is left to the browser.
"""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError
from urllib.parse import quote

LARGEST_INLINE_PICTURE = 1200

_CSS_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)
_PICTURE = re.compile(r'url\("\.\./(img/[\w-]+\.svg)"\)')
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
_NEEDS_A_MODULE = re.compile(
    r"^(export|import|await)\b|\bimport(\(|\.meta)|^(?!async |/)\S.*\bawait\b", re.MULTILINE
)


def stylesheet(name: str, sources: Mapping[str, str]) -> str:
    """With the stylesheets that it imports, and the small pictures in img/, inside it."""

    def inline(found: re.Match[str]) -> str:
        svg = sources.get(found[1], "").strip()
        if not 0 < len(svg) <= LARGEST_INLINE_PICTURE or "'" in svg:
            return found[0]
        text = quote(svg.replace('"', "'"), safe=" '=:/,")
        return f'url("data:image/svg+xml,{text}")'

    css = _CSS_IMPORT.sub(lambda found: stylesheet(f"css/{found[1]}", sources), sources[name])
    return _PICTURE.sub(inline, css)


def scripts(sources: Mapping[str, str]) -> dict[str, str]:
    """Every script. One that a page loads has the modules that only it uses inside it."""
    imports = {
        name: [_target(name, found[3]) for found in _IMPORT.finditer(text)]
        for name, text in sources.items()
    }
    imported = {target for targets in imports.values() for target in targets}
    bundles = dict(sources)
    try:
        needs = {entry: _in_order(entry, imports) for entry in sources.keys() - imported}
    except CycleError:
        return bundles
    users = Counter(name for names in needs.values() for name in names)
    for entry, names in needs.items():
        own = {name: sources[name] for name in names if users[name] == 1 and name in sources}
        if len(own) > 1 and all(map(_can_run_in_a_function, own.values())):
            bundles[entry] = _join(entry, names, own)
    return bundles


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


def _can_run_in_a_function(text: str) -> bool:
    return not _NEEDS_A_MODULE.search(_EXPORT.sub("", _IMPORT.sub("", text)))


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
    # Django hashes the address in a minified `import*as NAME` only if NAME has no `$`.
    return "module_" + re.sub(r"\W", "_", name)
