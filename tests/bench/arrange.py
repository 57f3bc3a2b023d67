"""Run beside a benchmark's server, on its database: `python -m tests.bench.arrange COMMAND …`."""

import json
import random
import sys
from datetime import timedelta
from functools import partial

import django

django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from lounge.tables.games import log  # noqa: E402
from lounge.tables.models import RulePreset  # noqa: E402
from lounge.tables.seating import dealing  # noqa: E402
from lounge.tables.seating.fairness import NO_CUT  # noqa: E402
from tests.support.people import check_people_played, own_rows  # noqa: E402
from tests.support.seeded import seed_deals  # noqa: E402
from tests.support.tables import dealt_table, make_user, play_out  # noqa: E402
from whot import Rules, house  # noqa: E402


def session(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def tables(count, rules, rounds, seed):
    """Tables of four members, each some way into its game so that they do not all end together.

    They are rated, so their rules are a preset and not house rules.
    """
    settings = Rules().but(**json.loads(rules)).to_stored()
    preset = RulePreset.objects.create(slug=f"bench-{seed}", name="Bench", settings=settings)
    seed_deals(seed)
    chance, arranged = random.Random(seed), []
    for _ in range(int(count)):
        with transaction.atomic():
            people = [make_user(f"Player {chance.getrandbits(40)}") for _ in range(4)]
            table = dealt_table(*people, rules=preset.slug, rated=True)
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


def storage(count, kind):
    """What a finished game of four members takes in PostgreSQL, before and after packing."""

    def size():
        with connection.cursor() as cursor:
            cursor.execute("VACUUM FULL")
            cursor.execute(
                "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables "
                "WHERE relname NOT IN ('accounts_user', 'django_session')"
            )
            return int(cursor.fetchone()[0])

    people, count = [make_user() for _ in range(4)], int(count)
    table = dealt_table(*people, rated=kind == "rated")
    empty = size()
    for _ in range(count):
        play_out(table, choose=partial(house.choose, level="easy"))
        dealing.ask_again(table, dict.fromkeys(people, dealing.RematchRequest(NO_CUT, "")))
    made, as_rows = check_people_played(own_rows, at_least=count), size()
    while log.pack_some(timedelta(0)):
        pass
    return [made / count, (as_rows - empty) / count, (size() - empty) / count]


if __name__ == "__main__":
    commands = {one.__name__: one for one in (tables, people, storage)}
    print(json.dumps(commands[sys.argv[1]](*sys.argv[2:])))
