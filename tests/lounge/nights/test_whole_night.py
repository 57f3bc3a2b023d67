"""A night from its form to its podium, with nothing but the real server's pages and sockets."""

import asyncio
from collections import Counter

from lounge.tables.models import Player as Seat
from tests.bench.night_players import Player
from tests.support.night_points import owed
from tests.support.nights import every_table
from tests.support.people import check_people_played
from tests.support.processes import on_processes
from tests.support.tables import make_user
from tests.support.visitors import Page, Visitor

NAMES = ["Ada", "Bayo", "Chidi", "Dupe", "Emeka"]
ROUNDS = 2


def test_five_guests_play_a_night_to_its_podium(server):
    organiser = Visitor(server, make_user("Funmi"))
    night = organiser.post("/nights/", name="Five of us", rounds=ROUNDS, clock=45).url.path

    async def evening():
        players = [Player(server.port, night, pace=0, reads_results=False) for _ in NAMES]
        for player, name in zip(players, NAMES, strict=True):
            await player.join(name)
        organiser.post(f"{night}start/")
        await asyncio.gather(*(player.attend() for player in players))

    on_processes(evening, count=0)

    check_people_played(server.rows)
    tables = every_table()
    sizes = sorted((number, len(seats)) for number, _, seats in tables)
    assert sizes == [(1, 2), (1, 3), (2, 2), (2, 3), (3, 4)]
    results = [seat for number, _, seats in tables if number <= ROUNDS for seat in seats]
    assert Counter(seat[1] for seat in results) == {f"{name} (guest)": ROUNDS for name in NAMES}

    page = Page(organiser.get(night).text)
    shown = {row["data-player"]: float(row["data-points"]) for row in page.all("[data-player]")}
    assert shown == owed(results)
    assert round(sum(shown.values())) == 3 * len(NAMES) * ROUNDS
    final = {seat.name: seat.place for seat in Seat.objects.order_by("-game")[:4]}
    podium = [name.get_text(strip=True) for name in page.all(".podium b")]
    assert [final[name] for name in podium] == sorted(final.values())[:3]
    assert "Traceback" not in server.log
