from __future__ import annotations

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from lounge.hall.models import Block, Invitation


@receiver(guest_merged)
def keep_blocks_and_invitations(guest: User, member: User, **_: Any) -> None:
    """Signing in sheds neither the blocks that a guest made nor those that they earned."""
    for block in Block.objects.filter(Q(user=guest) | Q(blocked=guest)):
        user, blocked = (
            member.pk if one == guest.pk else one for one in (block.user_id, block.blocked_id)
        )
        if user != blocked:
            Block.objects.get_or_create(user_id=user, blocked_id=blocked)
    Invitation.objects.filter(sender=guest).exclude(recipient=member).update(sender=member)
    Invitation.objects.filter(recipient=guest).exclude(sender=member).update(recipient=member)
