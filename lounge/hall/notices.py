"""What people are told about challenges and quick match."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from accounts.models import User
from lounge.hall.activity import WOULD_END
from lounge.hall.models import Request


class Challenged(Event):
    kind, lasts = "challenge", timedelta(minutes=5)
    subject: Request
    who: User
    answering: bool
    playing_the_house: bool

    def words(self) -> str:
        rated = self.subject.details["rated"]
        if self.answering and rated:
            text = _("%(rival)s is ready for a rated game.")
        elif self.answering:
            text = _("%(rival)s is ready for an unrated game.")
        elif rated:
            text = _("%(rival)s challenges you to a rated game.")
        else:
            text = _("%(rival)s challenges you to an unrated game.")
        text %= {"rival": self.who.name}
        return f"{text} {WOULD_END}" if self.playing_the_house else text

    def button(self) -> Button:
        action = reverse("hall:accept_challenge", args=[self.subject.pk])
        return Button(_("Play") if self.answering else _("Accept"), action)


class MatchOffered(Event):
    kind, topic, lasts = "match-offered", "match", timedelta(minutes=6)
    subject: Request
    playing_the_house: bool

    def words(self) -> str:
        text = _("Someone is here for a match.")
        return f"{text} {WOULD_END}" if self.playing_the_house else text

    def button(self) -> Button:
        return Button(_("Play them"), reverse("hall:take_match"))
