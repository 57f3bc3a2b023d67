"""A link that makes the first staff account, for an operator who has only just installed."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from accounts import links
from accounts.models import Link, User

LASTS = timedelta(days=1)


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def new_path() -> str:
    """Any earlier link stops working."""
    Link.objects.filter(purpose=Link.Purpose.STAFF).delete()
    links.make(None, Link.Purpose.STAFF, LASTS, token := links.new_token())
    return reverse("desk:first_staff", args=[token])


def find(token: str) -> Link | None:
    link = links.find(token)
    return link if link and link.purpose == Link.Purpose.STAFF and is_needed() else None


@transaction.atomic
def use(link: Link, member: User) -> bool:
    """Save the member as a superuser, unless somebody else has just used the link."""
    if was_unused := links.spend(link):
        member.is_staff = member.is_superuser = True
        member.save()
    return was_unused
