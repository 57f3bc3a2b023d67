"""Whom each action tells. A module here has cases, and quiet.py has the actions that tell nobody.

An action is a route's name, `admin:APP_MODEL:ACTION` for an action on a list, or `job:MODULE.NAME`.
"""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
