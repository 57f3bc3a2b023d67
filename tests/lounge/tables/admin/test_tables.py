import pytest
from django.core.exceptions import ValidationError

from accounts import names
from lounge.tables import codes, seating
from lounge.tables.models import Game, HousePlayer, RulePreset, Table
from lounge.tables.seating import dealing
from tests.support.rules import make_staff, soup, submit, words
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from whot import PRESETS

LIST, FORM = "/admin/tables/table/", "#table_form"


@pytest.fixture
def mango():
    return Table.objects.get(name="Under the Mango Tree")


def edit(staff, table, **typed):
    response = submit(staff, f"{LIST}{table.pk}/change/", FORM, **typed)
    table.refresh_from_db()
    return response


def preset(slug):
    return RulePreset.objects.get(slug=slug).pk


def listed(staff, path, **query):
    return [link.text for link in soup(staff.get(path, query)).select("#result_list tbody th a")]


def test_a_new_install_has_standing_public_tables(db):
    tables = Table.objects.open()
    assert len(tables) == len({table.code for table in tables}) == 4
    assert len({table.next_secret for table in tables}) == 4
    assert all(table.kind == "standing" and table.public for table in tables)


def test_staff_set_out_a_standing_table(staff):
    typed = {"name": "Corner", "preset": preset("lagos-hotel"), "rules_locked": "on"}
    assert "at most 4 players" in words(submit(staff, f"{LIST}add/", FORM, size=5, **typed))
    submit(staff, f"{LIST}add/", FORM, size=3, **typed)
    table = Table.objects.get(name="Corner")
    assert (table.kind, table.size) == ("standing", 3)
    assert (table.public, table.rules_locked) == (True, True)
    assert table.rules == PRESETS["lagos-hotel"]


def test_an_edit_keeps_the_people_and_drops_the_hosts_rules(staff, mango):
    people = [make_user() for _ in range(4)]
    for person in people:
        seating.sit(mango, person)
    seating.stand(mango, people[0])
    Table.objects.filter(pk=mango.pk).update(house_rules={"hand_size": 3})
    assert "3 people are seated" in words(edit(staff, mango, size=2), ".field-size")
    edit(staff, mango, name="Mango")
    assert mango.house_rules == {"hand_size": 3}
    edit(staff, mango, size=3, preset=preset("street"))
    assert mango.rules == PRESETS["street"]
    assert [seat.number for seat in mango.seats.all()] == [0, 1, 2]
    assert mango.host == people[1]


def test_an_edit_leaves_a_dealt_game_alone(staff, mango):
    people = [make_user() for _ in range(3)]
    for person in people:
        seating.sit(mango, person)
    seating.stand(mango, people[1])
    game = dealing.start(mango, people[0]).game
    assert "after the game" in words(edit(staff, mango, size=2))
    edit(staff, mango, preset=preset("street"))
    assert (mango.game, mango.preset.slug) == (game, "street")
    assert mango.game.rules == PRESETS["naija-classic"]
    assert mango.next_secret != game.secret


def test_a_players_own_table_is_not_staffs_to_edit(staff):
    owner = make_user()
    for table in waiting_table(make_user()), waiting_table(owner, kind="quick"):
        page = f"{LIST}{table.pk}/change/"
        assert "Naija Classic" in words(staff.get(page), ".field-preset")
        assert staff.post(page, {"public": "on"}).status_code == 403


def test_tables_and_games_can_be_searched_and_filtered(staff):
    playing, over = dealt_table(make_user("Chidi")), dealt_table(make_user("Bisi"))
    play_out(over)
    spoken = codes.spaced(playing.code).lower()
    for query in {"q": "chidi"}, {"q": spoken}, {"state": "playing"}:
        assert listed(staff, LIST, **query) == [str(playing)]
        assert listed(staff, "/admin/tables/game/", **query) == [str(playing.game)]
    assert listed(staff, "/admin/tables/game/", state="won") == [str(over.game)]
    for path in LIST, "/admin/tables/game/", "/admin/tables/move/", "/admin/tables/rulepreset/":
        links = soup(staff.get(path)).select("#changelist-filter li:last-child a")
        every_filter = "&".join(link["href"].removeprefix("?") for link in links)
        assert links
        assert staff.get(f"{path}?{every_filter}").status_code == 200, every_filter


@pytest.mark.parametrize(("action", "closed"), [("close", True), ("reset", False)])
def test_closing_or_resetting_asks_first_ends_the_game_and_says_why(
    lounge_db, client, action, closed
):
    player = make_user()
    table = dealt_table(player)
    client.force_login(make_staff())
    fields = {"action": action, "_selected_action": table.pk}
    assert "in the middle of a game" in words(client.post(LIST, fields))
    assert Table.objects.get(pk=table.pk).in_play
    client.post(LIST, fields | {"sure": "Yes"})
    table.refresh_from_db()
    assert (bool(table.closed_at), table.seats.count()) == (closed, 0)
    assert Game.objects.get().ending == "closed"
    client.force_login(player)
    assert f"Staff {action}" in words(client.get(table.get_absolute_url()))


def test_a_house_player_is_renamed_but_never_to_a_name_in_use(staff):
    make_user("Mama Nkechi")
    titi = HousePlayer.objects.first()
    page = f"/admin/tables/houseplayer/{titi.pk}/change/"
    for name, reason in [
        ("mama  NKECHI", "A member has"),
        ("bros emeka", "Another house player"),
        ("Ti\u202eti", "invisible"),
    ]:
        assert reason in words(submit(staff, page, "#houseplayer_form", name=name))
    submit(staff, page, "#houseplayer_form", name="Ìyá Basira")
    assert HousePlayer.objects.first().name == "Ìyá Basira"
    with pytest.raises(ValidationError, match="belongs to the house"):
        names.validate_unreserved("iya basira")
