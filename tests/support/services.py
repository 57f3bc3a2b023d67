"""Throwaway PostgreSQL, Redis and nginx servers on loopback, run from the installed programs."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest


def program(name, package):
    """The path of an installed program. Without it the test skips, except in CI."""
    folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *folders]))
    if path:
        return path
    reason = f"{name} is not installed: `sudo apt-get install {package}`, or your system's like"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="a condition", seconds=60):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def frozen(*processes):
    def signal_all(number):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    signal_all(signal.SIGSTOP)
    try:
        yield
    finally:
        signal_all(signal.SIGCONT)


class Postgres:
    def __init__(self, durable=True):
        self.bin = Path(program("initdb", "postgresql")).parent
        self.port = free_port()
        self.durable = durable
        self.folder = Path(tempfile.mkdtemp(prefix="whot-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' {'' if self.durable else '-F'}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")
        return self

    def stop(self, mode="fast"):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-m", mode)

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing answers."""
        pid = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        postmaster = psutil.Process(int(pid))
        with frozen(postmaster), frozen(*postmaster.children()):
            yield

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def create(self, database):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{database}"')
        return self.url(database)

    def _run(self, name, *arguments):
        subprocess.run(
            [self.bin / name, "-D", self.folder / "data", *arguments],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )


class Redis:
    def __init__(self):
        self.program = program("redis-server", "redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        self.process = subprocess.Popen(
            [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_until(lambda: is_listening(self.port), "Redis")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()


class Nginx:
    """deploy/nginx.conf as it ships, but for its name, ports and paths."""

    def __init__(self, folder):
        self.program = program("nginx", "nginx-light")
        self.folder = folder
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.access_log = folder / "whot-lounge.log"

    def start(self, ports):
        self._make_certificate()
        site = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()
        for shipped, ours in {
            "127.0.0.1:8001 ": f"127.0.0.1:{ports[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{ports[-1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/whot.example": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "https://whot.example": self.url,
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events { worker_connections 1000; }"
            f"http {{ access_log off; {spools}\n{site} }}"
        )
        command = [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process = subprocess.Popen(command)
        wait_until(lambda: self.process.poll() is not None or is_listening(self.port), "nginx")
        assert self.process.poll() is None
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _make_certificate(self):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=whot"
        files = "-keyout privkey.pem -out fullchain.pem"
        command = [program("openssl", "openssl"), *request.split(), *files.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
