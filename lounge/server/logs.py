"""Keeping cards, codes and secrets out of the log."""

import logging
import re
from collections.abc import Iterator

import psycopg
from django.db import Error as DatabaseError
from django.db import InterfaceError, InternalError, OperationalError
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogPublisher,
)

from lounge.lib.locks import ConflictError
from lounge.tables import codes

_REDACTIONS = [
    (r"\b[0-9a-f]{32,}\b", "[secret]"),
    (r"\b(circle|triangle|cross|square|star)-\d+\b", "[card]"),
    (r"(?<=[ (\[{'])whot(?=[,:)\]}'])", "[card]"),
    (r"(?<=://)[^/\s]*@", "[password]@"),
    # A code in an address may have been typed in any case, and with a space in it.
    (r"(?<=/[cdthn]/)([^/\n]+(?=/)|[^/\s]+)", "[code]"),
    (rf"\b[{codes.ALPHABET}]{{{codes.LENGTH}}}\b", "[code]"),
    (r"(?<=/clubs/calendar/)[^/.\s]+", "[key]"),
    (r"(?<=/games/)[\w-]{16}(?![\w.-])", "[key]"),
    (r"(/accounts/link/|/admin/first/)[^/\s]+", r"\1[key]"),
    # Daphne quotes whole addresses. A query can hold a code, a link to go on to or a name.
    (r"\?[\w%-]+=\S*", "?[query]"),
    # Any other long segment of a requested path.
    (r"(?<=: /)\S+", lambda path: re.sub(r"[^/]{16,}", "[key]", path[0])),
]


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for error in _errors_in(record):
            if isinstance(error, DatabaseError | psycopg.Error):
                line = line.replace(str(error).strip(), _without_rows(error))
        for pattern, replacement in _REDACTIONS:
            line = re.sub(pattern, replacement, line)  # type: ignore[call-overload]
        return line


class OutageFilter(logging.Filter):
    """An outage is logged as it begins and ends, and not again for each request that it refuses."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if isinstance(error, OperationalError | InterfaceError | InternalError | ConflictError):
            # Where the code happened to be when the database went is of no interest.
            record.msg = f"{record.getMessage().splitlines()[0]}: {_without_rows(error)}"
            record.args = record.exc_info = record.exc_text = None
            return True
        return getattr(record, "status_code", None) != 503


def log_twisted_errors() -> None:
    """Daphne discards Twisted's log. Its lower levels only report clients' mistakes."""
    errors = LogLevelFilterPredicate(LogLevel.error)
    globalLogPublisher.addObserver(FilteringLogObserver(STDLibLogObserver("twisted"), [errors]))


def _errors_in(record: logging.LogRecord) -> Iterator[BaseException]:
    arguments = record.args if isinstance(record.args, tuple) else ()
    found = [*arguments, record.exc_info[1] if record.exc_info else None]
    seen = set()
    while found:
        if isinstance(error := found.pop(), BaseException) and id(error) not in seen:
            seen.add(id(error))
            found += [error.__cause__, error.__context__, *getattr(error, "exceptions", ())]
            yield error


def _without_rows(error: Exception) -> str:
    """PostgreSQL says what went wrong in one line, and then quotes the row or the query."""
    return str(error).strip().partition("\n")[0]
