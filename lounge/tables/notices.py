"""What people are told about a table."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.events import Button, Event
from accounts.models import User
from lounge.rulesets import rulebook
from lounge.tables.models import Table
from whot import Rules


class Removed(Event):
    kind, topic = "removed-from-table", "removal"
    subject: Table

    def words(self) -> str:
        return _("The host removed you from the table.")


class LetBackIn(Event):
    kind, topic = "let-back-to-table", "removal"
    subject: Table
    who: User

    def words(self) -> str:
        return _("%(host)s has let you back in.") % {"host": self.who.name}

    def button(self) -> Button:
        return Button(_("Take a seat"), reverse("tables:sit", args=[self.subject.code]))


class RulesChanged(Event):
    kind, topic = "rules-changed", "rules"
    rules_name: str
    before: dict[str, Any]
    after: dict[str, Any]

    def words(self) -> str:
        changes = rulebook.differences(*map(Rules.from_stored, (self.after, self.before)))
        heading = _("The rules at your table are now %(rules)s.") % {"rules": self.rules_name}
        return "\n".join([heading, *map(str, changes)])


class DealtUnderNewRules(Event):
    kind, topic = "dealt-under-new-rules", "rules"
    rules_name: str

    def words(self) -> str:
        text = _("The rules changed to %(rules)s. Tap that name to read them.")
        return text % {"rules": self.rules_name}


class DealtWithout(Event):
    kind, topic = "dealt-without", "unseated"

    def words(self) -> str:
        return _(
            "The next game at your table was dealt without you, as you had not asked to play again."
        )


class TableClosed(Event):
    kind = "table-closed"

    def words(self) -> str:
        return _("Staff closed the table that you were at.")


class TableReset(Event):
    kind = "table-reset"

    def words(self) -> str:
        return _("Staff reset the table that you were at.")
