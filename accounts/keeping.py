"""Inviting a guest who has something to lose to keep it."""

from typing import Literal

from django.db import transaction

from accounts import notices
from accounts.models import User


@transaction.atomic
def invite(user_id: int, what: Literal["stars", "streak", "club"]) -> None:
    """Call it at a happy moment, for anybody. Only a guest is invited, and only once."""
    uninvited = User.objects.filter(pk=user_id, is_guest=True, invited_to_keep=False)
    if uninvited.update(invited_to_keep=True):
        notices.tell(user_id, notices.KeepIt(what))
