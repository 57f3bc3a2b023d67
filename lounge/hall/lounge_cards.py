"""What each part of the site puts on the lounge page. Each is a subclass of LoungeCard."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.facts import Fact, Facts
from accounts.models import User
from lounge.hall.models import Request
from lounge.lib.phrases import stored
from lounge.tables.finding.seats import HAS_LIVE_SEAT, live_seat_of

CARDS: list[type[LoungeCard]] = []
# Read together for the lounge page, so that a card with nothing to say costs no query.
FACTS = Facts()
IS_ASKED = Fact(FACTS, lambda user: Request.objects.filter(recipient=user, outcome=""))


class Rank(IntEnum):
    """What matters most comes first."""

    IN_PROGRESS = 1
    """A game, or a night, that goes on without them."""
    FRIENDS_DEAL = 2
    TONIGHT = 3
    LESSON = 4
    DAILY = 5
    """For someone with a streak to keep."""
    LADDER = 6


class Suggestion(NamedTuple):
    """Something to do next. The lounge shows the one of best rank."""

    rank: Rank
    title: str
    detail: str
    button: str
    address: str
    post: bool = False
    """Whether the button sends a POST to `address`. If not, it is a link."""
    avatar: str = ""
    dismiss: str = ""
    """If given, a "No thanks" button sends a POST here."""


class Tile(NamedTuple):
    """A link to another part of the site."""

    order: int
    title: str
    detail: str
    address: str


class Place(NamedTuple):
    """Somewhere that this person belongs, and who else is there now."""

    name: str
    address: str
    here: list[User]


class LoungeCard:
    """A subclass is registered when it is imported. Every visit asks it, so keep it cheap."""

    def __init_subclass__(cls) -> None:
        CARDS.append(cls)

    def __init__(self, user: User | None) -> None:
        self.user = user

    def suggestion(self) -> Suggestion | None:
        return None

    def places(self) -> list[Place]:
        return []

    def tile(self) -> Tile | None:
        return None

    def address_for(self, typed: str) -> str | None:
        """Where the code box leads, if no table has the code that was typed."""
        return None


def for_page(user: User | None) -> tuple[Suggestion | None, list[Place], list[Tile]]:
    """The best suggestion, and every place and tile."""
    cards = [card(user) for card in CARDS]
    suggestions = [found for card in cards if (found := card.suggestion())]
    places = [place for card in cards for place in card.places()]
    tiles = [tile for card in cards if (tile := card.tile())]
    return min(suggestions, key=lambda one: one.rank, default=None), places, sorted(tiles)


def address_for(typed: str, user: User | None) -> str | None:
    return next((found for card in CARDS if (found := card(user).address_for(typed))), None)


class OwnTableCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        user = self.user
        if not (user and HAS_LIVE_SEAT.holds_for(user) and (seat := live_seat_of(user))):
            return None
        table = seat.table
        if table.game and not seat.ready:
            title, rules, button = _("Your game is not over"), table.game.rules_name, _("Resume")
        else:
            title, rules, button = _("Your table is waiting"), table.rules_name, _("Go there")
        detail = ngettext(
            "%(name)s · %(size)d player", "%(name)s · %(size)d players", table.size
        ) % {"name": stored(table.name or rules), "size": table.size}
        return Suggestion(Rank.IN_PROGRESS, title, detail, button, table.get_absolute_url())


class RatingsCard(LoungeCard):
    def tile(self) -> Tile:
        return Tile(40, _("Ratings"), _("How good are you?"), reverse("ratings:list"))
