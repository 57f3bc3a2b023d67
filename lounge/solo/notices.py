"""What people are told about the deals that they send each other."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from accounts.models import User
from lounge.hall.models import Request
from lounge.solo import scorelines
from lounge.solo.dealing import SEAT
from lounge.solo.models import Attempt


class DealSent(Event):
    kind = "deal-sent"
    subject: Request
    who: User

    @property
    def lasts(self) -> timedelta:  # type: ignore[override]
        return self.subject.expires_at - timezone.now()

    def words(self) -> str:
        return _("%(name)s has sent you a deal to beat.") % {"name": self.who.name}

    def button(self) -> Button:
        return Button(_("Play it"), reverse("solo:play_deal", args=[self.subject.about]))

    def link(self) -> str:
        return reverse("solo:deal", args=[self.subject.about])


class DealPlayed(Event):
    kind = "deal-played"
    subject: Attempt
    who: User

    def words(self) -> str:
        played = _("%(name)s has played your deal.") % {"name": self.who.name}
        return f"{played} {scorelines.theirs(self.subject.game.dealt_in[SEAT])}"

    def button(self) -> Button:
        # For someone who has had their try, this leads to the ranking.
        return Button(_("See"), reverse("solo:play_deal", args=[self.subject.deal.code]))

    def link(self) -> str:
        return self.subject.deal.get_absolute_url()
