"""One night on two processes, which are both killed at each moment that could lose something."""

import psycopg

from tests.faults.callers import visitor
from tests.support.night_points import owed
from tests.support.services import wait_until
from tests.support.visitors import Page, play_to_the_end

ROUNDS = 3
RESULTS = f"""
    SELECT p.game_id, username, p.place, p.left, own_moves, turn_moves FROM tables_player p
    JOIN accounts_user u ON u.id = user_id JOIN nights_roundgame f ON f.game_id = p.game_id
    WHERE f.round <= {ROUNDS} AND f.scored
"""
BLOCKED = """
    SELECT 1 FROM pg_stat_activity
    WHERE wait_event_type = 'Lock' AND query LIKE 'INSERT INTO "nights_score"%'
"""


def test_a_night_outlives_kills_between_rounds_during_seating_and_in_the_final(site):
    host, *people = site.arrange("people", 7)
    organiser = visitor(site, host, 0)
    players = [visitor(site, person, number % 2) for number, person in enumerate(people)]
    night = organiser.post("/nights/", name="Stormy night", rounds=ROUNDS).url.path
    short = '{"hand_size": 3, "turn_seconds": 300}'
    site.rows(f"UPDATE nights_night SET settings = settings || '{short}'")
    for player in players:
        player.post(f"{night}join/")

    def tables(seated):
        """Each player asks for the page until so many have a table, and those go to it."""

        def links():
            pages = {one: Page(one.get(night).text).all("a[data-my-table]") for one in players}
            found = {one: link[0]["href"] for one, link in pages.items() if link}
            return len(found) == seated and found

        return [one.watch(link.split("/")[2]) for one, link in wait_until(links).items()]

    def shown():
        rows = Page(organiser.get(night).text).all("[data-player]")
        return {row["data-player"]: float(row["data-points"]) for row in rows}

    def play_and_pause():
        organiser.post(f"{night}pause/")
        play_to_the_end(*tables(6))
        wait_until(lambda: site.rows("SELECT phase FROM nights_night") == [("break",)])

    def games():
        return site.rows("SELECT count(*) FROM tables_game")[0][0]

    organiser.post(f"{night}start/")
    play_and_pause()
    after_one = shown()
    site.kill()
    # The break runs out meanwhile, so both processes wake to a round that is due.
    site.rows("UPDATE nights_night SET due_at = now()")
    site.start()
    tables(6)
    assert (games(), shown()) == (4, after_one)

    play_and_pause()
    with psycopg.connect(site.servers[0].environment["DATABASE_URL"]) as blocker:
        # This stops the seating at its last statement, with every table made and dealt.
        blocker.execute("LOCK TABLE nights_score IN SHARE MODE")
        organiser.post(f"{night}resume/")
        wait_until(lambda: site.rows(BLOCKED))
        site.kill()
    assert games() == 4
    site.start()
    play_to_the_end(*tables(6))

    finalists = tables(4)
    earned = shown()
    mover = next(tab for tab in finalists if "market" in tab.moves)
    step = mover.step
    mover.send("market")
    for tab in finalists:
        tab.until(lambda tab: tab.step > step)
    hands = [tab.hand for tab in finalists]
    site.kill()
    site.start()
    finalists = tables(4)
    assert [tab.hand for tab in finalists] == hands
    play_to_the_end(*finalists)

    wait_until(lambda: "data-night-over" in organiser.get(night).text)
    [(winner,)] = site.rows(
        "SELECT username FROM tables_player JOIN accounts_user u ON u.id = user_id "
        "WHERE won AND game_id = (SELECT max(id) FROM tables_game)"
    )
    assert next(iter(shown())) == winner
    assert shown() == earned == owed(site.rows(RESULTS))
    assert (games(), round(sum(earned.values()))) == (2 * ROUNDS + 1, 3 * 6 * ROUNDS)
    site.check_played()
    assert "Traceback" not in site.log
