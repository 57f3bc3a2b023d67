"""Run by `Site.arrange`, in a process of its own on the site's database."""

import secrets

from django.conf import settings
from django.db import transaction
from django.test import Client

from lounge.config.models import SiteKey
from lounge.tables import dealing
from tests.support.tables import make_user, waiting_table


def people(count):
    return [_person()[1] for _ in range(count)]


@transaction.atomic
def tables(*kinds):
    """For each `(count, house rules, dealt)`, that many tables of two people."""
    return [[_table(rules, dealt) for _ in range(count)] for count, rules, dealt in kinds]


def _table(rules, dealt):
    users, cookies = zip(_person(), _person(), strict=True)
    table = waiting_table(*users, house_rules=rules)
    if dealt:
        dealing.start(table, users[0])
    return {"code": table.code, "people": cookies}


def _person():
    settings.SECRET_KEY = SiteKey.objects.get().key
    user, client = make_user(f"Player {secrets.token_hex(5)}"), Client()
    client.force_login(user)
    return user, {"id": user.pk, "name": user.name, "session": client.cookies["sessionid"].value}
