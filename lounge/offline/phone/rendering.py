"""What compiled templates call. Each does as Django's template engine does."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from django.utils.safestring import SafeString

Context = dict[str, Any]
_MISSING = object()


def lookup(value: Any, missing: object, *path: str) -> Any:
    for key in path:
        if type(value) is dict and key in value:
            value = value[key]
        elif key[0] in "0123456789":
            is_listed = isinstance(value, (list, tuple, str)) and int(key) < len(value)
            value = value[int(key)] if is_listed else _MISSING
        else:
            value = getattr(value, key, _MISSING)
        if value is _MISSING:
            return missing
        if callable(value):
            value = value()
    return value


def text(value: object) -> str:
    return value if type(value) is SafeString else escape(str(value))


def fill(sentence: str, context: Context) -> SafeString:
    """A translated sentence, with each of its blanks taken from the context."""
    names = [part.partition(")")[0] for part in sentence.split("%(")[1:]]
    return SafeString(sentence % {name: text(context.get(name, "")) for name in names})


def assign(context: Context, name: str, value: object) -> str:
    context[name] = value
    return ""


def address(pattern: str, *values: object) -> str:
    return escape(pattern.format(*values))


def compare(comparison: Callable[[], bool]) -> bool:
    try:
        return comparison()
    except TypeError:
        return False


def apply_safe_filter(function: Callable[..., Any], value: object, *arguments: object) -> Any:
    """A filter that keeps safe text safe."""
    result = function(value, *arguments)
    return SafeString(result) if type(value) is SafeString else result


def for_loop(
    context: Context,
    names: list[str],
    items: Iterable[Any] | None,
    body: Callable[[Context], str],
    empty: Callable[[], str],
) -> str:
    parts = []
    for item in items or ():
        given = dict(zip(names, item, strict=True)) if len(names) > 1 else {names[0]: item}
        parts.append(body({**context, **given}))
    return "".join(parts) if parts else empty()
