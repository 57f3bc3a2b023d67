"""What people are told about their wins."""

from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.translation import ngettext

from accounts.events import Event
from lounge.champions.models import Win


class WinsVoided(Event):
    """With no reason, they were put back. Only a notice of one win has a subject."""

    kind, topic = "wins-voided", "win"
    subject: Win | None
    count: int
    day: date
    reason: str

    def words(self) -> str:
        if self.reason:
            text = ngettext(
                "Staff took your win of %(day)s off the champions board, "
                "with any coins for it: %(reason)s",
                "Staff took %(count)d of your wins of %(day)s off the champions board, "
                "with any coins for them: %(reason)s",
                self.count,
            )
        else:
            text = ngettext(
                "Staff have put your win of %(day)s back.",
                "Staff have put %(count)d of your wins of %(day)s back.",
                self.count,
            )
        return text % {
            "count": self.count,
            "day": format_date(self.day, "j F"),
            "reason": self.reason,
        }
