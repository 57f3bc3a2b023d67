"""The real `serve` command, in a process of its own, with the same deals on every run."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.support import prepared
from tests.support.prepared import ROOT, environment
from tests.support.seeded import next_seed
from tests.support.services import free_port, wait_until

MANAGE = [sys.executable, ROOT / "manage.py"]


class Server:
    source = ROOT

    def __init__(self, data_dir, command=None, **settings):
        self.data_dir = Path(data_dir)
        self.command = command or MANAGE
        self.environment = environment(data_dir, **settings)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir / f"serve-{self.port}.log"
        self.process = None
        if not command:
            prepared.static_files(self.data_dir)

    def start(self, wait=True):
        self.data_dir.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("a") as log:
            self._log_start = log.tell()
            self.process = self._launch(["serve", "--port", str(self.port)], log)
        return self.wait_until_open() if wait else self

    def _launch(self, arguments, log):
        command, folder = self.command, self.data_dir
        if command == MANAGE:
            command, folder = [sys.executable, "-m", "tests.support.seeded", next_seed()], ROOT
        return subprocess.Popen(
            [*command, *arguments], env=self.environment, cwd=folder, stdout=log, stderr=log
        )

    def wait_until_open(self):
        def is_open():
            assert self.process.poll() is None, self.log
            return self.url.encode() in self.log_path.read_bytes()[self._log_start :]

        wait_until(is_open, "the server", seconds=180)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments, **options):
        """Run another command with this server's settings."""
        command = [*self.command, *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, **options
        )

    def rows(self, query):
        """Run SQL on this server's database, whether or not the server is running."""
        if address := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(address, autocommit=True)
        else:
            database = sqlite3.connect(self.data_dir / "lounge.sqlite3", timeout=30)
        with closing(database):
            cursor = database.execute(query)
            return cursor.fetchall() if cursor.description else []

    @property
    def log(self):
        return self.log_path.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class EarlierServer(Server):
    """The lounge as it was at a commit. Its deals are not seeded."""

    def __init__(self, data_dir, commit, **settings):
        self.source = prepared.source_at(commit)
        command = [sys.executable, self.source / "manage.py"]
        super().__init__(data_dir, command, PYTHONPATH=self.source, **settings)


class WarmServer(Server):
    """Starts several times faster, once another has been started with the same settings."""

    def shell(self, script):
        """Run Python with this server's settings, and give what it printed."""
        with tempfile.NamedTemporaryFile("r", dir=self.data_dir) as output:
            status = self._launch(["shell", "-v0", "-c", script], output).wait(180)
            assert status == 0, output.read()
            return output.read()

    def _launch(self, arguments, log):
        parent = _warm_parent(frozenset(self.environment.items()))
        request = [log.name, next_seed(), [str(ROOT / "manage.py"), *arguments]]
        print(json.dumps(request), file=parent.stdin, flush=True)
        pid = int(parent.stdout.readline())
        return _Fork(pid, Path(f"{log.name}.{pid}"))


@cache
def _warm_parent(environment):
    return subprocess.Popen(
        [sys.executable, "-m", "tests.support.warm"],
        env=dict(environment),
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


class _Fork:
    """Enough of a `Popen`, for a process whose exit status only its own parent can learn."""

    def __init__(self, pid, status_file):
        self.pid, self._status_file = pid, status_file

    def poll(self):
        with suppress(FileNotFoundError, ValueError):
            return int(self._status_file.read_text())

    returncode = property(poll)

    def wait(self, seconds=60):
        wait_until(lambda: self.poll() is not None, "a process to end", seconds)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
