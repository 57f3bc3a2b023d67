"""The lounge, with its people on different processes."""

from lounge.realtime.models import LAPSES_AFTER
from tests.faults.callers import visitor
from tests.support.hall import LoungeTab
from tests.support.services import wait_until
from tests.support.visitors import play_to_the_end


def test_the_lounge_spans_processes_and_outlives_redis_and_one_of_them(site):
    people = ada, bayo = site.arrange("people", 2)
    near = [visitor(site, person, process) for process, person in enumerate(people)]
    through_nginx = [visitor(site, person) for person in people]
    tabs = [LoungeTab(caller) for caller in near]
    for tab in tabs:
        tab.shows("#headcount", "2 here")

    site.redis.kill()
    try:
        for caller in through_nginx:
            caller.post("/quick/")
        wait_until(lambda: "/quick/" not in [caller.get("/quick/").url.path for caller in near])
        [(code,)] = site.rows("SELECT code FROM tables_table WHERE kind = 'quick'")
        site.idle.add(code)
        for caller in through_nginx:
            caller.post(f"/t/{code}/leave/")

        code = through_nginx[0].open(public="on")
        tabs[1].until(lambda tab: ada["name"] in tab.text("#open-tables"))
        through_nginx[0].post(f"/t/{code}/invite/", person=bayo["id"])
        tabs[1].until(lambda tab: ada["name"] in tab.text(".invitation"))
        through_nginx[1].post(tabs[1].all(".invitation .go")[0]["formaction"])
        tabs[1].shows("#invitations", "")
    finally:
        site.redis.start()

    quick_game = "size = 2, house_rules = '{\"hand_size\": 3}', version = version + 1"
    site.rows(f"UPDATE tables_table SET {quick_game} WHERE code = '{code}'")
    through_nginx[0].post(f"/t/{code}/start/")
    play_to_the_end(*(caller.watch(code) for caller in near))
    site.check_played()
    for tab in tabs:
        tab.until(lambda tab: {ada["name"], bayo["name"]} & _champions(tab))

    site.servers[1].kill()
    # Nothing renews what the dead process said, so it is enough to hurry the clock once.
    site.rows(
        "UPDATE realtime_presence "
        f"SET seen_at = seen_at - interval '{LAPSES_AFTER.seconds} seconds'"
    )
    tabs[0].shows("#people", ada["name"])


def _champions(tab):
    return {row["data-player"] for row in tab.all("[data-player]")}
