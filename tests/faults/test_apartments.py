"""Doors and purchases, with the people concerned on different processes."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from lounge.realtime.sockets import LOOK_AGAIN
from tests.faults.callers import visitor
from tests.guards.lines import is_refused, until_closed
from tests.support.rooms import RoomTab
from tests.support.services import wait_until


@pytest.fixture
def neighbours(site):
    """An owner on the first process, a caller on the second, and the address of the room."""
    people = site.arrange("people", 2)
    owner, caller = (visitor(site, person, process) for process, person in enumerate(people))
    owner.person, caller.person = people
    return owner, caller, owner.get("/home/").url.path


def give(site, person, amount):
    site.rows(
        "INSERT INTO home_ledgerentry (user_id, amount, reason, prize_for, at) "
        f"VALUES ({person['id']}, {amount}, 'win', '', now())"
    )


def furnish(site, owner, table):
    """Buy a table and put it in the room. Gives its code."""
    owner.post("/shop/buy/", item=table)
    owner.post("/home/table/", table=table)
    [(code,)] = site.rows(
        "SELECT code FROM tables_table t JOIN home_apartment a ON a.table_id = t.id "
        f"WHERE a.owner_id = {owner.person['id']}"
    )
    return code


def test_a_door_and_a_new_table_reach_a_visitor_on_the_other_process(site, neighbours):
    owner, caller, path = neighbours
    name, code = caller.person["name"], furnish(site, owner, "raffia")
    owner.post("/home/door/", door="knock")
    room = RoomTab(owner, path)
    assert is_refused(caller, f"/ws/t/{code}/")

    caller.post(f"{path}knock/")
    doorstep = RoomTab(caller, path)
    room.until(lambda tab: f"{name} is knocking" in tab.text("#knocks"))
    owner.post("/home/let-in/", visitor=caller.person["id"])
    doorstep.until_sent_elsewhere()
    inside, watching = RoomTab(caller, path), caller.watch(code)
    room.until(lambda tab: name in tab.text("#floor"))

    give(site, owner.person, 150)
    furnish(site, owner, "ankara")
    watching.until(lambda tab: tab.all("#layout.look-ankara"))
    inside.until(lambda tab: tab.all("#floor .look-ankara"))

    owner.post("/home/door/", door="closed")
    inside.until_sent_elsewhere()
    assert until_closed(watching.socket)[0] == LOOK_AGAIN
    assert is_refused(caller, f"/ws/t/{code}/")


@pytest.mark.parametrize("wanted", [("ankara", "ankara"), ("ankara", "akwete")])
def test_purchases_made_on_both_processes_at_once_spend_each_coin_once(site, wanted):
    [person] = site.arrange("people", 1)
    tabs = [visitor(site, person, process) for process in range(2)]
    give(site, person, 200)
    for tab in tabs:
        tab.get("/")

    address = site.servers[0].environment["DATABASE_URL"]
    with ThreadPoolExecutor(2) as threads, psycopg.connect(address) as holder:
        # Neither purchase can be written until both are under way.
        holder.execute("LOCK home_ledgerentry IN SHARE MODE")
        answers = threads.map(lambda tab, item: tab.post("/shop/buy/", item=item), tabs, wanted)
        wait_until(lambda: site.rows("SELECT count(*) FROM pg_locks WHERE NOT granted") == [(2,)])

    assert sorted("table is yours" in answer.text for answer in answers) == [False, True]
    [(bought, balance)] = site.rows(
        "SELECT count(furniture_id), sum(amount) FROM home_ledgerentry "
        f"WHERE user_id = {person['id']}"
    )
    assert (bought, balance) in [(1, 150), (1, 50)]


def test_people_come_and_go_with_no_message_between_processes(site, neighbours):
    owner, caller, path = neighbours
    site.redis.kill()
    try:
        room, inside = RoomTab(owner, path), RoomTab(caller, path)
        room.until(lambda tab: caller.person["name"] in tab.text("#floor"))
        inside.socket.close()
        room.until(lambda tab: caller.person["name"] not in tab.text("#floor"))
    finally:
        site.redis.start()
