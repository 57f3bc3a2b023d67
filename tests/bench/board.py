"""Today's board with a thousand results stored, and with a million: `python -m tests.bench.board`.

It runs on a throwaway database, PostgreSQL if TEST_DATABASE=postgres. Every day has a thousand
wins, so the million is a thousand days of them. Then today alone gets ten times the winners.
"""

import os
import random
import statistics
import time
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from lounge.champions.boards import Board  # noqa: E402
from lounge.champions.models import Win, WinCount  # noqa: E402
from lounge.tables.models import Game  # noqa: E402
from tests.support.results import result  # noqa: E402

PLAYERS, WINS_A_DAY, DAYS, LOADS = 10_000, 1000, 1000, 50


def play_today(users):
    """By the real path, with a few keen players winning most."""
    chance = random.Random(1)
    for _ in range(WINS_A_DAY):
        winner = users[int(PLAYERS // 10 * chance.random() ** 2)]
        result(winner, chance.choice(users[PLAYERS // 10 :]))


def copy(model, source, changes):
    """Insert a changed copy of the model's rows in `source`, without Python touching them."""
    columns = {field.column: f't."{field.column}"' for field in model._meta.concrete_fields}
    columns = {name: value for name, value in (columns | changes).items() if value}
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE days(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM days "
            f"WHERE n < {DAYS - 1}) INSERT INTO {model._meta.db_table} "
            f"({', '.join(map(connection.ops.quote_name, columns))}) "
            f"SELECT {', '.join(columns.values())} FROM days, {model._meta.db_table} t {source}"
        )


def repeat_on_earlier_days():
    def earlier(column):
        on_sqlite = connection.vendor == "sqlite"
        return f"date({column}, -n || ' days')" if on_sqlite else f"{column} - n"

    unique = f"t.id + n * {WINS_A_DAY}"
    as_text = f"CAST({unique} AS text)"
    copy(Game, "", {"id": unique, "key": as_text, "secret": as_text, "first_step": "n"})
    copy(Win, "", {"id": None, "game_id": f"game_id + n * {WINS_A_DAY}", "day": earlier("day")})
    copy(WinCount, "WHERE span = 'day'", {"id": None, "first_day": earlier("first_day")})


def crowd_today(users):
    today, now = Board.today(), timezone.now()
    taken = set(today.win_counts.values_list("user_id", flat=True))
    WinCount.objects.bulk_create(
        WinCount(span=today.span, first_day=today.first_day, user=user, wins=1, reached_at=now)
        for user in users
        if user.pk not in taken
    )


def measure():
    """As the last player on the board, whose own place costs the most to find."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    client, figures = Client(), []
    client.force_login(Board.today().ranked.last().user)
    for path in ("/champions/", "/"):
        times = []
        for _ in range(LOADS):
            start = time.perf_counter(), time.process_time()
            assert b"data-player" in client.get(path).content
            times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
        took, cpu = (statistics.median(kind) * 1000 for kind in zip(*times, strict=True))
        figures.append(f"{path} {took:.1f} ms ({cpu:.1f} ms of this process's CPU)")
    stored, winners = Win.objects.count(), Board.today().ranked.count()
    print(f"{stored:,} results, {winners:,} winners today: {', '.join(figures)}", flush=True)


def main():
    call_command("migrate", verbosity=0)
    joined = timezone.now() - timedelta(days=DAYS)
    names = (f"Player {number}" for number in range(PLAYERS))
    users = User.objects.bulk_create(
        User(username=name, name_key=name, date_joined=joined) for name in names
    )
    print(f"{connection.vendor}, median of {LOADS} loads", flush=True)
    with transaction.atomic():
        play_today(users)
    measure()
    repeat_on_earlier_days()
    measure()
    crowd_today(users)
    measure()


if __name__ == "__main__":
    main()
