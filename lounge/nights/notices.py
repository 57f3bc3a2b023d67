"""What people are told about a night."""

from datetime import datetime

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from lounge.hall.models import Request
from lounge.nights.models import Night


class Cancelled(Event):
    kind = "night-cancelled"
    due_at: datetime
    """In the night's own zone, where its day may not be the lounge's."""

    def words(self) -> str:
        day = format_date(self.due_at, "l j F")
        return _("The Whot night that you had joined for %(day)s is off.") % {"day": day}


class Removed(Event):
    kind, topic = "removed-from-night", "night-removal"
    subject: Night

    def words(self) -> str:
        return _("You were removed from a Whot night.")


class SeatedElsewhere(Event):
    kind, topic = "night-waiting", "night-seat"
    subject: Request

    def words(self) -> str:
        return _(
            "It is time for your Whot night, which cannot seat you while you are at another table."
        )

    def button(self) -> Button:
        return Button(_("Go to the night"), reverse("nights:join", args=[self.subject.about]))
