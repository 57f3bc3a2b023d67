"""A night over real sockets: how soon its players are at their tables, and that it ends well."""

import asyncio
import random
import re
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from tests.bench import load
from tests.bench.night_players import Player, Wall
from tests.bench.ours import compared, lounge
from tests.bench.tab import Tab
from tests.support.night_points import owed

TABLES, ROUNDS, MOST_PLAYERS = 50, 2, 500
# One in this many joins and never comes. As many again join during the first round.
NO_SHOWS = 25
JOINING_AT_ONCE = 4
# The most members who are loading the night's page at one time.
ARRIVING = 40
TURN_SECONDS = 20
NOTICE = timedelta(seconds=3)
# Nothing more is timed once everybody is at their table, so they then think for less.
HURRIED = 0.1
# For the whole night, which would otherwise spend a minute on its breaks and the house.
HOUSE_PACE = 0.5
KILLED_AFTER = 2
LONGEST_NIGHT = 10 * 60

_ENTER_MEMBERS = """
from accounts.models import User
from lounge.nights.models import Entrant, Night
night = Night.objects.get()
members = User.objects.exclude(pk=night.organiser_id)
Entrant.objects.bulk_create(Entrant(night=night, user=user) for user in members)
"""
_RESULTS = f"""
    SELECT p.game_id, nickname || ' (guest)', p.place, p."left", own_moves, turn_moves
    FROM tables_player p JOIN accounts_user u ON u.id = user_id
    JOIN nights_roundgame f ON f.game_id = p.game_id WHERE f.round <= {ROUNDS}
"""
_FINAL = """
    SELECT nickname || ' (guest)', place FROM tables_player JOIN accounts_user u ON u.id = user_id
    WHERE game_id = (SELECT max(id) FROM tables_game)
"""
_ROW = re.compile(r'data-player="([^"]+)" data-points="([^"]+)"')


async def starts(options):
    """How soon a night's 200 players are live at their tables, for two rounds."""
    size = _size(options)
    for label, commit in compared(options):
        print(f"{label}, {size} players")
        with lounge(options.database, options.processes, commit=commit) as site:
            async with _evening(site, members=size) as evening:
                await evening.bring_members()
                await evening.set_start()
                await evening.measure_start(1)
                evening.set_pace(0)
                await evening.measure_start(2)
                evening.report_way_back()
            print(site.check_played())


async def night(options):
    """A night of 200 to its podium, with no-shows, late arrivals, and every process killed."""
    size = _size(options)
    if size + (missing := size // NO_SHOWS) > MOST_PLAYERS:
        raise SystemExit(f"A night takes {MOST_PLAYERS} players, late arrivals included")
    with lounge(options.database, options.processes, WHOT_HOUSE_PACE=HOUSE_PACE) as site:
        async with _evening(site) as evening:
            await evening.admit(size - missing)
            # The no-shows come last, so that they still count as present and are seated.
            await evening.admit(missing, stay=False)
            await evening.set_start()
            await evening.measure_start(1)
            evening.set_pace(HURRIED)
            await evening.admit(missing)
            await evening.measure_start(2)
            evening.set_pace(HURRIED)
            await asyncio.sleep(KILLED_AFTER)
            assert site.rows("SELECT 1 FROM tables_game WHERE ended_at IS NULL")
            load.progress("killing the server")
            for server in site.servers:
                server.kill()
            await asyncio.to_thread(site.start)
            await evening.until(lambda: len(evening.wall.due) > ROUNDS)
            load.progress("the final is next")
            await asyncio.gather(*evening.tasks)
            _check_result(site, await evening.organiser.ask(evening.path))


def _size(options):
    if (size := 4 * (options.tables or TABLES)) > MOST_PLAYERS:
        raise SystemExit(f"A night takes {MOST_PLAYERS} players")
    return size


def _check_result(site, page):
    print(site.check_played())
    rows = _ROW.findall(page)
    shown, earned = {name: float(points) for name, points in rows}, owed(site.rows(_RESULTS))
    assert shown == earned, {name for name in shown if shown[name] != earned.get(name)}
    final = dict(site.rows(_FINAL))
    assert 'class="plain podium"' in page
    assert [final[name] for name, _ in rows[:4]] == sorted(final.values())
    print(f"all {len(shown)} players' points match their games, and {rows[0][0]} won the final")


@asynccontextmanager
async def _evening(site, members=0):
    session, *members = site.arrange("people", 1 + members)
    site.start()
    organiser = Tab(site.ports[0])
    organiser.cookies["sessionid"] = session
    form = {"name": "Benchmark night", "rounds": ROUNDS, "clock": TURN_SECONDS}
    path = await organiser.ask("/nights/", form)
    async with asyncio.timeout(LONGEST_NIGHT), asyncio.TaskGroup() as group:
        evening = Evening(site, organiser, members, path, group)
        yield evening
        for task in evening.tasks:
            task.cancel()


class Evening:
    def __init__(self, site, organiser, members, path, group):
        self.site, self.organiser, self.path = site, organiser, path
        self.wall, self.players = Wall(site.ports[0], path), []
        self.tasks = [group.create_task(self.wall.watch())]
        self._members, self._group, self._joined = members, group, 0

    async def bring_members(self):
        """Enter them all at once, which takes far less time than a form each."""
        self.site.servers[0].manage("shell", "-v0", "-c", _ENTER_MEMBERS, check=True)
        for session in self._members:
            await self.until(lambda: sum(not one.tab.is_live for one in self.players) < ARRIVING)
            player = self._new_player()
            player.tab.cookies["sessionid"] = session
            # Fetching the night page's files is not timed, so only the first of them does it.
            if self.players:
                await self.until(lambda: self.players[0].tab.is_live)
                player.tab.files |= self.players[0].tab.files
            self._attend(player)
        load.progress(f"{len(self.players)} have come")

    async def admit(self, count, stay=True):
        """Have guests join, and open the night's page if they `stay`."""
        site, numbers = self.site, iter(range(self._joined, self._joined + count))
        self._joined += count

        async def door():
            for number in numbers:
                player = self._new_player()
                await player.join(name := f"Bench {number}")
                if stay:
                    self._attend(player)
                else:
                    site.idle.add(name)

        await asyncio.gather(*(door() for _ in range(JOINING_AT_ONCE)))
        load.progress(f"{self._joined} have joined")

    async def set_start(self):
        await self.until(lambda: all(one.tab.is_live for one in self.players))
        self.site.rows(f"UPDATE nights_night SET due_at = '{datetime.now(UTC) + NOTICE}'")

    def set_pace(self, pace):
        for player in self.players:
            player.pace = pace

    async def measure_start(self, number):
        """Wait until everybody who came is live at a table of this round, and say how soon."""
        await self.until(lambda: len(self.wall.due) >= number)
        due, before = self.wall.due[number - 1], [len(one.trips) for one in self.players]
        self.set_pace(1)
        await asyncio.sleep(due - time.time())
        cpu = load.cpu_of(self.site.pids)

        def trips():
            each = zip(self.players, before, strict=True)
            return [trip for one, had in each for trip in list(one.trips.values())[had:]]

        await self.until(lambda: sum(bool(trip.live_at) for trip in trips()) == len(self.players))
        cpu = load.cpu_of(self.site.pids) - cpu
        live = sorted(trip.live_at - due for trip in trips())
        lost = max(0, *(TURN_SECONDS - trip.turn_left for trip in trips()))
        tables = len({trip.table for trip in trips()})
        print(
            f"round {number}: {tables} tables dealt and their {len(live)} players told "
            f"{max(trip.told_at for trip in trips()) - due:.2f} s after it was due; half were live "
            f"at their table after {live[len(live) // 2]:.1f} s and all after {live[-1]:.1f} s; "
            f"server CPU {cpu:.1f} s; a turn's clock ran for at most "
            f"{lost:.1f} s before its player came",
            flush=True,
        )

    def report_way_back(self):
        took = sorted(
            trip.way_back for one in self.players for trip in one.trips.values() if trip.way_back
        )
        print(
            f"between rounds: {len(took)} players were live on the night's page again, half within "
            f"{took[len(took) // 2]:.1f} s of leaving their result and all within {took[-1]:.1f} s"
            if took
            else "between rounds: nobody was back on the night's page before the next deal"
        )

    async def until(self, is_so):
        while not is_so():
            assert all(server.process.poll() is None for server in self.site.servers)
            await asyncio.sleep(0.05)

    def _new_player(self):
        port, checkout = random.choice(self.site.ports), self.site.servers[0].source
        return Player(port, self.path, checkout=checkout)

    def _attend(self, player):
        self.players.append(player)
        self.tasks.append(self._group.create_task(player.attend()))
