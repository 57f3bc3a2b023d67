"""What people are told about a table."""

from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.events import Button, Event, name_of
from accounts.models import User
from lounge.lib.phrases import stored
from lounge.rulesets import rulebook
from lounge.tables.models import Game, Table
from lounge.tables.values import terms
from whot import Rules


class AboutTable(Event):
    subject: Table

    def filled(self, text: str, **blanks: object) -> str:
        """Fills in `table`, and `who` where there is one."""
        who = name_of(getattr(self, "who", None))
        return text % {"table": stored(str(self.subject)), "who": who, **blanks}


class CallToTable(AboutTable):
    """For somebody who has a seat but not its page open. Opening the page withdraws it."""

    topic, lasts = "away", timedelta(minutes=30)
    who: User

    def link(self) -> str:
        return self.subject.get_absolute_url()


class SatDown(CallToTable):
    kind = "sat-down"

    def words(self) -> str:
        return self.filled(_("%(who)s has sat down at %(table)s, and is waiting for you."))


class TableFilled(CallToTable):
    kind = "table-filled"

    def words(self) -> str:
        return self.filled(_("Your table has filled: %(who)s took the last seat at %(table)s."))


class NowHost(CallToTable):
    kind = "now-host"

    def words(self) -> str:
        return self.filled(_("%(who)s left %(table)s, so you are now its host."))


class GameStarted(CallToTable):
    kind = "game-started"

    def words(self) -> str:
        return self.filled(_("%(who)s started a game at %(table)s, and you were dealt in."))


class Removed(AboutTable):
    kind, topic = "removed-from-table", "removal"
    who: User | None = None

    def words(self) -> str:
        if self.who is None:
            return self.filled(_("The host removed you from %(table)s."))
        return self.filled(_("%(who)s removed you from %(table)s."))


class LetBackIn(AboutTable):
    kind, topic = "let-back-to-table", "removal"
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s has let you back in at %(table)s."))

    def button(self) -> Button:
        return Button(_("Take a seat"), reverse("tables:sit", args=[self.subject.code]))


class RulesChanged(AboutTable):
    kind, topic = "rules-changed", "rules"
    who: User | None
    rules_name: str
    before: dict[str, Any]
    after: dict[str, Any]
    terms_before: list[Any]
    terms_after: list[Any]

    def words(self) -> str:
        changes = [
            *terms.differences(terms.Terms(*self.terms_after), terms.Terms(*self.terms_before)),
            *rulebook.differences(*map(Rules.from_stored, (self.after, self.before))),
        ]
        heading = _("%(who)s changed the next game at %(table)s. Its rules are %(rules)s.")
        return "\n".join([self.filled(heading, rules=stored(self.rules_name)), *map(str, changes)])


class DealtUnderNewRules(AboutTable):
    kind, topic = "dealt-under-new-rules", "rules"
    who: User | None
    rules_name: str

    def words(self) -> str:
        text = _("%(who)s changed the game at %(table)s. Tap %(rules)s there to read its rules.")
        return self.filled(text, rules=stored(self.rules_name))


class DealtWithout(AboutTable):
    kind, topic = "dealt-without", "unseated"

    def words(self) -> str:
        return self.filled(
            _(
                "The next game at %(table)s was dealt without you, "
                "as you had not asked to play again."
            )
        )


class EndedWhileAway(Event):
    kind = "ended-while-away"
    subject: Game

    def words(self) -> str:
        text = _("Your game at %(table)s ended while you were away. The house played your cards.")
        return text % {"table": stored(str(self.subject.table))}

    def link(self) -> str:
        return reverse("tables:replay", args=[self.subject.key])


class TableClosed(AboutTable):
    kind, topic = "table-closed", "unseated"

    def words(self) -> str:
        return self.filled(_("Staff closed %(table)s, where you had a seat."))


class TableReset(AboutTable):
    kind, topic = "table-reset", "unseated"

    def words(self) -> str:
        return self.filled(_("Staff reset %(table)s, where you had a seat."))


class TableIdle(AboutTable):
    kind, topic = "table-idle", "unseated"

    def words(self) -> str:
        return self.filled(_("Your seat at %(table)s has gone, as no game was started there."))


class OwnerGone(AboutTable):
    kind, topic = "table-owner-gone", "unseated"

    def words(self) -> str:
        return self.filled(_("Your seat at %(table)s has gone, as its owner has left the lounge."))
