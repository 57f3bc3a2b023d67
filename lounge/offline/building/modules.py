"""Collects the Python that a function needs: each top-level definition that it can reach.

So a module may hold server code beside what the phone uses. Docstrings and annotations are left
out. Nothing else is rewritten, except that a class lists its annotated names in `_fields`.
"""

import ast
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

OUR_PACKAGES = ("whot", "accounts", "lounge")
IN_BRYTHON = ("browser", "javascript")
SHIMS = Path(__file__).parents[1] / "shims"


class BuildError(Exception):
    """Code or a template that the phone needs uses something that the download lacks."""


class Module(NamedTuple):
    source: str
    is_package: bool


class Gathered:
    """The code that `module.name` can reach. `generated` has the source of modules with no file."""

    def __init__(self, module: str, name: str, generated: Mapping[str, str]) -> None:
        self._generated = generated
        self._wanted: dict[str, set[str]] = {}
        self._kept: set[ast.stmt] = set()
        self._want(module, name, ())

    def modules(self) -> dict[str, Module]:
        found = {}
        for module in sorted(self._wanted):
            path = path_of(module)
            source = "\n".join(ast.unparse(one) for one in self._body(module) if one in self._kept)
            found[module] = Module(source, bool(path and path.name == "__init__.py"))
        return found

    def strings(self) -> Iterator[tuple[str, str]]:
        """Each string in the code, with its module. Some are sentences or names of files."""
        for module in self._wanted.keys() - {"built_data"}:
            for statement in self._kept.intersection(self._body(module)):
                for node in ast.walk(statement):
                    if isinstance(node, ast.Constant) and isinstance(node.value, str):
                        yield module, node.value

    def _body(self, module: str) -> list[ast.stmt]:
        if module in self._generated:
            return _parse(self._generated[module])
        path = path_of(module)
        return _read(path) if path else []

    def _want(self, module: str, name: str, used_by: tuple[str, ...]) -> None:
        if module in IN_BRYTHON or name in self._wanted.get(module, ()):
            return
        self._add(module)
        self._wanted[module].add(name)
        used_by = (f"{module}.{name}", *used_by)
        statements = _definitions(tuple(self._body(module))).get(name)
        if not statements:
            raise BuildError(
                f"The download has no {', used by '.join(used_by[:5])}. Keep it out of what the "
                "phone runs, or add it to lounge/offline/shims."
            )
        for statement in statements:
            self._keep(module, statement, used_by)

    def _add(self, module: str) -> None:
        while module:
            self._wanted.setdefault(module, set())
            module = module.rpartition(".")[0]

    def _keep(self, module: str, statement: ast.stmt, used_by: tuple[str, ...]) -> None:
        if statement in self._kept:
            return
        self._kept.add(statement)
        if inner := self._imported_module(statement):
            self._add(inner)
            return
        definitions = _definitions(tuple(self._body(module)))
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                raise BuildError(f"Move the import in {used_by[0]} to the top of its file")
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    self._want(node.module or "", alias.name, used_by)
            elif isinstance(node, ast.Name) and node.id in definitions:
                self._want(module, node.id, used_by)
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                for definition in definitions.get(node.value.id, ()):
                    if inner := self._imported_module(definition):
                        self._want(inner, node.attr, used_by)

    def _imported_module(self, statement: ast.stmt) -> str:
        """The module that this statement gives a name to, if it does."""
        if isinstance(statement, ast.Import):
            return statement.names[0].name
        if isinstance(statement, ast.ImportFrom):
            inner = f"{statement.module}.{statement.names[0].name}"
            return inner if path_of(inner) else ""
        return ""


@cache
def path_of(module: str) -> Path | None:
    top, *rest = module.split(".")
    spec = find_spec(top) if top in (*OUR_PACKAGES, "tests") else None
    stem = (Path(spec.origin).parent if spec and spec.origin else SHIMS / top).joinpath(*rest)
    # Compare listed names, since on macOS `whot/Rules.py` would exist: case is ignored there.
    names = {one.name for one in stem.parent.iterdir()} if stem.parent.is_dir() else set()
    if f"{stem.name}.py" in names:
        return stem.with_suffix(".py")
    return stem / "__init__.py" if stem.name in names and stem.is_dir() else None


@cache
def _read(path: Path) -> list[ast.stmt]:
    return _statements(path.read_text("utf-8"))


@cache
def _parse(source: str) -> list[ast.stmt]:
    return _statements(source)


def _statements(source: str) -> list[ast.stmt]:
    """With one import to a statement, so that each can be kept or dropped."""
    found: list[ast.stmt] = []
    for one in ast.fix_missing_locations(_Stripper().visit(ast.parse(source))).body:
        if isinstance(one, ast.ImportFrom):
            found += [ast.ImportFrom(one.module, [alias], one.level) for alias in one.names]
        else:
            found.append(one)
    return found


@cache
def _definitions(body: tuple[ast.stmt, ...]) -> dict[str, list[ast.stmt]]:
    found: dict[str, list[ast.stmt]] = {}
    for statement in body:
        for name in _defined(statement):
            found.setdefault(name, []).append(statement)
    return found


def _defined(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds or changes, as `A = 1`, `A[0] = 1` and `A.sort()` do."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.Name(name):
            yield name
        case ast.Import(names) | ast.ImportFrom(names=names):
            yield from (alias.asname or alias.name.partition(".")[0] for alias in names)
        case ast.Assign(parts) | ast.Tuple(parts) | ast.For(body=parts) | ast.With(body=parts):
            yield from (name for part in parts for name in _defined(part))
        case ast.If(body=parts, orelse=others):
            yield from (name for part in parts + others for name in _defined(part))
        case ast.AugAssign(part) | ast.Expr(part) | ast.Call(part):
            yield from _defined(part)
        case ast.Attribute(part) | ast.Subscript(part) | ast.Starred(part):
            yield from _defined(part)


class _Stripper(ast.NodeTransformer):
    """Removes docstrings, annotations and the decorators that register template tags."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], self.visit(node.value))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        node.decorator_list = [
            one for one in node.decorator_list if not ast.unparse(one).startswith("register.")
        ]
        self.generic_visit(node)
        node.body = node.body or [ast.Pass()]
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        fields = [ast.unparse(one.target) for one in node.body if isinstance(one, ast.AnnAssign)]
        node.bases = [one.value if isinstance(one, ast.Subscript) else one for one in node.bases]
        self.generic_visit(node)
        if node.decorator_list or "NamedTuple" in map(ast.unparse, node.bases):
            node.body += ast.parse(f"_fields = {tuple(fields)}").body
        node.body = node.body or [ast.Pass()]
        return node
