"""Following someone, to see when they are online."""

from __future__ import annotations

from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import columns
from accounts.models import User
from lounge.hall import activity, blocks, presence
from lounge.hall.models import Block, Follow
from lounge.hall.presence import Person
from lounge.lib import locks
from lounge.lib.errors import RefusedError

MOST = 100


class Followed(NamedTuple):
    person: Person
    status: str
    """Where they are, in words, or "" if they are offline."""

    @staticmethod
    def of(follow: Follow) -> Followed:
        """A follow from `with_status`."""
        return Followed(Person.of(follow.followed), follow.status)  # type: ignore[attr-defined]


@transaction.atomic
def follow(user: User, other: User) -> None:
    if user == other:
        raise RefusedError(_("You cannot follow yourself"))
    blocks.refuse_if_blocking(user, other)
    locks.lock_one(user)
    followed = Follow.objects.filter(user=user, followed__is_active=True)
    if followed.exclude(followed=other).count() >= MOST:
        raise RefusedError(
            ngettext(
                "You can follow %(count)s player. Unfollow one first",
                "You can follow %(count)s players. Unfollow one first",
                MOST,
            )
            % {"count": MOST}
        )
    Follow.objects.get_or_create(user=user, followed=other)


def unfollow(user_id: int, other_id: int) -> None:
    Follow.objects.filter(user=user_id, followed=other_id).delete()


def with_status() -> QuerySet[Follow]:
    """Oldest first. A person always looks offline to a follower whom they block."""
    status = Case(
        When(
            Exists(Block.objects.filter(user=OuterRef("followed"), blocked=OuterRef("user"))),
            then=Value(""),
        ),
        When(
            Exists(presence.here().filter(user=OuterRef("followed"))), then=Value("in the lounge")
        ),
        When(Exists(activity.playing().filter(user=OuterRef("followed"))), then=Value("playing")),
        default=Value(""),
    )
    follows = Follow.objects.filter(followed__is_active=True).select_related("followed")
    follows = follows.only("user", *columns.shown("followed"))
    return follows.annotate(status=status).order_by("pk")


def in_now() -> QuerySet[Follow]:
    return with_status().exclude(status="")  # type: ignore[misc]
