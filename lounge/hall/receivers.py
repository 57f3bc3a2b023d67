from typing import Any

from django.db.models import OuterRef, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import QueryDict

from accounts.models import Notice, User
from accounts.signals import commitments_wanted, guest_merged, notice_read
from lounge.hall import asking, blocks, follows, preferences, quick_match
from lounge.hall.challenges import Challenge
from lounge.hall.models import Block, Follow, Preferences, Request, Seeker
from lounge.tables.models import Table
from lounge.tables.signals import muters_wanted, seat_left, seat_wanted, table_opened


@receiver(seat_wanted)
def refuse_the_blocked(table: Table, user: User, **_: Any) -> None:
    blocks.check_newcomer(table, user)


@receiver(muters_wanted)
def mute_the_blocked(user_id: int, **_: Any) -> list[int]:
    return blocks.blockers_of(user_id)


@receiver(table_opened)
def remember_choices(user: User, fields: QueryDict, **_: Any) -> None:
    preferences.remember_table(user, fields)


@receiver(table_opened)
def withdraw_requests_of_the_seated(user: User, **_: Any) -> None:
    if Seeker.objects.filter(user=user).exists():
        quick_match.withdraw_idle_offers()
    asking.withdraw(Challenge.overtaken().unanswered().filter(sender=user))


@receiver(seat_left)
def regroup_match(table: Table, user: User, **_: Any) -> None:
    if quick_match.is_just_matched(table):
        quick_match.leave_match(table, user)


@receiver(notice_read)
def decline_on_later(notice: Notice, **_: Any) -> None:
    request = getattr(notice.event, "subject", None)
    is_asked = isinstance(request, Request) and request.recipient_id == notice.user_id
    if request and is_asked and asking.kind_of(request).later_declines:
        asking.decline([request])


@receiver(post_save, sender=Block)
def apply_block(instance: Block, raw: bool, **_: Any) -> None:
    if not raw:
        follows.unfollow(instance.user_id, instance.blocked_id)
        asking.apply_block(instance.user_id, instance.blocked_id)


@receiver(commitments_wanted)
def keep_the_asked(user: OuterRef, **_: Any) -> list[QuerySet[Any]]:
    return [Request.objects.open().filter(recipient=user)]


@receiver(guest_merged)
def merge_guest(guest: User, member: User, **_: Any) -> None:
    """The member takes on blocks in both directions, so signing in escapes none."""

    def merged(pairs: Any) -> list[tuple[int, int]]:
        moved = (tuple(member.pk if one == guest.pk else one for one in pair) for pair in pairs)
        return [(one, other) for one, other in moved if one != other]

    followed = Follow.objects.filter(Q(user=guest) | Q(followed=guest))
    for user, other in merged(followed.values_list("user", "followed")):
        if not blocks.has_blocked(user, other):
            Follow.objects.get_or_create(user_id=user, followed_id=other)
    asking.merge(guest, member)
    blocked = Block.objects.filter(Q(user=guest) | Q(blocked=guest))
    for user, other in merged(blocked.values_list("user", "blocked")):
        blocks.add(user, other)
    for block in Block.objects.filter(Q(user=member) | Q(blocked=member)):
        asking.apply_block(block.user_id, block.blocked_id)
    for own in (Preferences, Seeker):
        if not own.objects.filter(user=member).exists():
            own.objects.filter(user=guest).update(user=member)
