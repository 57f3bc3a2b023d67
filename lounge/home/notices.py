"""What people are told about an apartment."""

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
