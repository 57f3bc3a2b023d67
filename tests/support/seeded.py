"""`manage.py` with deals that follow from a seed: `python -m tests.support.seeded SEED ARGUMENT…`.

The lounge itself has no setting for this, so nothing that is installed can be made predictable.
"""

import os
import random
import sys
from collections import Counter
from types import SimpleNamespace
from unittest.mock import patch

import django
from django.core.management import execute_from_command_line

from lounge.config import cli

_processes_started = Counter()


def next_seed():
    """By the test's name. No two processes share one, since a secret may be dealt only once."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
    _processes_started[test] += 1
    return f"{test}/{_processes_started[test]}"


def seed_deals(seed):
    """Each kind of chance has its own stream, so that a page or a socket cannot shift a deal."""
    from lounge.solo.daily import choosing
    from lounge.tables.models import tables
    from lounge.tables.seating import fairness
    from whot import house

    def stream(name):
        chance = random.Random(f"{seed}/{name}")
        return lambda size: chance.randbytes(size).hex()

    for module, name, seeded in [
        (tables, "secrets", SimpleNamespace(token_hex=stream("tables"))),
        (choosing, "token_hex", stream("daily")),
        (fairness, "secrets", SimpleNamespace(token_hex=stream("tickets"))),
        # Each site has a key of its own, and a ticket must mean the same to all its processes.
        (fairness, "settings", SimpleNamespace(SECRET_KEY="tests", SECRET_KEY_FALLBACKS=[])),
        (house, "_RNG", random.Random(f"{seed}/house")),
    ]:
        patch.object(module, name, seeded).start()
    random.seed(f"{seed}/seating")


def _seed_and_execute():
    django.setup()
    seed_deals(sys.argv.pop(1))
    execute_from_command_line()


if __name__ == "__main__":
    # `main` sets the environment up first, which must come before the apps are imported.
    with patch.object(cli, "execute_from_command_line", _seed_and_execute):
        cli.main()
