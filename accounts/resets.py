"""Mailing a link that sets a new password."""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.limits import Limit, TooManyError
from accounts.models import User

logger = logging.getLogger(__name__)

# Only an account's address is ever mailed, so the visitor is not told when this one is reached.
TO_A_MAILBOX = Limit("reset-mailbox", 3, 60 * 60)
FROM_AN_ADDRESS = Limit(
    "reset-address", 300, 60 * 60, "Too many resets from your network. Try again in an hour."
)
ACCOUNTS_IN_A_MAIL = 10
MOST_WAITING = 100

_sender = ThreadPoolExecutor(1, "lounge-mail")
_places = BoundedSemaphore(MOST_WAITING)


def offered() -> bool:
    # A link built from the Host header could be made to point anywhere, so WHOT_URL is needed too.
    return bool(settings.EMAIL_HOST and settings.WHOT_URL)


def send_soon(email: str) -> None:
    """Does the same for any address, so that neither answer nor delay tells who has an account."""
    if not _places.acquire(blocking=False):
        raise TooManyError("Too much mail is waiting to go out. Try again in a few minutes.")
    _sender.submit(_send_in_background, email)


def _send_in_background(email: str) -> None:
    try:
        _send(email)
    except (OSError, ValueError) as error:
        # The server's own words may quote the address.
        logger.error("A reset mail could not be sent: %s", type(error).__name__)
    except Exception:
        logger.exception("A reset mail could not be made")
    finally:
        connection.close()
        _places.release()


def _send(email: str) -> None:
    """One mail for all the accounts at this address, since a family may share a mailbox."""
    mailbox = email.lower()
    found = User.objects.filter(email__iexact=email, is_active=True, is_guest=False).order_by("pk")
    # A database may fold two different mailboxes into one, as with a dotless i.
    members = [one for one in found[:ACCOUNTS_IN_A_MAIL] if one.email.lower() == mailbox]
    if not members or TO_A_MAILBOX.reached(mailbox):
        return
    context = {
        "links": [(member.name, _link(member)) for member in members],
        "minutes": settings.PASSWORD_RESET_TIMEOUT // 60,
    }
    body = render_to_string("accounts/reset_mail.txt", context)
    connection.close()
    send_mail("Your Whot Lounge password", body, None, [members[0].email])
    TO_A_MAILBOX.allows(mailbox)  # Counted only now that it has gone.


def _link(member: User) -> str:
    who = urlsafe_base64_encode(str(member.pk).encode())
    path = reverse("accounts:reset_confirm", args=[who, default_token_generator.make_token(member)])
    return f"{settings.WHOT_URL}{path}"
