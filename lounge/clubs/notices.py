"""What people are told about a club. With no `who`, it was done by staff."""

from datetime import date, datetime, timedelta

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import zones
from accounts.events import Button, Event, name_of
from accounts.models import User
from lounge.clubs.models import Club, Membership
from lounge.hall.activity import WOULD_END
from lounge.hall.models import Request

# Of several notices on one topic, only the latest is kept.
GAME, PLACE, ROLE, TITLE, NIGHT = "club-game", "club-place", "club-role", "club-title", "club-night"


class AboutClub(Event):
    subject: Club

    def filled(self, text: str, **blanks: object) -> str:
        """Fills in `club`, and also `who` where there is one."""
        who = name_of(getattr(self, "who", None))
        return text % {"club": self.subject.name, "who": who, **blanks}


class ForItsPeople(AboutClub):
    """It holds the club's link, so it is withdrawn from someone who is put out."""

    def link(self) -> str:
        return self.subject.get_absolute_url()


class Calling(ForItsPeople):
    kind, topic, lasts = "club-calling", GAME, timedelta(minutes=20)
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s is calling %(club)s to play."))

    def button(self) -> Button:
        return Button(_("Play"), reverse("clubs:play", args=[self.subject.code]))


class SatDown(Calling):
    kind, lasts = "club-sat-down", timedelta(minutes=3)

    def words(self) -> str:
        return self.filled(_("%(who)s has come to your table at %(club)s."))


class GameOffered(Event):
    kind, lasts = "club-game-offered", timedelta(minutes=6)
    subject: Request
    who: User

    def words(self) -> str:
        text = _("%(who)s is here for a club game.") % {"who": self.who.name}
        return f"{text} {WOULD_END}"

    def button(self) -> Button:
        return Button(_("Play them"), reverse("clubs:take_offer", args=[self.subject.pk]))


class AsksToJoin(ForItsPeople):
    kind = "club-asks-to-join"
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s asks to join %(club)s."))


class LetIn(ForItsPeople):
    kind, topic = "club-let-in", PLACE
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s has welcomed you into %(club)s."))


class TurnedDown(AboutClub):
    kind, topic = "club-turned-down", PLACE

    def words(self) -> str:
        return self.filled(_("The organisers of %(club)s did not let you in."))


class Removed(AboutClub):
    kind, topic = "club-removed", PLACE
    who: User
    barred: bool

    def words(self) -> str:
        if self.barred:
            return self.filled(_("%(who)s removed you from %(club)s, and you cannot join again."))
        return self.filled(_("%(who)s removed you from %(club)s."))


class Unbarred(AboutClub):
    kind, topic = "club-unbarred", PLACE
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s says that you may join %(club)s again, by its link."))


class Closed(AboutClub):
    kind, topic = "club-closed", PLACE

    def words(self) -> str:
        return self.filled(_("Staff have closed your club, %(club)s."))


class Reopened(ForItsPeople):
    kind, topic = "club-reopened", PLACE

    def words(self) -> str:
        return self.filled(_("Staff have opened %(club)s again."))


class GivenRole(ForItsPeople):
    kind, topic = "club-role", ROLE
    who: User
    role: int

    def words(self) -> str:
        if self.role == Membership.Role.OWNER:
            return self.filled(_("%(who)s has handed %(club)s over to you."))
        if self.role == Membership.Role.ORGANISER:
            return self.filled(_("%(who)s has made you an organiser of %(club)s."))
        return self.filled(_("%(who)s has ended your time as an organiser of %(club)s."))


class Inherited(ForItsPeople):
    kind, topic = "club-inherited", ROLE

    def words(self) -> str:
        return self.filled(_("The owner of %(club)s has gone, so the club is now yours."))


class Renamed(ForItsPeople):
    kind = "club-renamed"
    who: User | None

    def words(self) -> str:
        return self.filled(_("%(who)s renamed your club. It is now %(club)s."))


class NewLink(ForItsPeople):
    kind = "club-new-link"
    who: User

    def words(self) -> str:
        return self.filled(_("%(who)s has changed the link of %(club)s. You are still in it."))


class Crowned(ForItsPeople):
    kind, topic = "club-champion", TITLE
    who: User
    month: date
    shared: bool

    def words(self) -> str:
        if self.shared:
            text = _("%(who)s shares the title of champion of %(club)s for %(month)s!")
        else:
            text = _("%(who)s is the champion of %(club)s for %(month)s!")
        return self.filled(text, month=date_format(self.month, "F Y"))

    def link(self) -> str:
        return self.subject.address_of(self.month)


class Uncrowned(ForItsPeople):
    kind, topic = "club-no-champion", TITLE
    month: date

    def words(self) -> str:
        text = _("The table for %(month)s has changed, and %(club)s has no champion for it.")
        return self.filled(text, month=date_format(self.month, "F Y"))


class Struck(ForItsPeople):
    kind = "club-game-struck"
    who: User
    reason: str
    """Empty when the game is put back."""

    def words(self) -> str:
        if self.reason:
            text = _("%(who)s struck a game of yours from the table of %(club)s: %(reason)s")
        else:
            text = _("%(who)s put a game of yours back in the table of %(club)s.")
        return self.filled(text, reason=self.reason)


class NightSet(ForItsPeople):
    kind, topic = "club-night-set", NIGHT
    who: User
    at: datetime
    weekly: bool

    def words(self) -> str:
        if self.weekly:
            text = _("%(who)s has set a weekly night for %(club)s, from %(time)s.")
        else:
            text = _("%(who)s has set a night for %(club)s, on %(time)s.")
        return self.filled(text, time=zones.for_reader(self.at, self.reader, "long"))


class NightsStopped(ForItsPeople):
    kind = "club-nights-stopped"
    who: User
    at: datetime

    def words(self) -> str:
        text = _("%(who)s has stopped the weekly night of %(club)s, from %(time)s.")
        return self.filled(text, time=zones.for_reader(self.at, self.reader, "long"))


class NightSoon(ForItsPeople):
    kind, topic, lasts = "club-night-soon", NIGHT, timedelta(minutes=10)
    at: datetime

    def words(self) -> str:
        text = _("The night at %(club)s starts at %(time)s. Open the club’s page to be seated.")
        return self.filled(text, time=zones.for_reader(self.at, self.reader, "clock"))
