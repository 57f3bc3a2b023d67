"""A forgotten password: the recovery code, and what every way of setting a new one does."""

import secrets
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import guests, links, notices, passwords, suspensions
from accounts.models import Link, User
from lounge.lib import codes, locks
from lounge.lib.idempotency import browser_id
from lounge.lib.limits import RateLimit, address

# About 90 bits.
CODE_LENGTH = 20
SHOWN_SECONDS = 30 * 60
STAFF_LINK_LASTS = timedelta(hours=24)
_SEED = "recovery_seed"

TRIES = RateLimit(
    "recoveries",
    10,
    15 * 60,
    gettext_lazy("Too many tries for that name. Try again in 15 minutes."),
)


def make_code(request: HttpRequest, member: User) -> None:
    """Replace their code with one that `shown_code` gives to this browser for a while."""
    request.session[_SEED] = secrets.token_hex(16), time.time()
    member.recovery_digest = codes.digest(_code_of(request))
    User.objects.filter(pk=member.pk).update(recovery_digest=member.recovery_digest)
    notices.withdraw(member.pk, notices.MakeRecoveryCode)


def shown_code(request: HttpRequest, member: User) -> str | None:
    code = _code_of(request)
    return code if codes.digest(code) == member.recovery_digest else None


def stop_showing(request: HttpRequest) -> None:
    request.session.pop(_SEED, None)


def owner_of(request: HttpRequest, name: str, code: str) -> User | None:
    """A wrong name and a wrong code take the same path, so neither tells who has an account."""
    TRIES.check(passwords.lockout_key(request, name))
    passwords.PASSWORD_FORMS.check(address(request))
    # WhatsApp copies the whole message that they sent themselves, which ends with the code.
    digest = codes.digest(code[-CODE_LENGTH:])
    return User.objects.named(name).filter(recovery_digest=digest).first()


def spend_code(member: User) -> bool:
    """Of any number of callers, only the first is given True."""
    unspent = User.objects.filter(pk=member.pk, recovery_digest=member.recovery_digest)
    return bool(unspent.update(recovery_digest=""))


def staff_link(member: User) -> str:
    """The path of a link for staff to pass on, in place of any earlier one of theirs."""
    member.links.filter(purpose=Link.Purpose.RESET, email="").delete()
    notices.tell(member, notices.StaffMadeLink())
    return links.make(member, Link.Purpose.RESET, STAFF_LINK_LASTS)


def recover(request: HttpRequest, member: User, password: str, spend: Callable[[], bool]) -> bool:
    """Set the password and sign in here alone. False if `spend` says that somebody was quicker.

    Whoever else had the account may have added a passkey, a code or an address to confirm,
    so those end too.
    """
    suspensions.check_may_enter(member)
    is_here = guests.signed_in(request) == member
    member.set_password(password)
    with transaction.atomic():
        locks.lock_one(member)
        if not spend():
            return False
        member.passkeys.all().delete()
        User.objects.filter(pk=member.pk).update(new_email="", recovery_digest="")
        passwords.save(member, staying=request if is_here else None)
        notices.tell(member, notices.Recovered(timezone.now(), browser_id(request.COOKIES)))
    passwords.WRONG_PASSWORDS.forget(passwords.lockout_key(request, member.username))
    guests.sign_in(request, member)
    make_code(request, member)
    return True


def _code_of(request: HttpRequest) -> str:
    seed, made_at = request.session.get(_SEED, ("", 0))
    is_fresh = time.time() - made_at < SHOWN_SECONDS
    return codes.derive(request, seed, CODE_LENGTH) if is_fresh else ""
