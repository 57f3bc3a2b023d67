"""Compiles Django templates to Python, from the nodes that Django has parsed them into.

Each becomes one expression in `c`, its context, that calls `phone/rendering.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.template import Engine
from django.template.base import FilterExpression, TextNode, Variable, VariableNode
from django.template.defaulttags import CommentNode, ForNode, IfNode, LoadNode, URLNode, WithNode
from django.template.library import SimpleNode
from django.template.loader_tags import IncludeNode
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode, static
from django.urls import get_resolver
from django.utils import translation
from django.utils.functional import Promise

from lounge.lib.fragments import fragment
from lounge.offline.building.modules import BuildError
from lounge.offline.phone import filters

# `theme.offline` is always true on the phone, so branches that need it false are not compiled.
OFFLINE = ("theme", "offline")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not")


def compiled(names: Iterable[str]) -> str:
    """Source that defines TEMPLATES, with these and all that they include."""
    compiler = _Compiler()
    for name in sorted(names):
        compiler.add(name)
    entries = [f"{name!r}: lambda c: {code}," for name, code in compiler.done.items()]
    return "\n".join([*sorted(compiler.imports), "TEMPLATES = {", *entries, "}"])


class _Compiler:
    def __init__(self) -> None:
        self.done: dict[str, str] = {}
        self.imports = {
            "from django.utils.safestring import SafeString",
            "from lounge.offline.phone.rendering import address, apply_safe_filter, compare",
            "from lounge.offline.phone.rendering import assign, fill, for_loop, lookup, text",
            "from django.utils.translation import gettext, ngettext, npgettext, pgettext",
        }

    def add(self, name: str) -> None:
        if name not in self.done:
            self.done[name] = ""
            try:
                self.done[name] = self._nodes(Engine.get_default().get_template(name).nodelist)
            except BuildError as error:
                raise BuildError(f"{name}: {error}") from None

    def _nodes(self, nodes: Iterable[Any]) -> str:
        parts = [code for node in nodes if (code := self._node(node))]
        return parts[0] if len(parts) == 1 else f"''.join([{', '.join(parts)}])"

    def _node(self, node: Any) -> str:
        match node:
            case LoadNode() | CommentNode():
                return ""
            case TextNode():
                return repr(node.s)
            case VariableNode():
                return f"text({self._value(node.filter_expression)})"
            case IfNode():
                return self._branches(node.conditions_nodelists)
            case ForNode():
                items = self._value(node.sequence, None) + "[::-1]" * node.is_reversed
                body, empty = self._nodes(node.nodelist_loop), self._nodes(node.nodelist_empty)
                return f"for_loop(c, {node.loopvars}, {items}, lambda c: {body}, lambda: {empty})"
            case WithNode():
                context = self._context(node.extra_context)
                return f"(lambda c: {self._nodes(node.nodelist)})({context})"
            case IncludeNode():
                self.add(name := _constant(node.template))
                context = self._context(node.extra_context, node.isolated_context)
                return f"TEMPLATES[{name!r}]({context})"
            case SimpleNode() if node.func is fragment:
                self.add(name := _constant(node.args[0]))
                return f"TEMPLATES[{name!r}]({self._context(node.kwargs, isolated=True)})"
            case TranslateNode() | BlockTranslateNode():
                code = self._sentence(node)
                return f"assign(c, {node.asvar!r}, {code})" if node.asvar else code
            case StaticNode(varname=None):
                return repr(static(_constant(node.path)))
            case URLNode(asvar=None) if not node.kwargs:
                pattern = _address(_constant(node.view_name), len(node.args))
                return f"address({', '.join([repr(pattern), *map(self._value, node.args)])})"
            case SimpleNode(takes_context=None | False, target_var=None) if (
                type(node) is SimpleNode
            ):
                named = [f"{key}={self._value(one)}" for key, one in node.kwargs.items()]
                arguments = ", ".join([*map(self._value, node.args), *named])
                return f"text({self._function(node.func)}({arguments}))"
        raise BuildError(f"the phone cannot render {{% {node.token.contents} %}}")

    def _sentence(self, node: Any) -> str:
        """The code for a `translate` or `blocktranslate` tag."""
        function, arguments, extra = "gettext", [], {}
        if isinstance(node, TranslateNode):
            literal = node.filter_expression.var.literal
            if literal is None or node.filter_expression.filters:
                raise BuildError("what is translated must be written out, with no filter")
            arguments.append(repr(literal.replace("%", "%%")))
        else:
            arguments.append(repr(node.render_token_list(node.singular)[0]))
            extra = dict(node.extra_context)
            if node.counter:
                function, extra[node.countervar] = "ngettext", node.counter
                plural = node.render_token_list(node.plural)[0]
                arguments += [repr(plural), self._value(node.counter)]
        if node.message_context:
            function = function.replace("gettext", "pgettext")
            arguments.insert(0, repr(_constant(node.message_context)))
        return f"fill({function}({', '.join(arguments)}), {self._context(extra) if extra else 'c'})"

    def _branches(self, branches: list[tuple[Any, Any]]) -> str:
        if not branches:
            return "''"
        (test, nodes), *rest = branches
        known = True if test is None else _fixed_value(test)
        if known is not None:
            return self._nodes(nodes) if known else self._branches(rest)
        return f"({self._nodes(nodes)} if {self._test(test)} else {self._branches(rest)})"

    def _test(self, test: Any) -> str:
        if test.id == "literal":
            return self._value(test.value, None)
        if test.id == "not":
            return f"(not {self._test(test.first)})"
        code = f"({self._test(test.first)} {test.id} {self._test(test.second)})"
        return f"compare(lambda: {code})" if test.id in _COMPARISONS else code

    def _context(self, extra: Mapping[str, FilterExpression], isolated: bool = False) -> str:
        given = [f"{key!r}: {self._value(one)}" for key, one in extra.items()]
        return "{" + ", ".join(given if isolated else ["**c", *given]) + "}"

    def _value(self, expression: Any, missing: str | None = "") -> str:
        code = _variable(expression.var, missing)
        for function, arguments in expression.filters:
            given = ", ".join([code, *(_variable(one, "") for _, one in arguments)])
            name = self._function(function)
            is_safe = getattr(function, "is_safe", False)
            code = f"apply_safe_filter({name}, {given})" if is_safe else f"{name}({given})"
        return code

    def _function(self, function: Callable[..., object]) -> str:
        module, name = function.__module__, function.__qualname__
        if module.startswith("django."):
            if not hasattr(filters, name):
                raise BuildError(f"add the filter {name} to {filters.__name__}, or do without it")
            module = filters.__name__
        elif not name.isidentifier():
            raise BuildError(f"{module} registers {name}, which must be a top-level function")
        alias = f"{module.replace('.', '_')}_{name}"
        self.imports.add(f"from {module} import {name} as {alias}")
        return alias


def _variable(variable: object, missing: str | None) -> str:
    if isinstance(variable, Promise):
        with translation.override(None):
            return f"SafeString(gettext({str(variable)!r}))"
    if not isinstance(variable, Variable):
        return f"SafeString({variable!r})"
    if not variable.lookups:
        return repr(variable.literal)
    if variable.var in ("None", "True", "False"):
        return str(variable.var)
    if variable.lookups[0] == "forloop":
        raise BuildError("the phone has no forloop, so number the items in Python")
    return f"lookup(c, {missing!r}, {', '.join(map(repr, variable.lookups))})"


def _fixed_value(test: Any) -> bool | None:
    """What a condition must be on the phone, or None if that depends on the game."""
    if test.id == "literal":
        lookups = getattr(test.value.var, "lookups", None) or ()
        return True if lookups[-2:] == OFFLINE and not test.value.filters else None
    if test.id == "not":
        return None if (inner := _fixed_value(test.first)) is None else not inner
    deciding = {"and": False, "or": True}.get(test.id)
    return deciding if deciding in (_fixed_value(test.first), _fixed_value(test.second)) else None


def _constant(expression: Any) -> str:
    if expression.is_var or expression.filters:
        raise BuildError(f"{expression.token} must be written out for the phone")
    return "".join(expression.var)


def _address(route: str, arguments: int) -> str:
    """The route's address, with {} for each argument."""
    resolver, prefix = get_resolver(), "/"
    *namespaces, name = route.split(":")
    for namespace in namespaces:
        more, resolver = resolver.namespace_dict[namespace]
        prefix += more
    for ways, *_ in resolver.reverse_dict.getlist(name):
        for pattern, names in ways:
            if len(names) == arguments:
                return str(prefix + pattern % dict.fromkeys(names, "{}"))
    raise BuildError(f"no route {route} takes {arguments} arguments")
