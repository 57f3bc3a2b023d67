"""Run by `Site.arrange`, in a process of its own on the site's database."""

import secrets

from django.conf import settings
from django.db import transaction
from django.test import Client

from lounge.config.models import SiteKey
from lounge.tables.models.tables import new_secret
from lounge.tables.seating import dealing
from tests.faults.crowd import choose
from tests.support.tables import make_user, waiting_table
from whot import Game


def people(count):
    return [_person()[1] for _ in range(count)]


def superuser():
    return _person(is_staff=True, is_superuser=True)[1]


@transaction.atomic
def tables(*kinds):
    """For each `(count, house rules, lengths)`, that many tables of two people.

    The crowd will end each game in `range(*lengths)` steps. With None, the cards are not dealt.
    """
    return [[_table(rules, lengths) for _ in range(count)] for count, rules, lengths in kinds]


def _table(rules, lengths):
    users, people = zip(_person(), _person(), strict=True)
    table = waiting_table(*users, house_rules=rules)
    if lengths:
        dealt_by = table.rules
        while _length(Game.deal(dealt_by, 2, secret=table.next_secret), lengths[1]) < lengths[0]:
            table.next_secret = new_secret()
        table.save(update_fields=["next_secret"])
        dealing.start(table, users[0])
    return {"code": table.code, "people": people}


def _length(game, too_long):
    steps = 0
    while not game.over:
        move = choose([str(move) for move in game.legal_moves(game.turn)])
        game, steps = game.play(game.turn, move), steps + (move != "last-card")
        if steps == too_long:
            return 0
    return steps


def _person(**fields):
    settings.SECRET_KEY = SiteKey.objects.get().key
    user, client = make_user(f"Player {secrets.token_hex(5)}", **fields), Client()
    client.force_login(user)
    return user, {"id": user.pk, "name": user.name, "session": client.cookies["sessionid"].value}
