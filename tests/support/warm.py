"""Loads the lounge once, then forks a new process for each command that it is sent.

Loading is most of what `serve` costs to start. This process never opens the database or answers a
request, so each fork is as new as one started from the shell, and no test inherits another's state.
It reads a line of JSON, `[log file, seed, arguments]`, and answers with the fork's process id. When
the fork ends, its exit status is put in a file named as the log is, with that id added.
"""

import gc
import json
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from lounge.config.cli import main
from tests.support.seeded import seed_deals

# Not daphne.server: importing it makes an event loop, which forks must not share.
# The application lists the static files, which `Server` has put in place by now.
SLOW_TO_IMPORT = [
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "django.core.management.commands.migrate",
    "lounge.config.asgi",
    "lounge.config.management.commands.serve",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
]


def load():
    gc.set_threshold(100_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "lounge.config.settings"
    django.setup()
    for module in SLOW_TO_IMPORT:
        import_module(module)
    assert "twisted.internet.reactor" not in sys.modules
    MigrationLoader(None)
    reverse("admin:index")
    for folder in map(Path, settings.TEMPLATES[0]["DIRS"]):
        for template in folder.rglob("*.html"):
            get_template(str(template.relative_to(folder)))
    gc.freeze()


def fork_on_request():
    """Returns in each fork, ready for `main`. The parent exits when its input ends."""
    logs = {}

    def note_exits(*_):
        for fork in list(logs):
            # A second signal may have been handled meanwhile, or a test's folder removed.
            with suppress(ChildProcessError, FileNotFoundError):
                if (ended := os.waitpid(fork, os.WNOHANG))[0]:
                    status = os.waitstatus_to_exitcode(ended[1])
                    Path(f"{logs.pop(fork)}.{fork}").write_text(str(status))

    signal.signal(signal.SIGCHLD, note_exits)
    for line in sys.stdin:
        log_path, seed, sys.argv = json.loads(line)
        if fork := os.fork():
            logs[fork] = log_path
            note_exits()
            print(fork, flush=True)
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        with Path(log_path).open("a") as log:
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
        seed_deals(seed)
        return
    sys.exit()


if __name__ == "__main__":
    load()
    fork_on_request()
    main()
