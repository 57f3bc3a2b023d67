"""Puts imported files inside the files that import them, since a request costs a phone about 1 KB.

The sources also run unbundled, so an import in any other form is left to the browser.
"""

from __future__ import annotations

import posixpath
import re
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
    """Every script. One that a page loads, or that several share, takes in what only it uses."""
    imports = {
        name: [_target(name, found[3]) for found in _IMPORT.finditer(text)]
        for name, text in sources.items()
    }
    bundles = dict(sources)
    try:
        needs = {name: _in_order(name, imports) for name in sources}
    except CycleError:
        return bundles
    bundle_of: dict[str, str] = {}
    # A script needs more than any that it imports, so its importers are placed before it.
    for name in sorted(sources, key=lambda name: -len(needs[name])):
        users = {bundle_of[importer] for importer in sources if name in imports[importer]}
        bundle_of[name] = users.pop() if len(users) == 1 else name
    for entry, names in needs.items():
        own = {name: sources[name] for name in names if bundle_of.get(name) == entry}
        if len(own) > 1 and all(map(_can_run_in_a_function, own.values())):
            used = {entry}.union(*(imports[name] for name in own))
            bundles[entry] = _join(entry, [name for name in names if name in used], own)
    return bundles


def _join(entry: str, names: list[str], own: Mapping[str, str]) -> str:
    parts = []
    for name in names:
        if name in own:
            parts.append(f"const {_variable(name)} = (() => {{\n{_body(name, own[name])}\n}})();")
        else:
            path = posixpath.relpath(name, posixpath.dirname(entry))
            parts.append(f'import * as {_variable(name)} from "./{path}";')
    if exported := ", ".join(_EXPORT.findall(own[entry])):
        parts.append(f"export const {{ {exported} }} = {_variable(entry)};")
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
