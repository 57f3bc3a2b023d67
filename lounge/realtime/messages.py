"""What is sent on the bus. Fields hold only what msgpack can carry."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

_KINDS: dict[str, type[Message]] = {}


@dataclass(frozen=True)
class Message:
    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = cls

    @staticmethod
    def read(kind: str, fields: dict[str, Any]) -> Message:
        return _KINDS[kind](**fields)


@dataclass(frozen=True)
class Changed(Message):
    """Whatever the topic names has changed: look again."""


@dataclass(frozen=True)
class Show(Message):
    """Send this to every socket on the topic, except those of the users in `but`."""

    html: str | dict[str, str]
    """If it has words in it, then by language, as `in_each` gives it."""
    but: list[int] = field(default_factory=list)
    for_browser: dict[str, dict[str, str]] = field(default_factory=dict)
    """On a user's topic, what to send in its place to the browser with this id."""

    def for_reader(self, language: str, browser: str = "") -> str:
        html = self.for_browser.get(browser, self.html)
        return html if isinstance(html, str) else html[language]


@dataclass(frozen=True)
class GoTo(Message):
    """Take this user's pages on the topic to another address."""

    user_id: int
    address: str


@dataclass(frozen=True)
class Disconnect(Message):
    """Close every socket on the topic. Browsers that may come back do so at once."""

    session: str = ""
    """On a user's topic, the digest of a session's key: close only that device's sockets."""


@dataclass(frozen=True)
class SocketOpened(Message):
    name: str


@dataclass(frozen=True)
class SocketClosed(Message):
    name: str
