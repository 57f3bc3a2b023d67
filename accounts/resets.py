"""Mailing a link that sets a new password."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.limits import Limit
from accounts.models import User
from accounts.queues import release_connection

logger = logging.getLogger(__name__)

TO_A_MAILBOX = Limit(
    "reset-mailbox", 3, 60 * 60, "That address has had enough mail for now. Try again in an hour."
)
FROM_AN_ADDRESS = Limit(
    "reset-address", 300, 60 * 60, "Too many resets from your network. Try again in an hour."
)
ACCOUNTS_IN_A_MAIL = 10


def offered() -> bool:
    # A link built from the Host header could be made to point anywhere, so WHOT_URL is needed too.
    return bool(settings.EMAIL_HOST and settings.WHOT_URL)


def send(email: str) -> None:
    """One mail for all the accounts at this address, since a family may share a mailbox."""
    found = User.objects.filter(email__iexact=email, is_active=True, is_guest=False).order_by("pk")
    # A database may fold two different mailboxes into one, as with a dotless i.
    members = [one for one in found[:ACCOUNTS_IN_A_MAIL] if one.email.lower() == email.lower()]
    if not members:
        return
    context = {
        "links": [(member.name, _link(member)) for member in members],
        "minutes": settings.PASSWORD_RESET_TIMEOUT // 60,
    }
    body = render_to_string("accounts/reset_mail.txt", context)
    release_connection()
    try:
        send_mail("Your Whot Lounge password", body, None, [members[0].email])
    except (OSError, ValueError) as error:
        # Telling the visitor would also tell them that the address has an account.
        logger.error("A reset mail could not be sent: %s", type(error).__name__)


def _link(member: User) -> str:
    who = urlsafe_base64_encode(str(member.pk).encode())
    path = reverse("accounts:reset_confirm", args=[who, default_token_generator.make_token(member)])
    return f"{settings.WHOT_URL}{path}"
