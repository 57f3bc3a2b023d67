"""Asking one particular person for a game, wherever on the site they are.

As in quick match, the sender's page asks for news, which proves that they are still there. Two
people are seated when each has a challenge out to the other and both pages are asking, so nobody is
dealt into a rated game in their absence.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import notices
from accounts.models import Notice, User
from lounge.hall import activity, blocks, preferences, quick_match
from lounge.hall.kinds import ChallengeTable
from lounge.hall.models import Challenge
from lounge.hall.notices import Challenged
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.seating import SeatedElsewhereError

LASTS = Challenged.lasts
LAST_MOMENTS = timedelta(seconds=10)
KEPT = timedelta(days=1)
SENT = RateLimit("challenges", 15, 600, "That is a lot of challenges. Wait a few minutes")


def standing() -> QuerySet[Challenge]:
    fresh = Challenge.objects.filter(closed=False, sent_at__gt=timezone.now() - LASTS)
    return fresh.filter(sender__is_active=True, recipient__is_active=True)


def latest(sender: User, recipient: User) -> Challenge | None:
    """The last one sent, for as long as what became of it is news."""
    recent = Challenge.objects.filter(sent_at__gt=timezone.now() - 2 * LASTS)
    return recent.filter(sender=sender, recipient=recipient).order_by("pk").last()


def is_declined(challenge: Challenge) -> bool:
    """Whether its recipient lately put its notice aside."""
    read = Notice.objects.filter(user=challenge.recipient_id, read_at__gt=timezone.now() - LASTS)
    return read.on(Challenged, challenge).exists()


def table_of(user: User, rival: User) -> Table | None:
    """Where a challenge has seated this person with that rival, if they are still there."""
    sent = Challenge.objects.filter(sender=user, recipient=rival).values("table")
    seat = Seat.objects.live().filter(user=user, table__in=sent).select_related("table").first()
    return seat.table if seat else None


def send(sender: User, recipient: User, *, rated: bool = True) -> None:
    """Challenge someone, or accept theirs. From someone who is blocked, it just goes unseen."""
    if table_of(sender, recipient):
        return
    answering = standing().filter(sender=recipient, recipient=sender).exists()
    _check(sender, recipient, answering=answering)
    with transaction.atomic():
        locks.lock_one(sender)
        mine = standing().filter(sender=sender, recipient=recipient).first()
        if mine is None or is_declined(mine):
            if not (answering or SENT.allows(sender.pk)):
                raise RefusedError(SENT.refusal)
            # A person has one out at a time, since they can wait on only one page.
            close(standing().filter(sender=sender))
            rated = rated and not (sender.is_guest or recipient.is_guest)
            mine = Challenge.objects.create(sender=sender, recipient=recipient, rated=rated)
        for theirs in standing().filter(sender=recipient, recipient=sender):
            notices.withdraw(sender.pk, Challenged, theirs)
        _tell(mine, answering=answering)


def ask(mine: Challenge) -> Table | None:
    """Note that the sender is still there, and seat the two if the other is too."""
    now, people = timezone.now(), [mine.recipient, mine.sender]
    Challenge.objects.filter(pk=mine.pk).update(seen_at=now)
    if mine.seen_at < now - quick_match.STILL_THERE:
        return None
    # Heard from between this page's last two asks, so the two were there together.
    heard = standing().filter(seen_at__gte=mine.seen_at)
    theirs = heard.filter(sender=mine.recipient, recipient=mine.sender).first()
    preset = RulePreset.objects.offered().first() if theirs else None
    if not (theirs and preset) or activity.engaged().filter(user__in=people).exists():
        return None
    for person in people:
        activity.leave_the_house(person)
    # One of them may cancel, or take a seat elsewhere, at this very moment.
    with suppress(RefusedError), transaction.atomic():
        both = Challenge.objects.filter(pk__in=[mine.pk, theirs.pk])
        if len(locks.lock(both.filter(closed=False))) == len(people):
            rated = mine.rated and theirs.rated
            table = quick_match.seat(ChallengeTable, people, preset, rated=rated)
            close(both)
            both.update(table=table)
    return table_of(mine.sender, mine.recipient)


def close(challenges: QuerySet[Challenge]) -> None:
    for challenge in challenges.all():
        Challenge.objects.filter(pk=challenge.pk).update(closed=True)
        notices.withdraw(challenge.recipient_id, Challenged, challenge)


def withdraw_unanswered() -> None:
    """Take the notices of those that are running out off any page that shows them."""
    for challenge in standing().filter(sent_at__lt=timezone.now() - LASTS + LAST_MOMENTS):
        notices.withdraw(challenge.recipient_id, Challenged, challenge)


def keep_apart(user_id: int, blocked_id: int) -> None:
    """The blocked person's challenge is left to run out, so that they learn nothing."""
    close(standing().filter(sender=user_id, recipient=blocked_id))
    for theirs in standing().filter(sender=blocked_id, recipient=user_id):
        notices.withdraw(user_id, Challenged, theirs)


def allow(user: User, *, allowed: bool) -> None:
    preferences.change(user, takes_challenges=allowed)
    if not allowed:
        close(standing().filter(recipient=user))


def _check(sender: User, recipient: User, *, answering: bool) -> None:
    if sender == recipient:
        raise RefusedError("You cannot challenge yourself")
    if blocks.has_blocked(sender.pk, recipient.pk):
        raise RefusedError(f"You have blocked {recipient.name}. Unblock them first")
    if not RulePreset.objects.offered().exists():
        raise RefusedError(quick_match.NO_RULES)
    if not (answering or preferences.of(recipient).takes_challenges):
        raise RefusedError(f"{recipient.name} is not taking challenges")
    if not answering and (last := latest(sender, recipient)) and is_declined(last):
        raise RefusedError(f"{recipient.name} said not now. Give them a few minutes")
    if activity.engaged().filter(user=recipient, ready=False).exists():
        raise RefusedError(f"{recipient.name} is in a game with other people. Try when it ends")
    if seat := activity.engaged().filter(user=sender).select_related("table").first():
        raise SeatedElsewhereError(seat)


def _tell(challenge: Challenge, *, answering: bool) -> None:
    sender, recipient = challenge.sender, challenge.recipient
    told = Notice.objects.unread().on(Challenged, challenge)
    if blocks.has_blocked(recipient.pk, sender.pk) or told.exists():
        return
    playing_the_house = activity.is_playing_the_house(recipient)
    notices.tell(recipient, Challenged(challenge, sender, answering, playing_the_house))
