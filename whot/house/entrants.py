"""Finding the player that a name stands for in the arena: a level, or `module:function`."""

from __future__ import annotations

import os
import random
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from inspect import isfunction
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from whot import house
from whot.errors import WhotError
from whot.view import SeatView

Entrant = Callable[[SeatView], object]


def find(name: str, rng: random.Random) -> Entrant:
    """`rng` is for the house. It raises WhotError if the name leads to no player."""
    return partial(house.choose, level=name, rng=rng) if name in house.LEVELS else _function(name)


def own_traceback(error: BaseException) -> str:
    """The error as Python shows it, from the first line that is the player's own."""
    shown = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent), "<frozen importlib", import_module.__code__.co_filename)
    while shown.stack and shown.stack[0].filename.startswith(ours):
        del shown.stack[0]
    return "".join(shown.format()).rstrip()


@cache
def _function(name: str) -> Entrant:
    where, _, function = name.rpartition(":")
    if not (where and function):
        levels = ", ".join(house.LEVELS)
        raise WhotError(
            f"A player is {levels} or module:function, as in mybot:choose, not {name!r}"
        )
    module = _module(where)
    try:
        found: object = attrgetter(function)(module)
    except AttributeError:
        found = None
    if not callable(found):
        own = [
            name
            for name, value in vars(module).items()
            if isfunction(value) and value.__module__ == module.__name__
        ]
        file = getattr(module, "__file__", None) or where
        raise WhotError(f"{file} has no function {function!r}. It has {', '.join(own) or 'none'}")
    return found


def _module(where: str) -> ModuleType:
    """`bots.mine` may also be written as its file, `bots/mine.py`."""
    name = ".".join(Path(os.path.relpath(where.removesuffix(".py") or ".")).parts)
    if not name or name.startswith("."):
        raise WhotError(f"{where} is not in the current folder. Run the arena from its folder")
    # Only `python -m` puts the current folder on the path, and whot.pyz is not run that way.
    sys.path.insert(0, str(Path.cwd()))
    # Whatever the module draws as it loads is then the same in every process.
    random.seed(name)
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise WhotError(f"There is no {name.replace('.', os.sep)}.py in {Path.cwd()}") from None
        raise WhotError(f"{where} could not be imported\n{own_traceback(error)}") from error
