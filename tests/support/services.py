"""Throwaway servers on loopback, run from the installed programs, and a disk that can fill up."""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import psycopg
import pytest

# Below the ports that the system gives to outgoing connections and to whoever asks for port 0.
_PORTS = iter(range(20_000, 32_768))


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
    """A port that stays free, even while its server restarts, until this process ends."""
    for port in _PORTS:
        with suppress(OSError):
            fcntl.lockf(_port_claims(), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise OSError("No port is free")


@cache
def _port_claims():
    """A file shared by every test process, in which a lock on byte N claims port N."""
    return Path(tempfile.gettempdir(), f"whot-ports-{os.getuid()}").open("a")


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


def make_certificate(folder):
    """A self-signed one for 127.0.0.1. Gives its file and its key's."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=whot"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = [program("openssl", "openssl"), *request.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class SmallDisk:
    """A file system of its own, in memory."""

    def __enter__(self):
        if os.geteuid() != 0 or sys.platform != "linux":
            pytest.skip("mounting a small disk takes root, on Linux")
        self.folder = Path(tempfile.mkdtemp(prefix="whot-disk-"))
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", self.folder], check=True)
        return self

    def __exit__(self, *error):
        subprocess.run(["umount", "--lazy", self.folder], check=True)
        self.folder.rmdir()

    @contextmanager
    def full(self):
        filler = self.folder / "filler"
        # More than fits, since the database may take or free some room meanwhile.
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(shutil.disk_usage(self.folder).total))
        try:
            yield
        finally:
            filler.unlink()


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
        log = self.folder / "log"
        try:
            self._run("pg_ctl", "start", "-w", "-o", options, "-l", log)
        except subprocess.CalledProcessError as error:
            error.add_note(log.read_text())
            raise
        return self

    def offer_tls(self):
        """Call before `start`."""
        certificate, key = make_certificate(self.folder)
        shutil.chown(key, self.folder.owner())
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            print(
                f"ssl = on\nssl_cert_file = '{certificate}'\nssl_key_file = '{key}'", file=settings
            )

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

    def execute(self, *statements):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def create(self, database, folder=None):
        """With a folder, the database's tables are kept there."""
        if folder:
            shutil.chown(folder, self.folder.owner())
            self.execute(f"CREATE TABLESPACE {database} LOCATION '{folder}'")
        self.execute(f'CREATE DATABASE "{database}" {f"TABLESPACE {database}" if folder else ""}')
        return self.url(database)

    def _run(self, name, *arguments):
        subprocess.run(
            [self.bin / name, "-D", self.folder / "data", *arguments],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )


class PgBouncer:
    """In transaction mode, where a client has no server connection of its own."""

    def __init__(self, postgres):
        self.program = program("pgbouncer", "pgbouncer")
        self.postgres, self.port = postgres, free_port()

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def __enter__(self):
        settings = self.postgres.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            # Each transaction then lands on a different connection from the last.
            "server_round_robin = 1\n"
        )
        self.process = subprocess.Popen([self.program, "-q", settings], user=self.postgres.user)
        wait_until(lambda: is_listening(self.port), "PgBouncer")
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()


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
    """deploy/nginx.conf as it ships, but for its name, ports and paths.

    Nothing may depend on a table being routed to one process, so about half are not.
    """

    UNROUTED = "34679ACDEFG"
    """The first characters of their codes."""

    def __init__(self, folder):
        self.program = program("nginx", "nginx-light")
        self.folder = folder
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.access_log = folder / "whot-lounge.log"

    def start(self, ports):
        make_certificate(self.folder)
        site = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()
        for shipped, ours in {
            "127.0.0.1:8001 ": f"127.0.0.1:{ports[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{ports[-1]} ",
            "$whot_route {": f'$whot_route {{ "~^(?:/ws)?/t/[{self.UNROUTED}]" $request_id;',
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
