"""Committing to a shuffle before players cut it. docs/developers/records.md has the proof."""

import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

from whot.shuffle import commitment

_HEX = re.compile(r"[0-9a-f]{1,64}")


class Cut(NamedTuple):
    """A browser's cut, and the hash that it had been shown when it chose."""

    value: str = ""
    hash: str = ""

    @staticmethod
    def read(form: Mapping[str, object]) -> "Cut":
        value = str(form.get("cut", ""))
        return Cut(value if _HEX.fullmatch(value) else "", str(form.get("hash", "")))

    def against(self, secret: str) -> str:
        """The cut, if it was made against this secret."""
        return self.value if self.hash == commitment(secret) else ""


NO_CUT = Cut()


class PendingShuffle(NamedTuple):
    """The secret for a table that does not exist yet. It is derived from a ticket in the form."""

    ticket: str

    @staticmethod
    def new() -> "PendingShuffle":
        return PendingShuffle(secrets.token_hex(16))

    @property
    def secret(self) -> str:
        return self._secret_under(settings.SECRET_KEY)

    @property
    def hash(self) -> str:
        return commitment(self.secret)

    def secret_behind(self, shown: str) -> str:
        """The secret with this hash, or "". Old keys are tried too, in case the key was rotated."""
        candidates = map(self._secret_under, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS])
        return next((secret for secret in candidates if commitment(secret) == shown), "")

    def _secret_under(self, key: str | bytes) -> str:
        return salted_hmac("whot.promise", self.ticket, key, algorithm="sha256").hexdigest()
