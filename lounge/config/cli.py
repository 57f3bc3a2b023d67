"""The `whot-lounge` command, which is `manage.py` by another name."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lounge.config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(settings)
    except ImproperlyConfigured as error:
        sys.exit(f"whot-lounge: {error}")
    execute_from_command_line()
