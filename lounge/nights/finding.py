"""Finding a night by its code, with a rate limit on wrong guesses."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lounge.lib.errors import TooManyError
from lounge.lib.querysets import compiled_once
from lounge.nights.models import Night
from lounge.tables.codes import read_codes
from lounge.tables.finding.lookup import MISSES_BY_ADDRESS


def by_code(typed: str) -> Night | None:
    return _with_codes.first(read_codes(typed))


@compiled_once
def _with_codes(codes: Sequence[str]) -> QuerySet[Night]:
    return Night.objects.select_related("organiser").filter(code__in=codes).order_by("pk")


def find(typed: str, user_id: int | None, address: str) -> Night | None:
    """The night, or None. Raises TooManyError for an address with too many wrong codes."""
    night = by_code(typed)
    if MISSES_BY_ADDRESS.reached(address) and not (night and _is_theirs(night, user_id)):
        raise TooManyError(_("That is too many wrong codes. Wait a minute and try again."))
    if night is None:
        MISSES_BY_ADDRESS.count(address)
    return night


def _is_theirs(night: Night, user_id: int | None) -> bool:
    if user_id is None:
        return False
    return user_id == night.organiser_id or night.entrants.filter(user=user_id).exists()
