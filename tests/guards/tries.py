"""The kinds of visitor, and a way to say what each can do at an address."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import get_resolver, reverse

PASSWORD = "jollof-and-dodo"
# In every text that a person can write. No form would take it as a name, so it is put there here.
MARKUP = "\"'><x-y z="

ROLES = ("stranger", "watcher", "player", "host", "outsider", "suspended", "staff")
READ = {"changelist", "change", "history"}
ANYONE = set(ROLES)
NOBODY = set()
# A suspended user can look at what a stranger can, but is not made a guest as a stranger is.
UNSUSPENDED = ANYONE - {"suspended"}
SIGNED_IN = ANYONE - {"stranger", "suspended"}
MEMBERS = SIGNED_IN - {"watcher"}
INSIDE = ANYONE - {"outsider"}
SEATED = {"player", "host"}
HOST = {"host"}
PLAYER = {"player"}


class Try(NamedTuple):
    """A GET works if it is answered with 200; a POST, if it alters what `changes` reads.

    A POST that stores nothing is sent by htmx, and works if it is answered with 204.
    """

    route: str
    works_for: set
    changes: Callable | None = None
    fields: Callable | dict = {}
    stage: str = "waiting"
    number: Callable | None = None
    arguments: Callable | None = None
    """Gives parts of the address that differ from the world's usual ones."""

    @property
    def method(self):
        return "post" if self.changes or self.fields else "get"

    def sent(self, world):
        return self.fields(world) if callable(self.fields) else self.fields

    def address(self, world, **chosen):
        wanted = next(pattern for name, pattern in reversed(routes()) if name == self.route)
        if self.number:
            chosen.setdefault("number", self.number(world))
        known = world.arguments(**(self.arguments(world) if self.arguments else {}) | chosen)
        return reverse(self.route, kwargs={name: known[name] for name in wanted.regex.groupindex})


def routes():
    return [(name, one.pattern) for name, one in patterns_by_name()]


def patterns_by_name(patterns=None, prefix=""):
    found = []
    for one in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(one, "url_patterns"):
            found += patterns_by_name(
                one.url_patterns, f"{one.namespace}:" if one.namespace else prefix
            )
        else:
            found.append((f"{prefix}{one.name or one.pattern}", one))
    return found


def every(model, *columns, **filters):
    return lambda world: list(model.objects.filter(**filters).order_by("pk").values(*columns))
