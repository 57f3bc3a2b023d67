"""What people are told about their rated games."""

from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from accounts.events import Event
from lounge.tables.models import Game


class GameVoided(Event):
    """With no reason, it was put back."""

    kind, topic = "rated-game-voided", "rated-game"
    subject: Game
    day: date
    reason: str

    def words(self) -> str:
        if self.reason:
            text = _(
                "Staff voided your rated game of %(day)s, "
                "so it no longer counts for your rating: %(reason)s"
            )
        else:
            text = _("Staff have put your rated game of %(day)s back.")
        return text % {"day": format_date(self.day, "j F"), "reason": self.reason}
