import pytest
from django.contrib.staticfiles import finders

from lounge.home import apartments, coins
from lounge.home.models import Furniture, LedgerEntry
from lounge.tables.models import Seat
from tests.support.homes import client_of, get, post
from tests.support.tables import dealt_table, make_user


def balance(page):
    return int(page.all("[data-coins]")[0]["data-coins"])


def on_show(page):
    return [button["value"] for button in page.all('form[action="/shop/buy/"] button[name=item]')]


def test_anyone_can_look_at_six_tables_each_with_its_own_art(db, client):
    page = get(client, "/shop/")
    assert (len(on_show(page)), balance(page)) == (6, 0)
    for slug in on_show(page):
        assert finders.find(f"img/home/{slug}.svg")
        assert finders.find(f"img/home/{slug}-back.svg")


def test_buying(ada):
    page = post(client_of(ada), "/shop/buy/", item="raffia", price=100)
    assert "The Raffia table is yours." in page.text()
    assert balance(page) == 0
    assert page.all("button[name=item][value=raffia][disabled]")


def test_the_table_for_an_empty_room_is_put_out_and_sat_at_in_the_same_tap(ada):
    client = client_of(ada)
    assert get(client, "/shop/").all("input[name=sit]")
    assert "50 more coins" in post(client, "/shop/buy/", item="ankara", sit="").text()
    for _ in range(2):
        answer = client.post("/shop/buy/", {"item": "raffia", "sit": ""})
        assert answer.url == apartments.of(ada).table.get_absolute_url()
    assert (coins.balance(ada), Seat.objects.get().user) == (0, ada)
    assert not get(client, "/shop/").all("input[name=sit]")


def test_a_buyer_who_is_in_a_game_keeps_that_seat(ada):
    elsewhere = dealt_table(ada)
    assert post(client_of(ada), "/shop/buy/", item="raffia", sit="").all("#floor .look-raffia")
    assert Seat.objects.get().table == elsewhere


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"item": "ankara"}, "You need 50 more coins for the Ankara table."),
        ({"item": "raffia", "price": "80"}, "now costs 100. Nothing was charged."),
        ({"item": "throne", "price": "lots"}, "That table is not on sale."),
        ({"item": "raffia\0"}, "That table is not on sale."),
        ({}, "That table is not on sale."),
    ],
)
def test_a_refusal_says_why_and_costs_nothing(ada, fields, refusal):
    page = post(client_of(ada), "/shop/buy/", **fields)
    assert refusal in page.text()
    assert balance(page) == 100


def test_strangers_and_guests_are_asked_to_sign_up(db, client):
    for visitor in (client, client_of(make_user(is_guest=True))):
        answer = visitor.post("/shop/buy/", {"item": "raffia"})
        assert answer.url == "/accounts/signup/?next=/shop/"
    assert not LedgerEntry.objects.exists()


def test_staff_set_prices_and_take_tables_off_sale_but_owners_keep_them(ada, admin_client):
    coins.buy(ada, "raffia")
    late = client_of(make_user())
    for slug, fields in {"raffia": {"price": 100}, "ankara": {"price": 60, "on_sale": 1}}.items():
        item = Furniture.objects.get(slug=slug)
        admin_client.post(f"/admin/home/furniture/{item.pk}/change/", {"name": item.name, **fields})

    assert "raffia" not in on_show(get(late, "/shop/"))
    assert "not on sale" in post(late, "/shop/buy/", item="raffia").text()
    assert balance(post(late, "/shop/buy/", item="ankara")) == 40
    assert post(client_of(ada), "/home/table/", table="raffia").all("#floor .look-raffia")


def test_a_prize_is_won_once_and_never_sold(ada, admin_client):
    prize = Furniture.objects.get(slug="lagoon")
    assert "not on sale" in post(client_of(ada), "/shop/buy/", item="lagoon").text()
    admin_client.post(
        f"/admin/home/furniture/{prize.pk}/change/", {"name": "X", "price": 1, "on_sale": 1}
    )
    assert "lagoon" not in on_show(get(client_of(ada), "/shop/"))

    assert [coins.award(ada.pk, "a feat", 30, prize) for _ in range(2)] == [True, False]
    page = get(client_of(ada), "/shop/")
    assert (balance(page), coins.earned_today(ada)) == (130, 0)
    assert "Won Lagoon" in page.text()
    assert post(client_of(ada), "/home/table/", table="lagoon").all("#floor .look-lagoon")
