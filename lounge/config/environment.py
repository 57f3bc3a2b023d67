"""Reading settings from the environment. A bad value is refused in one line that names it."""

import os
import re
import secrets
import sqlite3
import stat
import tempfile
from contextlib import suppress
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from babel.messages.pofile import PoFileError
from django.core.exceptions import ImproperlyConfigured
from redis import ConnectionPool

from lounge.lib import catalogues

# The first with RETURNING, by which a bulk insert learns its rows' ids.
OLDEST_SQLITE = (3, 35)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, low: float, high: float) -> float:
    with suppress(ValueError):
        if low <= (value := float(text(name, str(default)))) <= high:
            return value
    raise _bad(name, f"a number from {low} to {high}")


def whole_number(name: str, default: int, low: int, high: int) -> int:
    with suppress(ValueError):
        if low <= (value := int(text(name, str(default)))) <= high:
            return value
    raise _bad(name, f"a whole number from {low} to {high}")


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise _bad(name, "1 or 0")
    return value in ("1", "true", "yes", "on")


def time_zone(name: str, default: str) -> str:
    try:
        return ZoneInfo(text(name, default)).key
    except (KeyError, ValueError, OSError):
        raise _bad(name, f"a time zone such as {default}") from None


def url(name: str, *schemes: str) -> str:
    """An address with one of these schemes, or "". It may hold a password, so is never echoed."""
    value = text(name)
    with suppress(ValueError):
        parts = urlsplit(value)
        if not value or (parts.scheme in schemes and parts.port != 0):
            return value
    raise ImproperlyConfigured(f"{name} must be an address that starts with {schemes[0]}://")


def origin(name: str) -> str:
    """A site's address, written as a browser writes it in an Origin header, or ""."""
    if not (value := url(name, "https", "http").lower().rstrip("/")):
        return ""
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?", value):
        raise ImproperlyConfigured(f"{name} must be like https://whot.example, with no path")
    return value.removesuffix(":443" if value.startswith("https") else ":80")


def redis_url(name: str) -> str:
    if value := url(name, "redis", "rediss", "unix"):
        try:
            ConnectionPool.from_url(value).make_connection()
        except (TypeError, ValueError):
            raise ImproperlyConfigured(f"{name} has an option that Redis does not take") from None
    return value


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    if (value := text(name, default)).lower() == "none":
        return []
    try:
        return [ip_network(part, strict=False) for part in value.replace(",", " ").split()]
    except ValueError:
        raise _bad(name, "addresses or networks such as 127.0.0.1,10.0.0.0/8, or none") from None


def hosts(name: str, default: str) -> list[str]:
    if (value := text(name, default).lower()) == "none":
        return []
    found = value.replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", one) for one in found):
        raise _bad(name, "host names such as push.example,.push.example, or none")
    return found


def secret(name: str, shortest: int) -> str:
    if 0 < len(value := text(name)) < shortest:
        raise ImproperlyConfigured(f"{name} must be at least {shortest} characters long")
    return value


def sender(name: str, default: str) -> str:
    if not text(name):
        return default
    if not text(name).isprintable() or "@" not in parseaddr(text(name))[1]:
        raise _bad(name, "an email address")
    return text(name)


def data_dir() -> Path:
    usual = Path(text("XDG_DATA_HOME", "~/.local/share"), "whot-lounge")
    folder = Path(text("WHOT_DATA_DIR", str(usual))).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_private(folder)
    except OSError as error:
        raise _bad_folder(folder, error) from None
    return folder


def generated_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linking a finished file lets processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                os.link(draft.name, path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise _bad_folder(folder, error) from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key")
    return key


def compiled_catalogues(sources: Path, folder: Path) -> Path:
    try:
        catalogues.compile_changed(sources, folder / "locale")
    except OSError as error:
        raise _bad_folder(folder, error) from None
    except PoFileError as error:
        raise ImproperlyConfigured(f"A .po file in {sources} cannot be read: {error}") from None
    return folder / "locale"


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        return _postgresql(address)
    return _sqlite(folder / "lounge.sqlite3")


def _sqlite(path: Path) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later is needed, and this Python has "
            f"{sqlite3.sqlite_version}. Upgrade it, or set DATABASE_URL to use PostgreSQL"
        )
    try:
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                _make_private(Path(f"{path.resolve()}{suffix}"))
    except OSError as error:
        raise _bad_folder(path.parent, error) from None
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # Without IMMEDIATE, a read that becomes a write fails as "locked" instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
            # On macOS, a commit without fullfsync gets no further than the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _postgresql(address: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(address, conn_health_checks=True))
    except ValueError:
        config = {}
    if not 0 < len(config.get("NAME", "")) < 64:
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name")
    # Such a cursor outlives its transaction, and behind PgBouncer the connection does not.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "connect_timeout": 5,
        # Without these, a thread waits for hours on a database whose machine has vanished.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 10_000,
        **config.get("OPTIONS", {}),
        # Persistent connections under ASGI exhaust PostgreSQL; a pool does not. It is told to give
        # up reconnecting and to grow again on demand, since its back-off would outlast an outage.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 1},
    }
    return config


def _make_private(path: Path) -> None:
    """Leaves alone what is another user's, and a folder that all users share, such as /tmp."""
    found = path.stat()
    if found.st_mode & 0o077 and found.st_uid == os.geteuid() and not found.st_mode & stat.S_ISVTX:
        path.chmod(found.st_mode & 0o700)


def _bad(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not {text(name)!r}")


def _bad_folder(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"WHOT_DATA_DIR: cannot use {folder}: {error.strerror}")
