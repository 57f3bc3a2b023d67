"""The real `serve` command, in a process of its own."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import psutil

from tests.support.services import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
_NOT_INHERITED = ("WHOT_", "DJANGO_", "PYTEST_", "DATABASE_URL", "REDIS_URL")


def environment(data_dir, **settings):
    """This process's environment, with the lounge's settings replaced by these."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)
    }
    chosen = {"WHOT_DATA_DIR": data_dir, "WHOT_HOUSE_PACE": 0, **settings}
    return kept | {name: str(value) for name, value in chosen.items() if value is not None}


class Server:
    def __init__(self, data_dir, command=None, **settings):
        self.data_dir = Path(data_dir)
        self.command = command or [sys.executable, ROOT / "manage.py"]
        self.environment = environment(data_dir, **settings)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir / f"serve-{self.port}.log"
        self.process = None
        if not command:
            _borrow_static_files(self.data_dir)

    def start(self, wait=True):
        self.data_dir.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("a") as log:
            self._log_start = log.tell()
            self.process = self._launch(["serve", "--port", str(self.port)], log)
        return self.wait_until_open() if wait else self

    def _launch(self, arguments, log):
        return subprocess.Popen(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.data_dir,
            stdout=log,
            stderr=log,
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

    @property
    def log(self):
        return self.log_path.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class WarmServer(Server):
    """Starts several times faster, once another has been started with the same settings."""

    def _launch(self, arguments, log):
        parent = _warm_parent(frozenset(self.environment.items()))
        request = [log.name, [str(ROOT / "manage.py"), *arguments]]
        print(json.dumps(request), file=parent.stdin, flush=True)
        return _Fork(int(parent.stdout.readline()))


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


class _Fork(psutil.Process):
    """Enough of a `Popen`, for a process whose exit status only its own parent can learn."""

    def poll(self):
        return None if self.is_running() else "ended"

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            super().kill()


def _borrow_static_files(data_dir):
    """Compressing the static files takes seconds, so a checkout's servers share one copy."""
    if (data_dir / "static").exists():
        return
    checkout = sha256(bytes(ROOT)).hexdigest()[:12]
    shared = Path(tempfile.gettempdir(), f"whot-static-{os.getuid()}-{checkout}")
    shared.mkdir(exist_ok=True)
    collect = "from lounge.server.static import collect; collect()"
    with (shared / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _borrow_static_files.fresh:
            command = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", collect]
            subprocess.run(command, env=environment(shared), check=True)
            _borrow_static_files.fresh = True
        shutil.copytree(shared / "static", data_dir / "static")


_borrow_static_files.fresh = False
