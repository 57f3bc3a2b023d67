"""Mailing a link that confirms an address, or that sets a new password."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import links
from accounts.languages import in_language_of
from accounts.models import Link, User
from lounge.lib import codes
from lounge.lib.brand.models import Brand
from lounge.lib.errors import TooManyError
from lounge.lib.limits import RateLimit
from lounge.lib.outbox import mail, sending

# The visitor is not told when this is reached, since that would reveal who has an account.
TO_A_MAILBOX = RateLimit("reset-mailbox", 3, 60 * 60)
FROM_AN_ADDRESS = RateLimit(
    "reset-address",
    300,
    60 * 60,
    gettext_lazy("Too many resets from your network. Try again in an hour."),
)
CONFIRMATIONS = RateLimit("confirmations", 3, 60 * 60)
RESET_LASTS = timedelta(hours=1)
CONFIRMATION_LASTS = timedelta(days=1)
ACCOUNTS_IN_A_MAIL = 10
MOST_WAITING = 1000


def offered() -> bool:
    # A link built from the Host header could be made to point anywhere, so WHOT_URL is needed too.
    return bool(settings.EMAIL_HOST and settings.WHOT_URL)


def queue_mail(email: str) -> None:
    """Does the same for any address, so that neither answer nor delay tells who has an account."""
    if MAIL.waiting() >= MOST_WAITING:
        raise TooManyError(_("Too much mail is waiting to go out. Try again in a few minutes."))
    MAIL.add(email.lower(), typed=email)


def ask_to_confirm(member: User) -> bool:
    """Mail a link to their `new_email`. False if there is no such address, or it cannot go now."""
    mailbox = member.new_email.lower()
    if not (mailbox and offered()) or CONFIRMATION.waiting() >= MOST_WAITING:
        return False
    if may_go := CONFIRMATIONS.allows(mailbox):
        CONFIRMATION.add(_confirmation_key(member), user_id=member.pk)
    return may_go


def confirm(link: Link, member: User) -> bool:
    """Of any number of callers, only the first is given True."""
    waiting = User.objects.filter(pk=member.pk, new_email=link.email)
    return links.spend(link) and bool(waiting.update(email=link.email, new_email=""))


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
        "links": [
            (one.name, _link(one, Link.Purpose.RESET, RESET_LASTS, one.email)) for one in members
        ],
        "minutes": RESET_LASTS // timedelta(minutes=1),
    }
    with in_language_of(members[0]):
        body = render_to_string("accounts/reset_mail.txt", context)
        mail.send(members[0].email, _("Your %(lounge)s password") % {"lounge": lounge}, body)
    TO_A_MAILBOX.count(mailbox)


def _send_confirmation(key: str, user_id: int) -> None:
    member = User.objects.filter(pk=user_id, is_active=True).first()
    if member is None or _confirmation_key(member) != key:
        return
    link = _link(member, Link.Purpose.EMAIL, CONFIRMATION_LASTS, member.new_email)
    context = {"lounge": Brand.current.name, "name": member.name, "link": link}
    with in_language_of(member):
        body = render_to_string("accounts/confirm_mail.txt", context)
        mail.send(member.new_email, _("Confirm your address at %(lounge)s") % context, body)


def _confirmation_key(member: User) -> str:
    return codes.digest(f"{member.pk} {member.new_email}")


def _link(member: User, purpose: str, lasts: timedelta, email: str) -> str:
    return settings.WHOT_URL + links.make(member, purpose, lasts, email=email)


# Only the address is stored. The links are made as the mail goes, so they have their full hour.
MAIL = sending.Kind("password-reset", _send, lasts=timedelta(hours=2))
CONFIRMATION = sending.Kind("email-confirmation", _send_confirmation, lasts=timedelta(hours=2))
