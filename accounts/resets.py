"""Mailing a link that sets a new password."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts.models import User
from lounge.lib.brand.models import Brand
from lounge.lib.errors import TooManyError
from lounge.lib.limits import RateLimit
from lounge.lib.outbox import mail, sending

# The visitor is not told when this is reached, since that would reveal who has an account.
TO_A_MAILBOX = RateLimit("reset-mailbox", 3, 60 * 60)
FROM_AN_ADDRESS = RateLimit(
    "reset-address", 300, 60 * 60, "Too many resets from your network. Try again in an hour."
)
ACCOUNTS_IN_A_MAIL = 10
MOST_WAITING = 1000


def offered() -> bool:
    # A link built from the Host header could be made to point anywhere, so WHOT_URL is needed too.
    return bool(settings.EMAIL_HOST and settings.WHOT_URL)


def queue_mail(email: str) -> None:
    """Does the same for any address, so that neither answer nor delay tells who has an account."""
    if MAIL.waiting() >= MOST_WAITING:
        raise TooManyError("Too much mail is waiting to go out. Try again in a few minutes.")
    MAIL.add(email.lower(), typed=email)


def _send(mailbox: str, typed: str) -> None:
    """One mail for all the accounts at this address, since a family may share a mailbox."""
    found = User.objects.filter(email__iexact=typed, is_active=True, is_guest=False)
    first = found.order_by("pk")[:ACCOUNTS_IN_A_MAIL]
    # A database may fold two different mailboxes into one, as with a dotless i.
    members = [one for one in first if one.email.lower() == mailbox]
    if not members or TO_A_MAILBOX.reached(mailbox):
        return
    lounge = Brand.current.name
    context = {
        "lounge": lounge,
        "links": [(member.name, _link(member)) for member in members],
        "minutes": settings.PASSWORD_RESET_TIMEOUT // 60,
    }
    body = render_to_string("accounts/reset_mail.txt", context)
    mail.send(members[0].email, _("Your %(lounge)s password") % {"lounge": lounge}, body)
    TO_A_MAILBOX.count(mailbox)


def _link(member: User) -> str:
    who = urlsafe_base64_encode(str(member.pk).encode())
    path = reverse("accounts:reset_confirm", args=[who, default_token_generator.make_token(member)])
    return f"{settings.WHOT_URL}{path}"


# Only the address is stored. The links are made as the mail goes, so they have their full hour.
MAIL = sending.Kind("password-reset", _send, lasts=timedelta(hours=2))
