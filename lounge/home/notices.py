"""What people are told about an apartment."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from accounts.models import User
from lounge.hall.models import Request
from lounge.home.models import Apartment


class Knocked(Event):
    kind = "knock"
    subject: Request
    who: User

    def words(self) -> str:
        return _("%(visitor)s is knocking at your door.") % {"visitor": self.who.name}

    def button(self) -> Button:
        action = reverse("home:answer", args=[self.subject.sender_id])
        return Button(_("Let in"), action, in_place=True)


class DoorClosed(Event):
    kind = "door-closed"
    subject: Apartment
    who: User

    def words(self) -> str:
        text = _("The door at %(owner)s’s place closed, so your seat there has gone.")
        return text % {"owner": self.who.name}


class PackedAway(Event):
    kind = "packed-away"
    subject: Apartment
    who: User

    def words(self) -> str:
        return _("The table at %(owner)s’s place has been packed away.") % {"owner": self.who.name}


class AtTheDoor(Event):
    """The apartment's own page says the same, so opening that page withdraws it."""

    topic = "door"
    subject: Apartment
    who: User


class LetIn(AtTheDoor):
    kind, lasts = "let-in", timedelta(hours=12)

    def words(self) -> str:
        return _("%(owner)s has let you into their place.") % {"owner": self.who.name}

    def link(self) -> str:
        return self.subject.get_absolute_url()


class NotLetIn(AtTheDoor):
    kind = "not-let-in"

    def words(self) -> str:
        return _("%(owner)s could not let you in when you knocked.") % {"owner": self.who.name}


class ShownOut(AtTheDoor):
    kind = "shown-out"

    def words(self) -> str:
        return _("%(owner)s has shown you out of their place.") % {"owner": self.who.name}


class LinkChanged(AtTheDoor):
    kind = "link-changed"

    def words(self) -> str:
        text = _("%(owner)s changed the link to their place. To come in, ask them for the new one.")
        return text % {"owner": self.who.name}


class VisitorCame(AtTheDoor):
    kind, lasts = "visitor-came", timedelta(minutes=30)

    def words(self) -> str:
        return _("%(visitor)s accepted your invitation to your place.") % {"visitor": self.who.name}

    def link(self) -> str:
        return self.subject.get_absolute_url()


class KnockMissed(Event):
    kind = "knock-missed"
    who: User

    def words(self) -> str:
        return _("%(visitor)s knocked at your door, and had no answer.") % {
            "visitor": self.who.name
        }
