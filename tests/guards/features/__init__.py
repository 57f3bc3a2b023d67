"""One module for each app that lists its own routes.

Each has `TRIES`, and may have `STAFF_PAGES` and `SOCKETS` as in routes.py, and these:

- `arrange(world)` adds its rows to every stage, and may give a dict of parts of addresses.
- `stages(world)` yields a name each time it has made a further stage, starting from "waiting".
"""

from importlib import import_module
from pkgutil import iter_modules

ALL = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
