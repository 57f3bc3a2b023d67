"""What pages and chores cost at 2,000 games and at 200,000: `make bench ARGS=growth`.

It runs in one process on a throwaway database, PostgreSQL if TEST_DATABASE=postgres.
`python -m tests.bench.growth desk` times only the rows with that word in their names.
"""

import json
import os
import sys
import time
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.guests import delete_idle_guests  # noqa: E402
from lounge.desk import days, overview  # noqa: E402
from lounge.home import room  # noqa: E402
from lounge.tables import codes, seating  # noqa: E402
from lounge.tables.games import outcomes  # noqa: E402
from lounge.tables.live import sweep  # noqa: E402
from lounge.tables.models import Game  # noqa: E402
from lounge.tables.seating import dealing  # noqa: E402
from tests.bench.history import History  # noqa: E402
from tests.support.homes import client_of  # noqa: E402
from tests.support.results import sign_in_as_member  # noqa: E402
from tests.support.tables import make_user  # noqa: E402

# All games, those of one keen member, and those of one club.
SIZES = [(2_000, 400, 100), (200_000, 5_000, 100_000)]
RUNS = 7


def load(client, path, expected):
    page = client.get(path)
    assert page.status_code == 200, path
    assert expected in page.text, path


def today(field):
    start = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    start = start.date() if field == "day" else start
    return urlencode({f"{field}__gte": start, f"{field}__lt": start + timedelta(days=1)})


def chores():
    sweep._neglected_tables()
    outcomes.announce_overdue(timezone.now())
    seating.tidy()
    delete_idle_guests()


def deal_and_undo(table, host):
    with transaction.atomic():
        dealing.start(seating.sit(table, host), host)
        transaction.set_rollback(True)


def work(history, staff):
    """What to time, by name."""
    keen, code = history.keen, codes.spaced(history.apartment.table.code)
    member, admin = partial(load, client_of(keen)), partial(load, client_of(staff))
    rows = "result_list"
    searches = {"name": "chioma", "code": code, "rules": "classic", "a common part": "member"}
    return {
        "profile": partial(member, keen.get_absolute_url(), f"<dd>{history.keen_games + 1}</dd>"),
        "apartment": partial(member, history.apartment.get_absolute_url(), "games played here"),
        "club": partial(member, history.club.get_absolute_url(), "data-points"),
        "club: every game": partial(
            member, f"{history.club.address_of(history.club.this_month)}games/", "Earlier games"
        ),
        "shop": partial(member, "/shop/", "Raffia"),
        "lounge": partial(member, "/", keen.name),
        "desk: front page": partial(admin, "/admin/", f"{history.games + 1:,} in all"),
        "desk: a player's page": partial(
            admin, f"/admin/accounts/user/{keen.pk}/change/", "Recent games"
        ),
        "admin: games": partial(admin, "/admin/tables/game/", rows),
        **{
            f"admin: games by {kind}": partial(admin, f"/admin/tables/game/?q={typed}", rows)
            for kind, typed in searches.items()
        },
        "admin: games, none found": partial(admin, "/admin/tables/game/?q=nobody", "\n0 games"),
        "admin: games in play": partial(admin, "/admin/tables/game/?state=playing", "\n0 games"),
        "admin: games closed": partial(admin, "/admin/tables/game/?state=closed", "\n0 games"),
        "admin: games today": partial(
            admin, f"/admin/tables/game/?{today('dealt_at')}", "\n0 games"
        ),
        "admin: moves": partial(admin, "/admin/tables/move/", rows),
        "admin: moves by staff": partial(admin, "/admin/tables/move/?by__exact=staff", "\n0 moves"),
        "admin: wins": partial(admin, "/admin/champions/win/", rows),
        "admin: wins by name": partial(admin, "/admin/champions/win/?q=chioma", rows),
        "admin: wins by code": partial(admin, f"/admin/champions/win/?q={code}", rows),
        "admin: wins today": partial(admin, f"/admin/champions/win/?{today('day')}", "\n0 wins"),
        "admin: wins voided": partial(
            admin, "/admin/champions/win/?void_reason__isempty=0", "\n0 wins"
        ),
        "admin: tables": partial(admin, "/admin/tables/table/", rows),
        "admin: tables by name": partial(admin, "/admin/tables/table/?q=Chioma’s table", rows),
        "admin: players by name": partial(admin, "/admin/accounts/user/?q=chioma", rows),
        "a look round the apartment": partial(room.read, history.apartment, keen.pk),
        "a deal at a standing table": partial(deal_and_undo, history.standing, staff),
        "a guest signs in": lambda: sign_in_as_member(make_user(is_guest=True), keen),
        "the sweep and chores": chores,
    }


def timed(task):
    start = time.perf_counter()
    task()
    return (time.perf_counter() - start) * 1000


def download(history):
    queries = []

    def count(execute, sql, *arguments):
        queries.append(sql)
        return execute(sql, *arguments)

    client, start = client_of(history.keen), time.perf_counter()
    with connection.execute_wrapper(count):
        content = client.get("/accounts/download/").getvalue()
    took, games = time.perf_counter() - start, len(json.loads(content)["games"])
    assert games == history.keen_games + 1
    return f"the download of {games:,} games took {took:.1f} s and {len(queries):,} queries"


def count_days():
    """What `serve` does in the background. Every game was dealt on the first of these days."""
    took = max(timed(partial(days.count, day)) for day in days.shown())
    return f"counting the day of {overview.history().games:,} games took {took:.0f} ms"


def main(only=""):
    call_command("migrate", verbosity=0)
    history, staff = History(), make_user(is_staff=True, is_superuser=True)
    figures = {}
    for sizes in SIZES:
        made = timed(partial(history.grow_to, *sizes)) / 1000
        print(f"{Game.objects.count():,} games, made in {made:.0f} s; {count_days()}", flush=True)
        if not only:
            first = timed(work(history, staff)["apartment"])
            print(f"  the apartment took {first:.0f} ms with every new game still to tally")
            print(f"  {download(history)}", flush=True)
        for name, task in work(history, staff).items():
            if only in name:
                figures.setdefault(name, []).append(min(timed(task) for _ in range(RUNS)))
    heading = f"{connection.vendor}, ms, best of {RUNS}"
    print(f"{heading:32}", *(f"{games:9,}" for games, *_ in SIZES))
    for name, times in figures.items():
        print(f"{name:32}", *(f"{took:9.1f}" for took in times))


if __name__ == "__main__":
    main(*sys.argv[1:2])
