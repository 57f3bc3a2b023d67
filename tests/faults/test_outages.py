"""Fifty games under way, and then something breaks."""

import re
import time
from contextlib import ExitStack
from itertools import pairwise
from math import inf

import pytest

from lounge.tables.values.entries import TABLE_EVENTS
from tests.faults.callers import visitor
from tests.faults.crowd import Crowd
from tests.faults.site import get, quoted
from tests.support.services import wait_until

GAMES = 50
SHORT_TURN = 5
# Few moves, and a clock that a slow machine cannot run out.
QUICK = {"hand_size": 3, "turn_seconds": 300}


class Evening:
    """The fifty, a few games that end about when the fault strikes, and one on a short clock."""

    def __init__(self, site, crowd, long):
        self.site, self.crowd, self.long = site, crowd, long
        self.outages = []
        rules, lengths = ({}, (30, 200)) if long else (QUICK, (11, 16))
        fifty, ending, [self.timed] = site.arrange(
            "tables",
            (GAMES, rules, lengths),
            (6, QUICK, (4, 8)),
            (1, {"turn_seconds": SHORT_TURN}, None),
        )
        self.codes = [table["code"] for table in fifty + ending]
        self.fifty, self.ending = crowd.seat(fifty), crowd.seat(ending)
        self.players = self.fifty + self.ending
        crowd.seat([self.timed])
        site.idle.add(self.timed["code"])
        self._step = 1
        self._log_from = [len(server.log) for server in site.servers]

    def get_under_way(self):
        wait_until(lambda: all(one.connected for one in self.crowd.people), "everyone to connect")
        assert min(self.site.metric("whot_sockets")) > 0
        self.play_on()

    def let_play(self):
        """Two more steps for each game, so that a slow machine plays no more than a fast one."""
        self._step += 2
        for person in self.players:
            person.stops_at = max(person.stops_at, self._step)

    def play_on(self):
        self.let_play()
        wait_until(lambda: all(one.table[0] == self._step for one in self.fifty), "moves", 120)

    def get_busy(self):
        """Return with moves in flight and the first results coming in."""
        self.let_play()
        for person in self.ending:
            person.stops_at = inf
        wait_until(lambda: any(person.over for person in self.ending), "a first result")

    def start_short_clock(self):
        visitor(self.site, self.timed["people"][0]).post(f"/t/{self.timed['code']}/start/")

    def stay_down(self, since):
        """Keep an outage going until a turn would have run out in it."""
        time.sleep(max(0, since + (50 if self.long else SHORT_TURN + 1.5) - time.time()))
        self.outages.append((since, time.time()))

    def see_moves_refused(self):
        def all_told():
            told = {one.code for one in self.fifty if one.told_to_try_again}
            return len(told) == GAMES

        for person in self.fifty:
            person.told_to_try_again = 0
        wait_until(all_told, "every table to be told to try again")
        wait_until(lambda: all(one["database"] == "down" for one in self.site.health()))
        assert get(self.site, "/healthz").status_code == 503
        page = get(self.site, f"/t/{self.codes[0]}/")
        assert (page.status_code, "try again" in page.text) == (503, True)

    def check(self):
        self.site.wait_until_healthy()
        self.play_on()
        wait_until(self._all_see_the_log, "every viewer to see the table that the log holds")
        for person in self.players:
            person.stops_at = inf
        wait_until(lambda: all(one.over for one in self.players), "every game to end", 300)
        self.site.check_played(at_least=GAMES * self._step)
        histories = self.site.histories(self.codes)
        for person in self.players:
            self._check_against_log(person, histories[person.code])
        self._check_results(histories)
        self._check_short_clock()
        self._check_logs()

    def _all_see_the_log(self):
        if not all(one.connected for one in self.crowd.people):
            return False
        now = {code: history[-1][1] for code, history in self.site.histories(self.codes).items()}
        return all(
            one.over if now[one.code].ending else one.table == as_seen(now[one.code], one.seat)
            for one in self.players
        )

    def _check_against_log(self, person, history):
        assert person.shown <= {as_seen(state, person.seat) for _, state in history}
        for (_, before), (entry, _) in pairwise(history):
            # A call is never stale, so it alone may land on a later step.
            if entry.seat == person.seat and entry.move not in {*TABLE_EVENTS, "last-card"}:
                assert (before.step, entry.move) in person.sent

    def _check_results(self, histories):
        games = f"(SELECT game_id FROM tables_table WHERE code IN ({quoted(self.codes)}))"
        unannounced = f"SELECT id FROM tables_game WHERE id IN {games} AND NOT announced"
        wait_until(lambda: not self.site.rows(unannounced), "every result to be announced")
        winners = [
            (code, seat) for code, log in histories.items() for seat in log[-1][1].game.winners
        ]
        wins = self.site.rows(
            "SELECT t.code, w.seat, w.verdict, COALESCE(s.wins, 0) FROM champions_win w "
            "JOIN tables_table t ON t.game_id = w.game_id "
            "LEFT JOIN champions_wincount s ON s.user_id = w.user_id AND s.span = 'all' "
            f"WHERE w.game_id IN {games}"
        )
        paid = f"SELECT count(*) FROM home_ledgerentry WHERE reason = 'win' AND game_id IN {games}"
        assert self.site.rows(paid) == [(len(winners),)]
        assert len(winners) >= len(self.codes)
        assert sorted(wins) == sorted((code, seat, "fair", 1) for code, seat in winners)

    def _check_short_clock(self):
        if not self.outages:
            return
        (down, up), code = self.outages[0], self.timed["code"]

        def timeouts():
            log = self.site.histories([code])[code][1:]
            return [entry.at for entry, _ in log if entry.by == "clock" and entry.at > down]

        assert wait_until(timeouts, "the clock to run again")[0] >= up + SHORT_TURN

    def _check_logs(self):
        for server, start in zip(self.site.servers, self._log_from, strict=True):
            log = server.log[start:]
            assert "Traceback" not in log, log
            assert "Unavailable: /healthz" not in log, log
            assert not re.search(r"[0-9a-f]{64}|(circle|star|cross)-\d", log), log


def as_seen(state, seat):
    view = state.game.view(seat)
    return state.step, str(view.call_card), tuple(sorted(map(str, view.hand)))


def kill_one(site, evening):
    site.servers[0].kill()
    evening.play_on()
    site.start()


def kill_all(site, evening):
    evening.start_short_clock()
    site.kill()
    down = time.time()
    away = get(site, "/", headers={"HX-Request": "true"})
    assert (away.status_code, "your game is safe" in away.text) == (503, True)
    assert "HX-Reswap" not in away.headers
    evening.stay_down(down)
    site.start()


def restart_in_turn(site, evening):
    for server in site.servers:
        server.process.terminate()
        while server.process.poll() is None:
            assert get(site, "/healthz").status_code == 200
        assert server.process.returncode == 0
        server.start()
        evening.let_play()
    assert {code for person in evening.players for code in person.close_codes} == {1012}


def kill_redis(site, evening):
    site.redis.kill()
    wait_until(lambda: site.health() == [{"database": "ok", "redis": "down"}] * 2)
    evening.play_on()
    assert visitor(site).post("/tables/").status_code == 200
    site.redis.start()


def restart_postgresql(site, evening):
    evening.start_short_clock()
    with ExitStack() as outage:
        site.postgres.stop("immediate")
        outage.callback(site.postgres.start)
        without_database(evening)


def freeze_postgresql(site, evening):
    evening.start_short_clock()
    with site.postgres.frozen():
        without_database(evening)


def without_database(evening):
    down = time.time()
    evening.let_play()
    evening.see_moves_refused()
    shown = [person.table for person in evening.fifty]
    evening.see_moves_refused()
    evening.stay_down(down)
    assert [person.table for person in evening.fifty] == shown


def live_through(fault, site, request):
    long = request.config.getoption("--long", default=False)
    for _ in range(5 if long else 1):
        with Crowd(site.url) as crowd:
            evening = Evening(site, crowd, long)
            evening.get_under_way()
            evening.get_busy()
            fault(site, evening)
            evening.check()


@pytest.mark.parametrize(
    "fault",
    [kill_one, kill_all, restart_in_turn, kill_redis, restart_postgresql, freeze_postgresql],
)
def test_two_processes_lose_nothing(fault, site, request):
    live_through(fault, site, request)


def test_sqlite_loses_nothing(sqlite_site, request):
    live_through(kill_all, sqlite_site, request)
