"""Staff act on one process, and it reaches players on the other."""

import pytest

from lounge.realtime.sockets import LOOK_AGAIN
from tests.faults.callers import visitor
from tests.guards.lines import until_closed
from tests.support.hall import LoungeTab
from tests.support.services import wait_until
from tests.support.visitors import Page, play_to_the_end

SLOW_CLOCK = {"turn_seconds": 300}


@pytest.fixture
def staff(site):
    return visitor(site, site.arrange("superuser"), 0)


@pytest.fixture
def game(site):
    """A game in play on the second process: its table, with an id, and each player's tab."""
    [[table]] = site.arrange("tables", (1, SLOW_CLOCK, (5, 200)))
    [(table["id"],)] = site.rows(f"SELECT id FROM tables_table WHERE code = '{table['code']}'")
    return table, [visitor(site, person, 1).watch(table["code"]) for person in table["people"]]


def act(staff, model, action, row, **fields):
    return staff.post(f"/admin/{model}/", action=action, _selected_action=row, sure="yes", **fields)


def test_the_front_page_counts_both_processes_and_says_when_redis_is_away(site, staff, game):
    def shown(selector):
        return Page(staff.get("/admin/").text).text(selector)

    table, tabs = game
    tabs.append(visitor(site, table["people"][0], 0).watch(table["code"]))
    wait_until(lambda: len(site.rows("SELECT 1 FROM desk_headcount WHERE people != '[]'")) >= 2)
    # Whoever another test left behind is counted for a minute.
    wait_until(lambda: shown("[data-now=people]") == "2", seconds=120)
    assert "Redis is well" in shown(".services")
    site.redis.kill()
    wait_until(lambda: "Redis is not answering" in shown(".services"))

    # With no message between them, the other process finds it in the database.
    times = {"starts_at": "2020-01-01T00:00", "ends_at": "2999-01-01T00:00"}
    staff.post("/admin/desk/announcement/add/", text="Back soon", **times)
    for tab in tabs:
        tab.until(lambda tab: "Back soon" in tab.text("#announcement"))
    site.redis.start()
    act(staff, "desk/announcement", "end", *site.rows("SELECT id FROM desk_announcement")[0])


@pytest.mark.parametrize(
    ("action", "told"), [("close", "Staff closed it"), ("reset", "Staff reset this table")]
)
def test_closing_or_resetting_a_table_ends_its_game(site, staff, game, action, told):
    table, tabs = game
    act(staff, "tables/table", action, table["id"])
    for tab in tabs:
        tab.until(lambda tab: told in tab.text() and not tab.moves)
    assert site.rows(
        'SELECT m."move", m."by" FROM tables_move m JOIN tables_game g ON g.id = m.game_id '
        f"WHERE g.table_id = {table['id']} ORDER BY m.seq DESC LIMIT 1"
    ) == [("close", "staff")]


def test_a_suspended_player_is_cut_off_and_the_house_plays_their_cards(site, staff, game):
    table, (suspended, other) = game
    person = table["people"][0]
    act(staff, "accounts/user", "suspend", person["id"], length="24", reason="Stalling")
    assert until_closed(suspended.socket)[0] == LOOK_AGAIN
    assert not visitor(site, person, 1).page(table["code"]).hand
    play_to_the_end(other)
    site.idle.add(person["name"])
    site.check_played()


def test_a_new_standing_table_appears_in_the_lounge_and_a_new_name_at_the_table(site, staff):
    player = visitor(site, site.arrange("people", 1)[0], 1)
    lounge = LoungeTab(player)
    [(preset,)] = site.rows("SELECT id FROM tables_rulepreset WHERE is_default")
    form = {"preset": preset, "size": 4, "public": "on"}

    staff.post("/admin/tables/table/add/", name="The Verandah", **form)
    lounge.until(lambda tab: "The Verandah" in tab.text("#open-tables"))

    [(row, code)] = site.rows("SELECT id, code FROM tables_table WHERE name = 'The Verandah'")
    tab = player.watch(code)
    staff.post(f"/admin/tables/table/{row}/change/", name="The Balcony", **form)
    tab.until(lambda tab: "The Balcony" in tab.text())
