"""Adding to the outbox, and sending from it in any number of processes.

A message goes at least once: a process that dies just after sending one leaves it to be sent again.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from lounge.lib.commits import after_commit
from lounge.lib.outbox.models import Outgoing

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(minutes=10)
# A process has this long to send a message that it has taken, before another may take it.
LEASE = timedelta(minutes=5)

# Sent once a new message has been committed.
added = Signal()

KINDS: dict[str, Kind] = {}


class NotSentError(Exception):
    """The message did not go, and may later. The text is logged, so it must name nobody."""


class UndeliverableError(NotSentError):
    """The message will never go."""


class NotYetError(Exception):
    """The message is to wait until this time. Nothing has failed."""

    def __init__(self, at: datetime) -> None:
        self.at = at


@dataclass(frozen=True)
class Kind:
    """A kind of message, which its app declares as it starts. Rows store the name, so keep it."""

    name: str
    send: Callable[..., None]
    """Given the key and the values. It makes any secret itself, so that none is stored."""
    lasts: timedelta
    at_once: int = 1
    """How many threads of each process send it. No kind waits for another's threads."""
    delay: timedelta = timedelta()
    """How long a new message waits before its first try."""

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def add(self, key: str, **values: Any) -> None:
        """Store a message, unless one with this key is waiting. It goes if the caller commits."""
        self.add_all({key: values})

    def add_all(self, values_by_key: dict[str, dict[str, Any]]) -> None:
        now = timezone.now()
        shared = {"kind": self.name, "due_at": now + self.delay, "expires_at": now + self.lasts}
        rows = [Outgoing(key=key, values=values, **shared) for key, values in values_by_key.items()]
        Outgoing.objects.bulk_create(rows, ignore_conflicts=True)
        if not self.delay:
            after_commit(added.send_robust, Outgoing)

    def waiting(self) -> int:
        return Outgoing.objects.filter(kind=self.name).count()


def send_next(kind: Kind) -> bool:
    """Try to send the message that has been due longest. False if none is due."""
    now = timezone.now()
    due = Outgoing.objects.filter(kind=kind.name, due_at__lte=now)
    if (message := due.order_by("due_at").first()) is None:
        return False
    # Of the processes that have read this row, only one finds its count of tries unchanged.
    unchanged = due.filter(pk=message.pk, tries=message.tries)
    message.tries += 1
    if unchanged.update(tries=message.tries, due_at=now + LEASE):
        row = Outgoing.objects.filter(pk=message.pk, tries=message.tries)
        if again_at := _try_to_send(kind, message):
            row.update(due_at=min(again_at, message.expires_at))
        else:
            row.delete()
    return True


def wait_after(tries: int) -> timedelta:
    longest = LONGEST_WAIT.total_seconds()
    return timedelta(seconds=min(FIRST_WAIT.seconds << (tries - 1), longest))


def _try_to_send(kind: Kind, message: Outgoing) -> datetime | None:
    """When to try again, or None if it has gone or been given up."""
    try:
        if message.expires_at <= timezone.now():
            raise UndeliverableError("it is out of date")
        kind.send(message.key, **message.values)
        return None
    except NotYetError as wait:
        return wait.at
    except UndeliverableError as error:
        logger.error("%s was given up: %s", message, error)
        return None
    except NotSentError as error:
        logger.warning("%s could not be sent, and will be tried again: %s", message, error)
    except Exception:
        logger.exception("%s could not be made, and will be tried again", message)
    return timezone.now() + wait_after(message.tries)
