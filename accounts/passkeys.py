"""Passkeys. The `webauthn` library speaks the protocol.

A challenge is signed for one browser, and not stored, so a page can carry one and change nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from ipaddress import ip_address
from typing import Any

import webauthn
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.translation import gettext as _
from webauthn import helpers
from webauthn.helpers import structs

from accounts import notices
from accounts.models import Device, Passkey, User
from lounge.lib import codes, links
from lounge.lib.brand.models import Brand
from lounge.lib.idempotency import browser_id

MOST = 10
CHALLENGE_LASTS = timedelta(hours=1)
_PROMPT_MS = 5 * 60 * 1000


def offered(request: HttpRequest) -> bool:
    """Browsers allow them at a name, not an IP address, and over HTTPS unless it is localhost."""
    with suppress(ValueError):
        ip_address(_domain(request).strip("[]"))
        return False
    return request.is_secure() or links.is_local(_origin(request))


def options_to_add(request: HttpRequest, user: User) -> dict[str, Any]:
    options = webauthn.generate_registration_options(
        rp_id=_domain(request),
        rp_name=Brand.current.name,
        user_id=str(user.pk).encode(),
        user_name=user.name,
        challenge=_challenge(request, user.pk),
        timeout=_PROMPT_MS,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED,
            user_verification=structs.UserVerificationRequirement.REQUIRED,
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(helpers.base64url_to_bytes(one.credential_id))
            for one in user.passkeys.all()
        ],
    )
    return helpers.options_to_json_dict(options)


def options_to_sign_in(request: HttpRequest) -> dict[str, Any] | None:
    if not offered(request):
        return None
    options = webauthn.generate_authentication_options(
        rp_id=_domain(request),
        challenge=_challenge(request, None),
        timeout=_PROMPT_MS,
        user_verification=structs.UserVerificationRequirement.REQUIRED,
    )
    return helpers.options_to_json_dict(options)


def add(request: HttpRequest, user: User, answer: str) -> None:
    """Raises ValidationError unless this is the browser's answer to `options_to_add`."""
    if user.passkeys.count() >= MOST:
        raise ValidationError(_("You have as many passkeys as you can. Remove one first."))
    with _checking():
        given = helpers.parse_registration_credential_json(answer)
        _asked_at, expected = _expected(request, user.pk, given.response.client_data_json)
        made = webauthn.verify_registration_response(credential=given, **expected)
        passkey = Passkey(
            user=user,
            credential_id=helpers.bytes_to_base64url(made.credential_id),
            public_key=made.credential_public_key,
            sign_count=made.sign_count,
            agent=Device.agent_of(request),
        )
        passkey.clean_fields(exclude=["user"])
    if Passkey.objects.filter(credential_id=passkey.credential_id).exists():
        raise ValidationError(_("That passkey has been added already."))
    passkey.save()
    notices.tell(user, notices.NewPasskey(passkey.added_at, browser_id(request.COOKIES)))


def owner_of(request: HttpRequest, answer: str) -> User:
    """Raises ValidationError unless this is the browser's answer to `options_to_sign_in`."""
    with _checking():
        given = helpers.parse_authentication_credential_json(answer)
        asked_at, expected = _expected(request, None, given.response.client_data_json)
    stored = Passkey.objects.filter(credential_id=helpers.bytes_to_base64url(given.raw_id))
    if (passkey := stored.select_related("user").first()) is None:
        raise ValidationError(_("That passkey no longer opens an account here. Try another way."))
    with _checking():
        used = webauthn.verify_authentication_response(
            credential=given,
            credential_public_key=bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
            **expected,
        )
    # A challenge must be newer than the passkey's last use, so an answer works only once.
    unused = stored.filter(used_at__lt=asked_at)
    if not unused.update(used_at=timezone.now(), sign_count=used.new_sign_count):
        raise _not_checked()
    return passkey.user


def _challenge(request: HttpRequest, user_id: int | None) -> bytes:
    return signing.dumps(timezone.now().isoformat(), salt=_salt(request, user_id)).encode()


def _expected(
    request: HttpRequest, user_id: int | None, client_data: bytes
) -> tuple[datetime, dict[str, Any]]:
    """When the challenge in an answer was made, and what the library is to check it against."""
    challenge = helpers.parse_client_data_json(client_data).challenge
    made = signing.loads(challenge.decode(), salt=_salt(request, user_id), max_age=CHALLENGE_LASTS)
    return datetime.fromisoformat(made), {
        "expected_challenge": challenge,
        "expected_rp_id": _domain(request),
        "expected_origin": _origin(request),
        "require_user_verification": True,
    }


@contextmanager
def _checking() -> Iterator[None]:
    """For malformed input, the library lets out the errors of its parsers as well as its own."""
    try:
        yield
    except Exception as error:
        raise _not_checked() from error


def _not_checked() -> ValidationError:
    return ValidationError(_("That passkey could not be checked. Please try again."))


def _salt(request: HttpRequest, user_id: int | None) -> str:
    return f"whot.passkeys:{user_id}:{codes.browser_secret(request)}"


def _domain(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"
