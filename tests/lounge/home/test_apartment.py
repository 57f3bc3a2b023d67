from django.utils import timezone

from lounge.home import apartments, coins, door, export, furnishing, wall
from lounge.home.models import Apartment, LedgerEntry
from lounge.profiles import erasure
from lounge.realtime.models import PAGE_LOAD_LASTS, Presence
from lounge.tables import actions, seating
from lounge.tables.kinds import kind_of
from lounge.tables.models import Seat, Table
from lounge.tables.values.extras import Theme
from tests.support.homes import client_of, deal_at, get, give, post, won_by
from tests.support.tables import dealt_table, make_user


def test_a_place_is_for_members(db, client):
    for visitor in (client, client_of(make_user(is_guest=True))):
        assert "Sign up and move in" in get(visitor, "/home/").text()
    assert not Apartment.objects.exists()


def test_an_empty_room_points_to_the_shop_and_then_to_the_table_bought(owner):
    assert owner.get("/home/").url == owner.get("/home/").url
    assert get(owner, "/home/").all('#play a[href="/shop/"]')
    assert "You do not own that table" in post(owner, "/home/table/", table="raffia").text()
    post(owner, "/shop/buy/", item="raffia")
    assert get(owner, "/home/").text("#play") == "Put out the Raffia table"


def test_the_table_wears_the_look_that_is_out(flat, ada):
    give(ada, 150)
    coins.buy(ada, "ankara")
    furnishing.place(flat, "ankara")
    assert kind_of(flat.table).theme() == Theme(
        "look-ankara", "css/home-tables.css", "Room", flat.get_absolute_url(), flat.topic
    )
    assert kind_of(dealt_table(ada)).theme() == Theme()


def test_house_rules_outlast_packing_away_a_new_link_and_staff(lounge_db, flat, ada, tunde):
    rules = flat.table.rules.but(hand_size=4)
    seating.set_rules(flat.table, ada, flat.table.preset, rules, 3, "master")
    assert not seating.sit(flat.table, tunde).lets_set_rules(tunde.pk)

    furnishing.pack_away(flat)
    assert not Seat.objects.exists()
    assert kind_of(flat.table).turns_away(ada) == flat.get_absolute_url()
    actions.close_table(door.change_link(flat).table)

    table = furnishing.place(flat, "raffia").table
    assert (table.rules, table.size, table.house_level) == (rules, 3, "master")
    assert seating.sit(table, tunde).seats.count() == 1


def test_a_table_cannot_be_packed_away_under_a_game(flat, owner, tunde):
    deal_at(flat.table, tunde)
    page = post(owner, "/home/pack/")
    assert "A game is on" in page.text()
    assert page.all("#floor .look-raffia")


def test_the_table_follows_its_owners_name(flat, ada):
    ada.username = "Adaeze"
    ada.save()
    assert Table.objects.get(pk=flat.table_id).name == "Adaeze’s table"


def test_people_fade_from_the_room_when_their_page_stops_asking(flat, owner, visitor):
    get(visitor, flat.get_absolute_url())
    assert get(owner, "/home/").text("#floor li") == "Ada Tunde"
    Presence.objects.update(seen_at=timezone.now() - PAGE_LOAD_LASTS)
    assert get(owner, "/home/").text("#floor li") == "Ada"


def test_the_wall_counts_wins_here_and_head_to_head(flat, ada, tunde):
    bisi = make_user("Bisi")
    games = [(ada, tunde), (tunde, ada), (tunde, ada, bisi), (bisi, ada), (ada, bisi), (ada,)]
    for people in games:
        won_by(people[0], deal_at(flat.table, *people))
    won_by(bisi, dealt_table(bisi, tunde))

    board = wall.read(flat)
    assert [(row.user.name, row.wins, row.played) for row in board.rows] == [
        ("Ada", 3, 6),
        ("Tunde", 2, 3),
        ("Bisi", 1, 3),
    ]
    # Who of Ada and Bisi came second to Tunde depends on the cards.
    rivalries = {(one.name, other.name): score for one, other, score in board.rivalries}
    assert (rivalries["Tunde", "Ada"], rivalries["Tunde", "Bisi"]) == ((2, 1, 0), (1, 0, 0))
    assert (board.games, board.house_wins) == (6, 0)


def test_the_download_has_coins_and_furniture_but_nobody_elses_link(flat, ada, visitor, tunde):
    get(visitor, flat.get_absolute_url())
    own, visitors = export.data_for(ada), export.data_for(tunde)
    assert (own["coins"], own["furniture"], own["apartment"]["table"]) == (0, ["Raffia"], "Raffia")
    assert [entry["coins"] for entry in next(own["ledger"])] == [100, -100]
    assert [visit["to"] for visit in visitors["visits"]] == ["Ada"]
    assert flat.link not in client_of(tunde).get("/accounts/download/").getvalue().decode()
    assert flat.link in client_of(ada).get("/accounts/download/").getvalue().decode()


def test_deleting_an_account_closes_the_table_once_the_visitors_have_finished(
    lounge_db, flat, ada, visitor, tunde
):
    table = deal_at(flat.table, tunde)
    erasure.erase(ada)
    assert not Apartment.objects.exists()
    assert {entry.user for entry in LedgerEntry.objects.all()} == {tunde}

    assert get(visitor, table.get_absolute_url()).hand
    won_by(tunde, table)
    actions.leave(tunde)
    table.refresh_from_db()
    assert (table.name, table.closed_at is None) == ("", False)
    assert tunde.plays.get().won


def test_deleting_an_account_closes_an_idle_table_at_once(flat, ada, tunde):
    seating.sit(flat.table, tunde)
    erasure.erase(ada)
    assert Table.objects.get(pk=flat.table_id).closed_at
    assert not Seat.objects.exists()
    assert apartments.at(flat.link) is None
