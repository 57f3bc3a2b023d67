"""What the lounge page says of clubs."""

from collections import defaultdict
from functools import cached_property

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from lounge.clubs import finding
from lounge.clubs.models import Club, ClubNight
from lounge.hall.lounge_cards import LoungeCard, Place, Rank, Suggestion, Tile
from lounge.nights import lounge_card as nights
from lounge.nights.models import Night
from lounge.realtime.models import Presence


class ClubsCard(LoungeCard):
    @cached_property
    def clubs(self) -> list[Club]:
        return finding.clubs_of(self.user.pk) if self.user else []

    def suggestion(self) -> Suggestion | None:
        if not self.clubs:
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
        present = Presence.objects.at(*(club.topic for club in self.clubs)).exclude(user=self.user)
        here: dict[str, list[User]] = defaultdict(list)
        for one in present.select_related("user").order_by("user"):
            if one.user not in here[one.topic]:
                here[one.topic].append(one.user)
        return [Place(club.name, club.get_absolute_url(), here[club.topic]) for club in self.clubs]

    def tile(self) -> Tile:
        return Tile(25, _("Clubs"), _("A champion every month"), reverse("clubs:clubs"))

    def address_for(self, typed: str) -> str | None:
        club = finding.by_code(typed)
        return club.get_absolute_url() if club else None
