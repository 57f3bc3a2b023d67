from datetime import timedelta

from accounts import links, moves
from accounts.models import Device, Link, Passkey, User
from lounge.lib import codes
from tests.guards.tries import (
    ANYONE,
    MARKUP,
    MEMBERS,
    NOBODY,
    PASSWORD,
    PLAYER,
    SIGNED_IN,
    Try,
    every,
)
from tests.support.members import client_of

CODE = "ACDE" * 5
TOKENS = {"move": moves.token_of("ACDEFGHJK"), "reset": "b" * 32, "email": "c" * 32}
NEW = "suya-and-zobo"


def arrange(world):
    address = "new@whot.example"
    User.objects.filter(pk=world.caller.pk).update(
        recovery_digest=codes.digest(CODE), new_email=address
    )
    for purpose, token in TOKENS.items():
        email = address if purpose == "email" else ""
        links.make(world.caller, purpose, timedelta(days=1), token, email=email)
    client_of(world.player)
    world.device = world.player.devices.get()
    world.passkey = world.player.passkeys.create(
        credential_id="AAAA", public_key=b"", sign_count=0, agent=MARKUP
    )


def link(purpose):
    return lambda world: {"token": TOKENS[purpose]}


def recovery(world):
    return {"username": world.caller.username, "code": CODE, "password1": NEW, "password2": NEW}


TRIES = [
    Try("accounts:move", SIGNED_IN),
    Try("accounts:move", SIGNED_IN, every(Link, "pk")),
    Try("accounts:move_code", ANYONE),
    Try("accounts:move_code", NOBODY, every(Link), {"code": "ACDEFGHJK"}),
    *(Try("accounts:link", ANYONE, arguments=link(purpose)) for purpose in TOKENS),
    Try("accounts:link", ANYONE, every(Link), arguments=link("move")),
    Try("accounts:link", ANYONE, every(User, "email"), arguments=link("email")),
    Try(
        "accounts:link",
        ANYONE,
        every(User, "password"),
        {"new_password1": NEW, "new_password2": NEW},
        arguments=link("reset"),
    ),
    Try("accounts:recover", ANYONE),
    Try("accounts:recover", ANYONE, every(User, "password"), recovery),
    Try("accounts:recovery_code", MEMBERS),
    Try("accounts:recovery_code", MEMBERS, every(User, "recovery_digest"), {"password": PASSWORD}),
    # It shows a code only to the browser that has just made one.
    Try("accounts:new_recovery_code", NOBODY),
    Try("accounts:devices", SIGNED_IN),
    Try("accounts:devices", PLAYER, every(Device), lambda world: {"device": world.device.pk}),
    Try("accounts:passkeys", SIGNED_IN),
    Try("accounts:passkeys", PLAYER, every(Passkey), lambda world: {"remove": world.passkey.pk}),
    Try("accounts:passkey_login", NOBODY, every(Device), {"credential": "{}"}),
]
