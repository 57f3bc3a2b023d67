import pytest

from lounge.tables.games import records
from tests.support.tables import append, dealt_table, make_user, play_out
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def test_a_game_in_progress_has_no_replay(client):
    table = dealt_table(ada := make_user())
    client.force_login(ada)
    assert client.get(f"/games/{table.game.key}/").status_code == 404


def test_a_link_to_any_move_shows_every_hand_as_it_was(client):
    table = dealt_table(make_user(), seats=3, house_rules={"match": "elimination"})
    game = play_out(table)
    games = list(records.record_of(game).replay())
    for move in (0, 1, len(games) // 2, len(games) - 1):
        page = Page(client.get(f"/games/{game.key}/?move={move}").text)
        open_hands = [page.all(f"#open-{seat} [data-card]") for seat in (1, 2)]
        shown = [page.hand, *([card["data-card"] for card in hand] for hand in open_hands)]
        assert shown == [list(map(str, games[move].view(seat).hand)) for seat in range(3)]
        assert page.moves == []
    assert "the match" in page.text("#prompt")
    assert table.code not in str(page.soup)


@pytest.mark.parametrize(("asked", "shown"), [("-3", 0), ("x", 0), ("9" * 5000, 0), ("99", 2)])
def test_a_move_out_of_range_shows_the_nearest(client, asked, shown):
    table = dealt_table(make_user())
    play_out(table, until=lambda game: game.turn_moves == 1)
    append(table, (0, "leave"))
    page = Page(client.get(f"/games/{table.game.key}/?move={asked}&seat={asked}").text)
    assert page.all("#actions")[0]["data-at"] == str(shown)


@pytest.mark.parametrize("public", [False, True])
def test_only_its_players_are_given_a_private_games_link(client, public):
    table = dealt_table(ada := make_user(), public=public)
    key = play_out(table).key
    assert (key in client.get(table.get_absolute_url()).text) is public
    client.force_login(ada)
    assert key in client.get(table.get_absolute_url()).text


def test_it_names_the_seat_at_the_bottom_and_people_lead_to_their_profiles(client):
    ada, bayo = make_user("Ada"), make_user("Bayo")
    game = play_out(dealt_table(ada, bayo, seats=3))
    client.force_login(bayo)
    for query, name in (("", "Bayo"), ("?seat=0", "Ada")):
        page = Page(client.get(f"/games/{game.key}/{query}").text)
        assert (page.text(".whose .name"), page.text(".seats [aria-current]")) == (name, name)
        links = {link["href"] for link in page.all("a.name")}
        assert links == {ada.get_absolute_url(), bayo.get_absolute_url()}
    assert page.text("#share-sheet [data-link]") == f"http://testserver/games/{game.key}/"
    assert client.get(page.all("#share-sheet img")[0]["src"]).status_code == 200
