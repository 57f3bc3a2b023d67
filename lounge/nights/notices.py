"""What people are told about a night. With no `who`, it was done by staff."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import zones
from accounts.events import Button, Event, name_of
from accounts.models import User
from lounge.hall.models import Request
from lounge.nights.models import Night

# Of several notices on one topic, only the latest is kept.
PLAN, COMING, ROUND, REMOVAL = "night-plan", "night-coming", "night-round", "night-removal"


class AboutNight(Event):
    subject: Night

    def link(self) -> str:
        return self.subject.get_absolute_url()

    def filled(self, text: str, **blanks: object) -> str:
        """Fills in `night`, and also `who` and `time` where there is one."""
        night = self.subject
        if night.starts_at:
            blanks["time"] = zones.for_reader(night.starts_at, self.reader, "long")
        return text % {"night": night.name, "who": name_of(getattr(self, "who", None)), **blanks}


class Moved(AboutNight):
    kind, topic = "night-moved", PLAN
    who: User | None

    def words(self) -> str:
        if self.subject.starts_at:
            return self.filled(_("%(who)s moved %(night)s to %(time)s."))
        return self.filled(_("%(who)s moved %(night)s, and has not set a new time for it."))


class Cancelled(AboutNight):
    kind, topic = "night-cancelled", PLAN
    who: User | None

    def words(self) -> str:
        if self.subject.starts_at and not self.subject.round:
            return self.filled(_("%(who)s cancelled %(night)s, which was set for %(time)s."))
        return self.filled(_("%(who)s cancelled %(night)s."))


class BackOn(AboutNight):
    kind, topic = "night-back-on", PLAN
    who: User | None
    at: datetime

    def words(self) -> str:
        text = _("%(who)s put %(night)s back on, for %(time)s.")
        return self.filled(text, time=zones.for_reader(self.at, self.reader, "long"))


class NotHeld(AboutNight):
    kind, topic = "night-not-held", PLAN

    def words(self) -> str:
        if not self.subject.starts_at:
            return self.filled(_("%(night)s was cancelled, as nobody started it."))
        return self.filled(
            _("%(night)s, set for %(time)s, was cancelled, as fewer than two players came.")
        )


class CutShort(AboutNight):
    kind, topic = "night-cut-short", PLAN
    who: User | None

    def words(self) -> str:
        if self.subject.has_final:
            text = _("%(who)s cut %(night)s short: the final comes after round %(round)d.")
        else:
            text = _("%(who)s cut %(night)s short at round %(round)d, with no final.")
        return self.filled(text, round=self.subject.last_round)


class RanOutOfPlayers(AboutNight):
    kind, topic = "night-out-of-players", PLAN

    def words(self) -> str:
        text = _("%(night)s ended after round %(round)d, as fewer than two players were there.")
        return self.filled(text, round=self.subject.round)


class StartingSoon(AboutNight):
    kind, topic, lasts = "night-starting-soon", COMING, timedelta(hours=1)

    def words(self) -> str:
        at = self.subject.starts_at
        if at is None:
            return self.filled(_("%(night)s starts soon. Have its page open to be seated."))
        text = _("%(night)s starts soon, at %(clock)s. Have its page open to be seated.")
        return self.filled(text, clock=zones.for_reader(at, self.reader, "clock"))


class Paused(AboutNight):
    kind, topic = "night-paused", COMING
    who: User | None

    def words(self) -> str:
        if self.subject.paused:
            return self.filled(_("%(who)s paused %(night)s."))
        return self.filled(_("%(who)s ended the pause in %(night)s. Open its page to be seated."))


class StartedEarly(AboutNight):
    kind, topic = "night-started-early", ROUND
    who: User | None

    def words(self) -> str:
        return self.filled(_("%(who)s started %(night)s early."))


class MissedRound(AboutNight):
    kind, topic = "night-round-missed", ROUND
    round: int

    def words(self) -> str:
        if self.round > self.subject.last_round:
            return self.filled(_("The final of %(night)s was dealt while you were away."))
        text = _("Round %(round)d of %(night)s was dealt while you were away.")
        return self.filled(text, round=self.round)


class Renamed(AboutNight):
    kind = "night-renamed"
    who: User | None
    old: str

    def words(self) -> str:
        return self.filled(_("%(who)s renamed the night “%(old)s” to “%(night)s”."), old=self.old)


class ListingChanged(AboutNight):
    kind = "night-listing"
    who: User | None

    def words(self) -> str:
        if self.subject.listed:
            return self.filled(_("%(who)s listed %(night)s in the lounge, for anyone to join."))
        return self.filled(_("%(who)s took %(night)s off the lounge’s list. Its link still works."))


class TermsChanged(AboutNight):
    kind = "night-terms"
    who: User | None
    fields: list[str]

    def words(self) -> str:
        night = self.subject
        minutes = round(night.time_limit.total_seconds() / 60)
        rounds = ngettext("It has %(count)d round.", "It has %(count)d rounds.", night.rounds)
        limit = ngettext(
            "A deal lasts at most %(count)d minute.",
            "A deal lasts at most %(count)d minutes.",
            minutes,
        )
        now = {
            "rounds": rounds % {"count": night.rounds},
            "time_limit": limit % {"count": minutes},
            "rated": _("It is rated.") if night.rated else _("It is unrated."),
            "repeat": {
                "": _("It does not repeat."),
                "daily": _("It repeats every day."),
                "weekly": _("It repeats every week."),
            }[night.repeat],
        }
        return " ".join(
            [self.filled(_("%(who)s changed %(night)s.")), *map(now.__getitem__, self.fields)]
        )


class OrganiserGone(AboutNight):
    kind = "night-organiser-gone"

    def words(self) -> str:
        if self.subject.starts_at or self.subject.round:
            text = _("The organiser of %(night)s has left the lounge. It goes on without them.")
        else:
            text = _("The organiser of %(night)s has left the lounge, so only staff can start it.")
        return self.filled(text)


class Removed(AboutNight):
    kind, topic = "removed-from-night", REMOVAL
    who: User | None

    def words(self) -> str:
        return self.filled(_("%(who)s removed you from %(night)s."))


class LetBackIn(AboutNight):
    kind, topic = "let-back-to-night", REMOVAL
    who: User | None

    def words(self) -> str:
        return self.filled(_("%(who)s let you back into %(night)s."))


class SeatedElsewhere(Event):
    kind, topic = "night-waiting", "night-seat"
    subject: Request

    def words(self) -> str:
        code = self.subject.about
        text = _("It is time for %(night)s, which cannot seat you while you are at another table.")
        return text % {"night": Night.objects.filter(code=code).first() or code}

    def button(self) -> Button:
        return Button(_("Go to the night"), reverse("nights:join", args=[self.subject.about]))
