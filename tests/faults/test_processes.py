"""Two processes, started together on a new database with a data folder each, are one site."""

import re

import httpx

from lounge.realtime import sockets
from tests.faults.callers import visitor
from tests.faults.site import METRICS_TOKEN
from tests.guards.lines import until_closed, until_heard
from tests.support.services import frozen, wait_until
from tests.support.visitors import play_to_the_end


def test_people_on_different_processes_meet_play_and_reach_the_board(site):
    people = site.arrange("people", 2)
    ada, bayo = (visitor(site, person, process) for process, person in enumerate(people))
    wall = ada.connect("/ws/")
    room = bayo.connect("/ws/")
    until_heard(wall, people[1]["name"])

    code = ada.open(rules="lagos-hotel", seats=2)
    ada.post(f"/t/{code}/invite/", person=people[1]["id"])
    bayo.post(re.search(r"/invitations/\d+/accept/", until_heard(room, "/accept/"))[0])
    tabs = ada.watch(code), bayo.watch(code)
    ada.post(f"/t/{code}/start/")
    play_to_the_end(*tabs)
    site.check_played()

    [(winner,)] = wait_until(
        lambda: site.rows(
            "SELECT username FROM champions_win JOIN accounts_user u ON u.id = user_id"
        )
    )
    for connection in (wall, room):
        assert winner in until_heard(connection, "data-wins")
    assert min(site.metric("whot_moves_total")) > 0


def test_a_tables_pages_and_sockets_go_to_one_process(site):
    [tables] = site.arrange("tables", (20, {}, None))
    holders, used, caller = {True: set(), False: set()}, set(), visitor(site)
    for table in tables:
        logged = len(site.nginx.access_log.read_text()) if site.nginx.access_log.exists() else 0
        for path in ["/t/{}/moves/", "/ws/t/{}/"] * 4:
            caller.get(path.format(table["code"]))

        def processes(logged=logged):
            lines = site.nginx.access_log.read_text()[logged:].splitlines()
            return len(lines) == 8 and {line.split()[-1] for line in lines}

        reached, is_routed = wait_until(processes), table["code"][0] not in site.nginx.UNROUTED
        holders[is_routed].add(len(reached))
        used |= reached
    assert holders[True] == {1}
    assert 2 in holders[False]
    assert len(used) == 2


def test_limits_and_sign_outs_reach_across_processes(site):
    [person] = site.arrange("people", 1)
    here, there = visitor(site, person, 0), visitor(site, person, 1)

    oldest = here.connect("/ws/")
    until_heard(oldest, " ")
    newer = [there.connect("/ws/") for _ in range(sockets.SOCKETS_FOR_A_USER)]
    assert until_closed(oldest)[0] == sockets.TOO_MANY_TABS

    def is_throttled(caller):
        return caller.get("/t/ACDEFGHJ/").status_code == 429

    # Tried again in case the minute turns between the two.
    assert any(wait_until(lambda: is_throttled(here)) and is_throttled(there) for _ in range(2))

    here.post("/accounts/logout/")
    assert {until_closed(connection)[0] for connection in newer} == {sockets.LOOK_AGAIN}


def test_a_hung_redis_is_noticed_and_holds_up_no_page(site):
    with frozen(site.redis.process):
        wait_until(lambda: site.log.count("Redis is not answering") == 2)
        assert site.health() == [{"database": "ok", "redis": "down"}] * 2
        site.idle.add(visitor(site).open("/play/"))
    site.wait_until_healthy()
    assert site.log.count("Redis is back") == 2


def test_https_is_kept_to_and_metrics_stay_inside(site):
    plain = httpx.get(f"http://127.0.0.1:{site.nginx.plain_port}/rules/")
    assert plain.headers["Location"] == f"{site.url}/rules/"
    ada = visitor(site)
    site.idle.add(code := ada.open("/play/"))
    assert all(cookie.secure for cookie in ada.http.cookies.jar)
    assert "max-age" in ada.get("/").headers["Strict-Transport-Security"]
    assert ada.watch(code).hand
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    assert ada.get("/metrics", headers=headers).status_code == 404
    assert "GET /t 200" in site.nginx.access_log.read_text()
    assert code not in site.nginx.access_log.read_text()
