"""Sending one mail for the outbox."""

from email.utils import formataddr, parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection

from lounge.lib.brand.models import Brand
from lounge.lib.outbox.sending import NotSentError, UndeliverableError


def send(to: str, subject: str, body: str) -> None:
    """Only a 5xx about this mail is final. A wrong password or host can yet be put right."""
    # The mail server may be slow, and pages need the database's connections.
    connection.close()
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    try:
        send_mail(subject, body, formataddr((name or Brand.current.name, address)), [to])
    except OSError as error:
        code = _reply_code(error)
        is_final = code >= 500 and isinstance(error, SMTPRecipientsRefused | SMTPDataError)
        # The server's own words may quote the address.
        cause = f"{type(error).__name__} {code or ''}".strip()
        raise (UndeliverableError if is_final else NotSentError)(cause) from None
    except ValueError:
        raise UndeliverableError("the address cannot be put in a mail") from None


def _reply_code(error: OSError) -> int:
    if isinstance(error, SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, SMTPResponseException) else 0
