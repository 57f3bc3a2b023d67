"""What takes seconds to make, so that a checkout's test processes share one copy of it."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

from tests.support.services import program

ROOT = Path(__file__).resolve().parents[2]
_NOT_INHERITED = ("WHOT_", "DJANGO_", "PYTEST_", "DATABASE_URL", "REDIS_URL")


def environment(data_dir, **settings):
    """This process's environment, with the lounge's settings replaced by these."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)
    }
    chosen = {"WHOT_DATA_DIR": data_dir, "WHOT_HOUSE_PACE": 0, "WHOT_PUSH_SERVICES": "none"}
    chosen |= settings
    return kept | {name: str(value) for name, value in chosen.items() if value is not None}


def static_files(data_dir):
    if not (data_dir / "static").exists():
        with _alone("static") as shared:
            _collect_once(shared)
            shutil.copytree(shared / "static", data_dir / "static")
    compressed_download(data_dir)


def compressed_download(data_dir):
    """Its files are named by their contents, so none goes stale."""
    if not (data_dir / "offline").exists():
        (data_dir / "offline").symlink_to(_folder("offline"))


def source_at(commit):
    """The folder with the project as it was at this commit."""
    ask = ["git", "rev-parse", "--verify", f"{commit}^{{commit}}"]
    full_hash = subprocess.check_output(ask, cwd=ROOT, text=True).strip()
    with _alone(f"commit-{full_hash}") as shared:
        if not (source := shared / "source").exists():
            archive = subprocess.check_output(["git", "archive", full_hash], cwd=ROOT)
            unpacked = Path(tempfile.mkdtemp(dir=shared))
            subprocess.run(["tar", "-x"], input=archive, cwd=unpacked, check=True)
            unpacked.rename(source)
    return source


def earlier_static_files(data_dir, source):
    """The first server of a `source_at` collects them, and the next finds them there."""
    (kept := source.parent / "static").mkdir(exist_ok=True)
    (data_dir / "static").symlink_to(kept)
    compressed_download(data_dir)


def migrated_sqlite(data_dir):
    with _alone(_schema()) as shared:
        if not (kept := shared / "migrated.sqlite3").exists():
            _manage(shared, "migrate")
            (shared / "lounge.sqlite3").rename(kept)
    data_dir.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(kept, data_dir / "lounge.sqlite3")


def migrated_postgres(address):
    """Fill an empty database, and give its address back."""
    with _alone(_schema()) as shared:
        if not (kept := shared / "migrated.dump").exists():
            _manage(shared, "migrate", DATABASE_URL=address)
            dump = [program("pg_dump", "postgresql"), "-Fc", address]
            kept.write_bytes(subprocess.check_output(dump))
            return address
    subprocess.run([program("pg_restore", "postgresql"), "-1", "-d", address, kept], check=True)
    return address


@cache
def _schema():
    sources = [*ROOT.glob("accounts/migrations/*.py"), *ROOT.glob("lounge/**/migrations/*.py")]
    text = b"".join(path.read_bytes() for path in [*sorted(sources), ROOT / "constraints.txt"])
    return f"schema-{sha256(text).hexdigest()[:12]}"


@cache
def _collect_once(folder):
    """Once for all of a run's workers, too."""
    run, last = os.environ.get("PYTEST_XDIST_TESTRUNUID", ""), folder / "run"
    if not (run and last.exists() and last.read_text() == run):
        script = "from lounge.server import static; static.collect_if_changed()"
        _manage(folder, "shell", "-c", script)
        last.write_text(run)


def _manage(data_dir, *arguments, **settings):
    command = [sys.executable, ROOT / "manage.py", *arguments, "-v0"]
    subprocess.run(command, env=environment(data_dir, **settings), check=True)


def _folder(name):
    checkout = sha256(bytes(ROOT)).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"whot-prepared-{os.getuid()}-{checkout}", name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def _alone(name):
    with (_folder(name) / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield _folder(name)
