"""Reading settings from the environment. A bad value is refused in one line that names it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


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


def data_dir() -> Path:
    usual = Path(text("XDG_DATA_HOME", "~/.local/share"), "whot-lounge")
    folder = Path(text("WHOT_DATA_DIR", str(usual))).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _bad_folder(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    if key := text("WHOT_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linking a finished file lets processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise _bad_folder(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = dict(dj_database_url.parse(address, conn_health_checks=True))
        # Persistent connections under ASGI exhaust PostgreSQL; a pool does not.
        pool = {"min_size": 2, "max_size": 16, "timeout": 5}
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
        return config
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "lounge.sqlite3",
        "OPTIONS": {
            # Without IMMEDIATE, a read that becomes a write fails as "locked" instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _bad(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not {text(name)!r}")


def _bad_folder(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"WHOT_DATA_DIR: cannot use {folder}: {error.strerror}")
