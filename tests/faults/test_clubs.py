"""A club's game on two processes, which are both killed while it is being counted."""

import psycopg

from tests.faults.callers import visitor
from tests.support.services import wait_until
from tests.support.visitors import Page, play_to_the_end

BLOCKED = """
    SELECT 1 FROM pg_stat_activity
    WHERE wait_event_type = 'Lock' AND query LIKE 'INSERT INTO "clubs_placing"%'
"""


def test_a_game_counts_once_through_a_kill(site):
    ada, bayo = (visitor(site, one, number) for number, one in enumerate(site.arrange("people", 2)))
    club = ada.post("/clubs/", name="Stormy club").url.path
    site.rows("""UPDATE clubs_club SET house_rules = '{"hand_size": 3, "turn_seconds": 300}'""")
    bayo.post(f"{club}join/")
    [code] = {one.open(f"{club}play/") for one in (ada, bayo)}
    bayo.post(f"/t/{code}/start/")

    with psycopg.connect(site.servers[0].environment["DATABASE_URL"]) as blocker:
        # This stops the count halfway, with the game marked as counted and nobody placed.
        blocker.execute("LOCK TABLE clubs_placing IN SHARE MODE")
        play_to_the_end(ada.watch(code), bayo.watch(code))
        wait_until(lambda: site.rows(BLOCKED))
        site.kill()
    assert site.rows("SELECT count(*) FROM clubs_clubgame") == [(0,)]
    site.start()

    rows = wait_until(lambda: Page(ada.get(club).text).all("[data-player]"))
    assert [row["data-points"] for row in rows] == ["2", "-2"]
    assert site.rows("SELECT games FROM clubs_total") == [(1,), (1,)]
    site.check_played()
    assert "Traceback" not in site.log
