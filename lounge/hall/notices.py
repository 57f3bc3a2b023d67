"""What people are told about challenges, invitations and quick match."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from accounts.models import User
from lounge.hall.activity import WOULD_END
from lounge.hall.models import Request
from lounge.lib.phrases import stored
from lounge.tables.models import Table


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


class ChallengeEnded(Event):
    """Its subject is the rival, so that a person has at most one of these about each."""

    kind, topic = "challenge-ended", "rival"
    subject: User
    who: User
    why: str

    def words(self) -> str:
        return {
            "declined": _("%(rival)s said not now to your challenge."),
            "unanswered": _("%(rival)s did not answer your challenge in time."),
            "missed": _("You missed a challenge from %(rival)s."),
            "apart": _("You and %(rival)s were not both here in time, so no game was dealt."),
            "busy": _("%(rival)s has gone into another game, so your challenge is over."),
            "moved-on": _(
                "Your challenge to %(rival)s was taken back, as you went on to another game."
            ),
        }[self.why] % {"rival": self.who.name}

    def link(self) -> str:
        worth_asking = self.why in ("missed", "apart")
        return reverse("hall:challenge", args=[self.who.pk]) if worth_asking else ""


class Invited(Event):
    """For someone who is not in the lounge, whose page shows invitations itself."""

    kind, lasts = "invited", timedelta(minutes=5)
    subject: Request
    who: User

    def words(self) -> str:
        if (table := self.subject.table) is None:
            return _("%(name)s invites you to their place.") % {"name": self.who.name}
        text = _("%(name)s invites you to a game of %(rules)s.")
        return text % {"name": self.who.name, "rules": stored(table.rules_name)}

    def button(self) -> Button:
        return Button(_("Accept"), reverse("hall:accept", args=[self.subject.pk]))

    def link(self) -> str:
        return self.subject.about


class InvitationDeclined(Event):
    """With no subject, the invitation was to their apartment."""

    kind, lasts = "invitation-declined", timedelta(minutes=30)
    subject: Table | None
    who: User

    def words(self) -> str:
        if self.subject is None:
            return _("%(name)s said no to your invitation to your place.") % {"name": self.who.name}
        text = _("%(name)s said no to your invitation to %(table)s.")
        return text % {"name": self.who.name, "table": self.subject}


class MatchCalledOff(Event):
    kind, topic, lasts = "match-called-off", "queue", timedelta(minutes=5)
    who: User

    def words(self) -> str:
        text = _("%(rival)s left just as you were matched, so you are back in the queue.")
        return text % {"rival": self.who.name}

    def link(self) -> str:
        return reverse("hall:quick")


class MatchOffered(Event):
    kind, topic, lasts = "match-offered", "match", timedelta(minutes=6)
    subject: Request
    playing_the_house: bool

    def words(self) -> str:
        text = _("Someone is here for a match.")
        return f"{text} {WOULD_END}" if self.playing_the_house else text

    def button(self) -> Button:
        return Button(_("Play them"), reverse("hall:take_match"))
