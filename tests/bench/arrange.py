"""Run beside a benchmark's server, on its database: `python -m tests.bench.arrange COMMAND …`."""

import json
import random
import sys

import django

django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402

from lounge.tables.models import Move  # noqa: E402
from lounge.tables.values.entries import HAPPENINGS  # noqa: E402
from tests.support.tables import dealt_table, make_user, play_out  # noqa: E402


def session(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def tables(count, rules, rounds, seed):
    """Tables of four members, each some way into its game so that they do not all end together."""
    chance, arranged = random.Random(seed), []
    for _ in range(int(count)):
        with transaction.atomic():
            people = [make_user(f"Player {chance.getrandbits(40)}") for _ in range(4)]
            table = dealt_table(*people, house_rules=json.loads(rules))
            depth = chance.randrange(40)

            def far_enough(game, depth=depth):
                nearly = game.turn_moves >= depth or min(game.view().counts) <= 2
                return game.round_number >= int(rounds) and nearly

            if not play_out(table, until=far_enough).ended_at:
                arranged.append({"code": table.code, "sessions": list(map(session, people))})
    return arranged


def people(count, password=None):
    members = [make_user(f"Visitor {number}") for number in range(int(count))]
    if password:
        make_user("Latecomer", password=password)
    return list(map(session, members))


def moves():
    return Move.objects.exclude(move__in=HAPPENINGS).count()


def timeouts():
    """The table, seat and time of each move that the clock made."""
    made = Move.objects.filter(by=Move.By.CLOCK).values_list("game__table__code", "seat", "at")
    return [(code, seat, at.timestamp()) for code, seat, at in made]


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    commands = {"tables": tables, "people": people, "moves": moves, "timeouts": timeouts}
    print(json.dumps(commands[sys.argv[1]](*sys.argv[2:])))
