"""What people are told about their rated games."""

from django.utils.translation import gettext as _

from accounts import zones
from accounts.events import Event
from lounge.tables.models import Game


class GameVoided(Event):
    """With no reason, it was put back."""

    kind, topic = "rated-game-voided", "rated-game"
    subject: Game
    reason: str

    def words(self) -> str:
        if self.reason:
            text = _(
                "Staff voided your rated game of %(day)s, "
                "so your rating is worked out again without it: %(reason)s"
            )
        else:
            text = _("Staff have put your rated game of %(day)s back.")
        day = zones.for_reader(self.subject.ended_at or self.subject.dealt_at, self.reader, "day")
        return text % {"day": day, "reason": self.reason}
