import pytest

from lounge.champions.models import Win
from lounge.lib.admin import HistoryAdmin
from lounge.tables import codes, seating
from lounge.tables.models import Game, HousePlayer, RulePreset, Table
from tests.support.results import regular, result
from tests.support.rules import submit, words
from tests.support.tables import make_user, waiting_table

GAMES, WINS, TABLES = "/admin/tables/game/", "/admin/champions/win/", "/admin/tables/table/"


def found(staff, path, typed="", **query):
    return list(staff.get(path, {"q": typed, **query}).context["cl"].result_list)


@pytest.mark.parametrize(
    ("fields", "spellings"),
    [
        ({"name": "Chịọma"}, ["CHỊỌMA", "chioma", "Chi\u0323o\u0323ma", "ioma"]),
        ({"name": "Ɗan Sa'adu"}, ["dan sa’adu", "saadu"]),
        (
            {"name": "Guest 4821", "is_guest": True, "nickname": "Chidi"},
            ["Chidi (guest)", "chidi", "Guest 4821"],
        ),
    ],
)
def test_every_list_finds_a_name_as_it_is_shown_or_typed(staff, fields, spellings):
    player, other = make_user(**fields), regular("Bisi")
    game, table = result(player, other), waiting_table(player)
    result(other, regular()), waiting_table(other)
    for typed in spellings:
        assert found(staff, "/admin/accounts/user/", typed) == [player]
        assert found(staff, GAMES, typed) == [game]
        assert found(staff, WINS, typed) == [game.wins.get()]
        assert found(staff, TABLES, typed) == [table]
    assert found(staff, TABLES, f"{player.name}’s table") == [table]
    assert found(staff, GAMES, "?!") == []


def test_tables_games_and_rules_are_found_as_they_are_shown(staff):
    table = Table.objects.create(preset=RulePreset.objects.first(), kind="standing", name="Ọjà Oba")
    game, other = result(regular(), regular(), table=table), result(regular(), regular())
    ways_to_a_table = [codes.spaced(table.code), f"x.ng/t/{table.code}/,", "OJA"]
    for typed in ways_to_a_table:
        assert found(staff, TABLES, typed) == [table]
    for typed in [*ways_to_a_table, game.key, f"https://x.ng/games/{game.key}/.", str(game)]:
        assert found(staff, GAMES, typed) == [game]
        assert found(staff, WINS, typed) == [game.wins.get()]

    Game.objects.filter(pk=other.pk).update(rules_name="Ọjà, house rules")
    assert found(staff, GAMES, "oja") == [other, game]
    assert found(staff, GAMES, "oja", state="playing") == []
    assert [one.slug for one in found(staff, "/admin/tables/rulepreset/", "naija-CLASSIC")] == [
        "naija-classic"
    ]


def test_a_long_list_is_not_counted_but_every_row_can_be_reached(staff, monkeypatch):
    monkeypatch.setattr(HistoryAdmin, "list_per_page", 1)
    ada, bisi = regular("Ada"), regular("Bisi")
    games = [result(ada, bisi) for _ in range(8)]
    for typed in "", "ada":
        assert "6+ games" in words(staff.get(GAMES, {"q": typed}), ".paginator")
        assert "8 games" in words(staff.get(GAMES, {"q": typed, "p": 6}), ".paginator")
        assert found(staff, GAMES, typed, p=8) == games[:1]

    everything = {"action": "void", "select_across": 1, "index": 0, "reason": "Farming"}
    staff.post(f"{WINS}?q=ada", everything | {"_selected_action": Win.objects.last().pk})
    assert Win.objects.filter(void_reason="Farming").count() == 8


@pytest.mark.parametrize("name", ["B0la", "Baba Lud0", "Admin", "Guest 12"])
def test_a_house_player_cannot_pass_for_anyone(staff, name):
    make_user("Bola")
    house = HousePlayer.objects.get(name="Madam Titi")
    path = f"/admin/tables/houseplayer/{house.pk}/change/"
    assert words(submit(staff, path, "#houseplayer_form", name=name), ".field-name .errorlist")


def test_no_two_standing_tables_share_a_name(staff):
    def add():
        return submit(staff, f"{TABLES}add/", "#table_form", name="under the mango tree")

    assert "Another standing table" in words(add(), ".field-name .errorlist")
    with seating.changing(Table.objects.get(name="Under the Mango Tree")) as table:
        seating.clear(table, "", close=True)
    assert add().status_code == 302
