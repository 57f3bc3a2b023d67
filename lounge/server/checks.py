"""What usually goes wrong with a lounge, for `check --deploy` and the staff's front page."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.core import checks, mail
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from accounts.models import User
from lounge.desk.models import Operator
from lounge.lib.links import is_local
from lounge.lib.queues import before_long_wait
from lounge.server import proxies, startup
from lounge.server.backups import rotation

BACKUP_OVERDUE = timedelta(hours=30)
MAIL_SECONDS = 4
MAIL_REMEMBERED_SECONDS = 60


class Problem(NamedTuple):
    what: str
    remedy: str


def _address() -> Iterator[Problem]:
    url = settings.WHOT_URL
    if not url or is_local(url):
        yield Problem(
            "The lounge has no public address.",
            "Set WHOT_URL to the one that visitors use, such as https://whot.example, and restart.",
        )
    elif not url.startswith("https:"):
        yield Problem(
            f"{url} is plain HTTP, so passwords travel in the open and phones cannot install it.",
            "Put a proxy such as Caddy in front, set WHOT_URL to its HTTPS address, and restart.",
        )


def _debug() -> Iterator[Problem]:
    if settings.DEBUG:
        yield Problem("Debug pages are on, and can show a hand.", "Unset WHOT_DEBUG, and restart.")


def _proxy() -> Iterator[Problem]:
    for mistake in proxies.mistakes_seen():
        yield Problem(mistake, "Put that right, and then restart the lounge.")
    if settings.WHOT_URL.startswith("https:") and not settings.WHOT_TRUSTED_PROXIES:
        yield Problem(
            "No proxy is believed, so all visitors share one address and its limits.",
            "Set WHOT_TRUSTED_PROXIES to your proxy’s address, and restart.",
        )


def _mail() -> Iterator[Problem]:
    if not settings.EMAIL_HOST:
        yield Problem(
            "There is no mail server, so nobody can reset a password by email.",
            "Set WHOT_SMTP_HOST, WHOT_SMTP_USER and WHOT_SMTP_PASSWORD, and restart.",
        )
    elif refusal := cache.get_or_set("mail-refusal", _try_mail, MAIL_REMEMBERED_SECONDS):
        yield Problem(
            f"The mail server {settings.EMAIL_HOST}:{settings.EMAIL_PORT} failed: {refusal}",
            "Correct the WHOT_SMTP settings, and restart. Many hosts block port 25.",
        )


def _try_mail() -> str:
    """Signs in, and sends nothing."""
    before_long_wait()
    try:
        with mail.get_connection(timeout=MAIL_SECONDS):
            return ""
    except (OSError, ValueError) as error:
        return str(error) or type(error).__name__


def _backups() -> Iterator[Problem]:
    if rotation.failure:
        yield Problem(
            f"The last backup failed. {rotation.failure}", "It is tried every 10 minutes."
        )
    elif not any(timezone.now() - one.made_at < BACKUP_OVERDUE for one in rotation.kept()):
        yield Problem(
            f"{rotation.folder()} has no backup from the last day.",
            "`serve` takes one daily. Run `whot-lounge backup` to take one, or to learn why not."
            if connection.vendor == "sqlite"
            else "Run `whot-lounge backup` daily, as deploy/whot-lounge-backup.timer does.",
        )


def _disk() -> Iterator[Problem]:
    free, needed = shutil.disk_usage(settings.WHOT_DATA_DIR).free, rotation.room_needed()
    if free < needed:
        yield Problem(
            f"The disk of {settings.WHOT_DATA_DIR} has only {filesizeformat(free)} free.",
            f"Free at least {filesizeformat(needed - free)}, or move to a larger disk.",
        )


def _staff() -> Iterator[Problem]:
    if not User.objects.filter(is_staff=True, is_active=True).exists():
        yield Problem(
            "There is no staff account, so nobody reads players’ reports.",
            "Run `whot-lounge staff_link` and open the link, or run `whot-lounge createsuperuser`.",
        )


def _contact() -> Iterator[Problem]:
    if not Operator.objects.exclude(email="", phone="").exists():
        yield Problem(
            "There are no contact details, so players cannot reach whoever runs the lounge.",
            "Give an email address or a phone number under Contact details in the admin.",
        )


# By the names that WHOT_SKIP_CHECKS takes.
CHECKS = {
    "address": _address,
    "debug": _debug,
    "proxy": _proxy,
    "mail": _mail,
    "backups": _backups,
    "disk": _disk,
    "staff": _staff,
    "contact": _contact,
}


def problems() -> list[tuple[str, Problem]]:
    wanted = [name for name in CHECKS if name not in settings.WHOT_SKIP_CHECKS]
    found = [(name, problem) for name in wanted for problem in _found_by(name)]
    if unknown := ", ".join(name for name in settings.WHOT_SKIP_CHECKS if name not in CHECKS):
        what = f"WHOT_SKIP_CHECKS names no check: {unknown}."
        found.append(("settings", Problem(what, f"It takes {', '.join(CHECKS)}.")))
    return found


def _found_by(name: str) -> list[Problem]:
    try:
        return list(CHECKS[name]())
    except DatabaseError as error:
        remedy = f"Run `whot-lounge serve` with these settings, so that `{name}` can be checked."
        return [Problem(startup.database_error_message(error), remedy)]


def for_deployment(**_: Any) -> list[checks.Warning]:
    return [checks.Warning(*problem, id=f"whot.{name}") for name, problem in problems()]
