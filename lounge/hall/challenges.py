"""Asking one particular person for a game, wherever on the site they are.

Accepting a challenge sends one back. Two people are seated when each has an open challenge to the
other and both waiting pages are polling, so nobody is dealt into a rated game in their absence.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.models import User
from lounge.hall import activity, asking, preferences, quick_match
from lounge.hall.kinds import ChallengeTable
from lounge.hall.models import Outcome, Request, RequestQuerySet
from lounge.hall.notices import Challenged, ChallengeEnded
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.seating import SeatedElsewhereError


class Challenge(asking.RequestKind):
    key, lasts = "challenge", timedelta(minutes=5)
    limit = RateLimit(
        "challenges", 15, 600, gettext_lazy("That is a lot of challenges. Wait a few minutes")
    )

    @classmethod
    def overtaken(cls) -> RequestQuerySet:
        """A game with the house overtakes nothing, since accepting ends it."""
        seated = activity.engaged().values("user")
        return cls.all().filter(Q(sender__in=seated) | Q(recipient__in=seated.filter(ready=False)))

    def check(self) -> None:
        sender, recipient = self.request.asker, self.request.recipient
        named = {"name": recipient.name}
        if sender == recipient:
            raise RefusedError(_("You cannot challenge yourself"))
        if not RulePreset.objects.offered().exists():
            raise RefusedError(quick_match.NO_RULES)
        if not self._is_reply():
            if not preferences.of(recipient).takes_challenges:
                raise RefusedError(_("%(name)s is not taking challenges") % named)
            if (last := latest(sender, recipient)) and was_just_declined(last):
                raise RefusedError(_("%(name)s said not now. Give them a few minutes") % named)
        if activity.engaged().filter(user=recipient, ready=False).exists():
            text = _("%(name)s is in a game with other people. Try when it ends")
            raise RefusedError(text % named)
        if seat := activity.engaged().filter(user=sender).select_related("table").first():
            raise SeatedElsewhereError(seat)

    def limit_key(self) -> object:
        return None if self._is_reply() else self.request.sender_id

    def notice(self) -> Challenged:
        playing_the_house = activity.is_playing_the_house(self.request.recipient)
        return Challenged(self.request, self.request.asker, self._is_reply(), playing_the_house)

    def tell_sender(self, outcome: Outcome) -> ChallengeEnded | None:
        sender, rival = self.request.asker, self.request.recipient
        if outcome == Outcome.DECLINED:
            return ChallengeEnded(rival, rival, "declined")
        if outcome == Outcome.EXPIRED:
            return ChallengeEnded(rival, rival, "apart" if self._was_mutual() else "unanswered")
        if outcome == Outcome.WITHDRAWN and self.overtaken().contains(self.request):
            is_seated = activity.engaged().filter(user=sender).exists()
            return ChallengeEnded(rival, rival, "moved-on" if is_seated else "busy")
        return None

    def tell_recipient(self, outcome: Outcome) -> ChallengeEnded | None:
        if outcome == Outcome.EXPIRED and not self._was_mutual():
            return ChallengeEnded(self.request.asker, self.request.asker, "missed")
        return None

    def _was_mutual(self) -> bool:
        mine = self.request
        theirs = self.all().between(mine.recipient, mine.asker).filter(declined_at=None)
        overlapping = theirs.filter(sent_at__lt=mine.expires_at, expires_at__gt=mine.sent_at)
        return overlapping.filter(outcome__in=["", Outcome.EXPIRED]).exists()

    def _is_reply(self) -> bool:
        return open_one(self.request.recipient, self.request.asker) is not None


def open_one(sender: User, recipient: User) -> Request | None:
    return Challenge.all().open().between(sender, recipient).first()


def latest(sender: User, recipient: User) -> Request | None:
    """The last one sent, if it is recent enough for the page to say what became of it."""
    recent = Challenge.all().filter(sent_at__gt=timezone.now() - 2 * Challenge.lasts)
    return recent.between(sender, recipient).order_by("pk").last()


def was_just_declined(challenge: Request) -> bool:
    return bool(challenge.declined_at and challenge.declined_at > timezone.now() - Challenge.lasts)


def table_of(user: User, rival: User) -> Table | None:
    """Where a challenge has seated this person with that rival, if they are still there."""
    sent = Challenge.all().between(user, rival).values("table")
    seat = Seat.objects.live().filter(user=user, table__in=sent).select_related("table").first()
    return seat.table if seat else None


@transaction.atomic
def send(sender: User, recipient: User, *, rated: bool = True) -> None:
    """Challenge someone, or accept their challenge."""
    locks.lock_one(sender)
    if table_of(sender, recipient):
        return
    # A person has one out at a time, since they can wait on only one page.
    out = Challenge.all().open().filter(sender=sender)
    for other in out.unanswered().exclude(recipient=recipient):
        take_back(sender, other.recipient)
        notices.tell(sender, ChallengeEnded(other.recipient, other.recipient, "moved-on"))
    asking.withdraw(out.exclude(declined_at=None))
    notices.withdraw(sender.pk, ChallengeEnded, recipient)
    notices.withdraw(recipient.pk, ChallengeEnded, sender)
    rated = rated and not (sender.is_guest or recipient.is_guest)
    asking.send(Challenge, sender, recipient, details={"rated": rated})
    if theirs := open_one(recipient, sender):
        notices.withdraw(sender.pk, Challenged, theirs)


def take_back(sender: User, rival: User) -> None:
    """If the rival had accepted and is waiting, they are told that the answer is no."""
    if mine := open_one(sender, rival):
        asking.withdraw([mine])
        asking.decline(Challenge.all().open().between(rival, sender))


def poll(mine: Request) -> Table | None:
    """Note that the sender is still waiting, and seat the two if the other is too."""
    now, people = timezone.now(), [mine.recipient, mine.asker]
    Request.objects.filter(pk=mine.pk).update(seen_at=now)
    theirs = open_one(mine.recipient, mine.asker)
    # Their page must have polled between this page's last two polls.
    if theirs is None or not now - quick_match.STILL_THERE <= mine.seen_at <= theirs.seen_at:
        return None
    preset = RulePreset.objects.offered().first()
    if preset is None or activity.engaged().filter(user__in=people).exists():
        return None
    for person in people:
        activity.leave_the_house(person)
    # One of them may cancel, or take a seat elsewhere, at this very moment.
    with suppress(RefusedError), transaction.atomic():
        both = locks.lock(Request.objects.filter(pk__in=[mine.pk, theirs.pk], outcome=""))
        if len(both) == len(people):
            rated = all(one.details["rated"] for one in both)
            asking.accept(both, table=quick_match.seat(ChallengeTable, people, preset, rated=rated))
    return table_of(mine.asker, mine.recipient)


def allow(user: User, *, allowed: bool) -> None:
    preferences.change(user, takes_challenges=allowed)
    if not allowed:
        waiting = list(Challenge.all().open().filter(recipient=user))
        asking.decline(waiting)
        asking.withdraw(waiting)
