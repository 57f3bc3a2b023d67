"""What ratings cost as history grows: `python -m tests.bench.ratings`.

It runs on a throwaway database, PostgreSQL if TEST_DATABASE=postgres. One member plays 50 rated
games and then 5,000, every fifth against one rival, who is the one looking at their profile.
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
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from lounge.ratings import ledger  # noqa: E402
from lounge.ratings.models import Entry  # noqa: E402
from lounge.reviews.models import Score  # noqa: E402
from lounge.tables.models import Game, Player, RulePreset, Table  # noqa: E402
from tests.support.members import client_of  # noqa: E402

OPPONENTS, LOADS, MOST = 200, 30, 5000


def timed(work):
    """Milliseconds of this process's CPU, and the number of queries."""
    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        start = time.process_time()
        work()
        return 1000 * (time.process_time() - start), len(queries)


def usual(works):
    took, queries = zip(*map(timed, works), strict=True)
    return f"{statistics.median(took):.1f} ms, {max(queries)} queries"


def play(table, numbers, keen, rival, others):
    chance, now = random.Random(1), timezone.now()
    games = Game.objects.bulk_create(
        Game(
            table=table,
            settings={},
            secret=str(number),
            first_step=number,
            rated=True,
            announced=True,
            ending="won",
            ended_at=now - timedelta(minutes=MOST - number) * 30,
        )
        for number in numbers
    )
    players = Player.objects.bulk_create(
        Player(
            game=game, seat=seat, user=user, member=True, won=not seat, place=seat + 1, own_moves=9
        )
        for game in games
        for seat, user in enumerate(
            chance.sample([keen, chance.choice(others) if game.first_step % 5 else rival], 2)
        )
    )
    Score.objects.bulk_create(Score(player=one, value=80, choices=5) for one in players)
    return games


def main():
    call_command("migrate", verbosity=0)
    joined = timezone.now() - timedelta(days=400)
    keen, rival, *others = (
        User.objects.create_user(f"Player {number}", date_joined=joined)
        for number in range(OPPONENTS)
    )
    table, client = Table.objects.create(preset=RulePreset.objects.first()), client_of(rival)
    client.get(rival.get_absolute_url())
    print(f"{connection.vendor}, CPU time of this process, median of {LOADS}", flush=True)
    for numbers in range(50), range(50, MOST):
        with transaction.atomic():
            games = play(table, numbers, keen, rival, others)
            for game in games[:-LOADS]:
                ledger.record(game)
        rating = usual(lambda game=game: ledger.record(game) for game in games[-LOADS:])
        if connection.vendor == "postgresql":  # As its autovacuum would have.
            connection.cursor().execute("ANALYZE")
        profile, listing = (
            lambda: client.get(keen.get_absolute_url()),
            lambda: client.get("/ratings/"),
        )
        print(f"{numbers.stop:,} games: rating one {rating}")
        print(f"  the first look at the profile since {usual([profile])}")
        print(f"  the profile {usual([profile] * LOADS)}")
        print(f"  the list {usual([listing] * LOADS)}", flush=True)
    Entry.objects.update(mu=0)
    print(f"Rebuilding {Entry.objects.count():,} entries, all wrong: {usual([ledger.rebuild])}")


if __name__ == "__main__":
    main()
