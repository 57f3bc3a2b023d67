"""Names that nobody has and that are not free: a deleted member's, or one that staff took away."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import names
from accounts.models import HeldName, User

HELD_FOR = timedelta(days=30)


def hold(name: str, *, taken_from: User | None = None) -> None:
    """Nobody may take the name for HELD_FOR, and whoever it was `taken_from` never may."""
    HeldName.objects.bulk_create(
        HeldName(digest=digest, until=timezone.now() + HELD_FOR, taken_from=taken_from)
        for digest in _digests(name, settings.SECRET_KEY)
    )


def release(name: str, user: User) -> None:
    """Staff have given this name to this user."""
    _holds(name, user).delete()


def is_held(name: str, asker: User | None) -> bool:
    return _holds(name, asker).exists()


def delete_lapsed() -> None:
    HeldName.objects.filter(until__lte=timezone.now(), taken_from=None).delete()


def _holds(name: str, asker: User | None) -> QuerySet[HeldName]:
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    digests = [digest for secret in secrets for digest in _digests(name, secret)]
    applies = Q(until__gt=timezone.now())
    if asker:
        applies |= Q(taken_from=asker)
    return HeldName.objects.filter(applies, digest__in=digests)


def _digests(name: str, secret: str | bytes) -> set[str]:
    """One for the name however it is typed, and one for whatever looks like it."""
    return {
        salted_hmac("whot.held-name", form, secret, algorithm="sha256").hexdigest()
        for form in (f"key:{names.key(name)}", f"look:{names.look(name)}")
    }
