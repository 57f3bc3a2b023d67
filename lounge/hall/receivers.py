from __future__ import annotations

from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import QueryDict

from accounts.models import User
from accounts.signals import guest_merged
from lounge.hall import blocks, challenges, follows, preferences, quick_match
from lounge.hall.models import Block, Challenge, Follow, Invitation, Preferences, Seeker
from lounge.tables.models import Table
from lounge.tables.signals import muters_wanted, seat_wanted, table_opened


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
def stop_asking_for_someone_who_has_sat_down(user: User, **_: Any) -> None:
    if Seeker.objects.filter(user=user).exists():
        quick_match.withdraw_idle_offers()
    challenges.close(challenges.standing().filter(sender=user))


@receiver(post_save, sender=Block)
def part_company(instance: Block, raw: bool, **_: Any) -> None:
    if not raw:
        follows.unfollow(instance.user_id, instance.blocked_id)
        challenges.keep_apart(instance.user_id, instance.blocked_id)


@receiver(guest_merged)
def keep_company(guest: User, member: User, **_: Any) -> None:
    """Signing in sheds neither the blocks that a guest made nor those that they earned."""

    def merged(pairs: Any) -> list[tuple[int, int]]:
        moved = (tuple(member.pk if one == guest.pk else one for one in pair) for pair in pairs)
        return [(one, other) for one, other in moved if one != other]

    followed = Follow.objects.filter(Q(user=guest) | Q(followed=guest))
    for user, other in merged(followed.values_list("user", "followed")):
        if not blocks.has_blocked(user, other):
            Follow.objects.get_or_create(user_id=user, followed_id=other)
    for model in (Invitation, Challenge):
        model.objects.filter(sender=guest).exclude(recipient=member).update(sender=member)
        model.objects.filter(recipient=guest).exclude(sender=member).update(recipient=member)
    blocked = Block.objects.filter(Q(user=guest) | Q(blocked=guest))
    for user, other in merged(blocked.values_list("user", "blocked")):
        blocks.add(user, other)
    for block in Block.objects.filter(Q(user=member) | Q(blocked=member)):
        challenges.keep_apart(block.user_id, block.blocked_id)
    for own in (Preferences, Seeker):
        if not own.objects.filter(user=member).exists():
            own.objects.filter(user=guest).update(user=member)
