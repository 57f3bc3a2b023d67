"""What the lounge page says of clubs."""

from collections import defaultdict
from functools import cached_property

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import columns
from accounts.facts import Fact
from accounts.models import User
from lounge.clubs import finding
from lounge.clubs.models import Club, ClubNight, Membership
from lounge.hall.lounge_cards import FACTS, LoungeCard, Place, Rank, Suggestion, Tile
from lounge.lib.querysets import compiled_once
from lounge.nights import lounge_card as nights
from lounge.nights.models import Night
from lounge.realtime.models import Presence

_HAS_A_CLUB = Fact(FACTS, lambda user: Membership.objects.filter(user=user))
_HAS_A_CLUB_NIGHT = Fact(
    FACTS, lambda user: ClubNight.objects.filter(club__people__user=user, night__ended_at=None)
)


@compiled_once
def _present(topics: list[str]) -> QuerySet[Presence]:
    present = Presence.objects.anywhere().filter(topic__in=topics).order_by("user")
    return present.select_related("user").only("topic", *columns.shown("user"))


class ClubsCard(LoungeCard):
    @cached_property
    def clubs(self) -> list[Club]:
        is_in_one = self.user and _HAS_A_CLUB.holds_for(self.user)
        return finding.clubs_of(self.user.pk) if self.user and is_in_one else []

    def suggestion(self) -> Suggestion | None:
        if not (self.user and _HAS_A_CLUB_NIGHT.holds_for(self.user)):
            return None
        to_come = Night.objects.unfinished().filter(round__lt=F("rounds"), cut_to=None)
        links = ClubNight.objects.filter(club__in=self.clubs, night__in=to_come)
        link = links.select_related("club", "night").order_by("night__starts_at").first()
        if link is None or not nights.is_soon(link.night):
            return None
        detail = _("The club’s night · %(when)s") % {"when": nights.when(link.night)}
        address = link.club.get_absolute_url()
        return Suggestion(Rank.TONIGHT, link.club.name, detail, _("Go to it"), address)

    def places(self) -> list[Place]:
        if not self.clubs:
            return []
        here: dict[str, list[User]] = defaultdict(list)
        for one in _present([club.topic for club in self.clubs]):
            if one.user != self.user and one.user not in here[one.topic]:
                here[one.topic].append(one.user)
        return [Place(club.name, club.get_absolute_url(), here[club.topic]) for club in self.clubs]

    def tile(self) -> Tile:
        return Tile(25, _("Clubs"), _("A champion every month"), reverse("clubs:clubs"))

    def address_for(self, typed: str) -> str | None:
        club = finding.by_code(typed)
        return club.get_absolute_url() if club else None
