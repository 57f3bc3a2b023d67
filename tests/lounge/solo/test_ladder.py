import pytest
from django.test import Client

from accounts.models import User
from lounge.champions import wins
from lounge.champions.models import WinCount
from lounge.home import coins
from lounge.solo.ladder import climbs, progress
from lounge.solo.ladder.stops import BY_SLUG, STOPS
from lounge.tables.games import loading, outcomes
from lounge.tables.models import HousePlayer, Player, RulePreset, Table
from tests.support.homes import client_of, get, post
from tests.support.members import PASSWORD
from tests.support.results import sign_in_as_member
from tests.support.solo import has_won, lose, table_after, win
from tests.support.tables import append, dealt_table, make_user, state_of
from tests.support.visitors import Visitor
from whot import house
from whot.moves import MARKET


def stars(user, slug="agege"):
    return progress.of(user.pk).at(BY_SLUG[slug]).stars


def prize_coins(user):
    return coins.ledger(user.pk).filter(reason="prize").total()


def shown(game):
    game.refresh_from_db()
    info = loading.read_game(game)
    notes = " ".join(str(note.text) for note in info.notes)
    return notes, [str(button.label) for button in info.buttons]


def test_a_stranger_sees_the_whole_trip_and_sets_off_as_a_guest(db, client):
    page = get(client, "/ladder/")
    assert len(page.all(".road li")) == 20
    assert page.all("[aria-current=step]")[0]["href"] == "/ladder/agege/"
    assert not User.objects.exists()
    table = table_after(client.post("/ladder/agege/"))
    assert [player.name for player in table.game.players.all()][1:] == ["Baba Ludo"]
    assert (table.game.house_level, table.seats.get().user.is_guest) == ("easy", True)
    assert table_after(client.post("/ladder/agege/")) == table
    assert "Back to your game" in get(client, "/ladder/agege/").text()


def test_a_stop_opens_when_the_one_before_is_won(ada, browser):
    assert "opens when you have won the one before" in post(browser, "/ladder/ikeja/").text()
    assert shown(lose(table_after(browser.post("/ladder/agege/"))))[1] == ["Try again"]
    assert browser.post("/ladder/ikeja/").url == "/ladder/ikeja/"
    game = win(table_after(browser.post("/ladder/agege/")))
    assert shown(game)[1] == ["Next stop: Ikeja", "Play again"]
    assert "Next stop: Ikeja" in get(browser, "/").text()
    assert table_after(browser.post("/ladder/ikeja/")).game.rules_name == "Lagos Hotel"
    assert browser.get("/ladder/abuja/").status_code == 404


def test_another_live_seat_is_asked_about(ada, browser):
    dealt_table(ada)
    assert "You have a seat already" in post(browser, "/ladder/agege/").text()


def test_stars_add_up_over_wins_and_coins_are_paid_once(ada):
    stop = BY_SLUG["ikeja"]
    table = climbs.begin(ada, stop)
    Player.objects.filter(game=table.game, user=ada).update(hints=1)
    first = win(table)
    assert stars(ada, "ikeja") == (True, False, True)
    outcomes.announce(first.pk)
    assert "★★☆ Next star: Win without a hint. +10 coins" in shown(first)[0]

    second = win(climbs.begin(ada, stop))
    lose(climbs.begin(ada, stop))
    assert stars(ada, "ikeja") == (True, True, True)
    assert "coins for Ikeja" not in shown(second)[0]
    assert prize_coins(ada) == 10


def test_a_hint_taken_at_the_table_costs_that_star(server):
    ada = make_user()
    table = climbs.begin(ada, STOPS[0])
    if state_of(table).game.turn:
        append(table, (1, MARKET, "house"))
    Visitor(server, ada).post(f"/t/{table.code}/hint/")
    server.kill()
    win(table)
    assert stars(ada) == (True, False, False)


def test_a_game_that_the_clock_won_earns_nothing(ada):
    table = climbs.begin(ada, STOPS[0])
    game, moves = state_of(table).game, []
    while not game.over:
        move = MARKET if game.turn else house.choose(game.view(0))
        moves.append((game.turn, move, "house" if game.turn else "clock"))
        game = game.play(game.turn, move)
    append(table, *moves)
    assert game.winners == (0,)
    assert (stars(ada), prize_coins(ada)) == ((False, False, False), 0)
    assert "half of your turns" in shown(table.game)[0]


def test_every_stop_can_be_won_and_none_reaches_the_champions_board(ada, browser):
    for stop in STOPS:
        # Opponents who hoard the whole pack can block a round, so a win may take another try.
        for _ in range(5):
            if not stars(ada, stop.slug)[0]:
                last = win(table_after(browser.post(f"/ladder/{stop.slug}/")))
    assert progress.of(ada.pk).stops_won == 20
    assert prize_coins(ada) == sum(stop.coins for stop in STOPS) > coins.DAILY_CAP
    assert shown(last)[1][0] == "See your trip"
    assert "Lagos is yours" in get(browser, "/ladder/").text()
    assert wins.of(ada.pk).count() == 20
    assert not WinCount.objects.exists()
    assert not get(browser, "/champions/all-time/").all("[data-player]")


def test_a_prize_cloth_is_laid_at_once_and_can_be_changed(ada, browser):
    def look():
        table = climbs.begin(ada, STOPS[0])
        return loading.catch_up(table.code, None, None)[0].theme.css_class

    assert "not yours yet" in post(browser, "/ladder/cloth/", cloth="owambe").text()
    game = win(climbs.begin(ada, BY_SLUG["surulere"]))
    assert "+25 coins for Surulere, and the Owambe cloth" in shown(game)[0]
    assert look() == "look-owambe"
    page = post(browser, "/ladder/cloth/", cloth="")
    assert (look(), page.text("[aria-pressed=true]")) == ("", "Adire")


def test_a_guest_keeps_everything_on_signing_up(db):
    guest = make_user(is_guest=True)
    win(climbs.begin(guest, STOPS[0]))
    browser = client_of(guest)
    assert "You have earned stars" in get(browser, "/").text("#unread")
    browser.post(
        "/accounts/signup/", {"username": "Chioma", "password1": PASSWORD, "password2": PASSWORD}
    )
    member = User.objects.get(username="Chioma")
    assert (stars(member)[0], prize_coins(member)) == (True, 10)
    assert get(browser, "/ladder/").all("#agege.won")


def test_signing_in_joins_two_trips_and_pays_nothing_twice(ada):
    guest = make_user(is_guest=True)
    has_won(ada, STOPS[:1], feat=True)
    coins.award(ada.pk, "ladder:agege", 10)
    for slug in ("agege", "surulere"):
        win(climbs.begin(guest, BY_SLUG[slug]))
    table = climbs.begin(guest, BY_SLUG["ikeja"])
    sign_in_as_member(guest, ada)
    win(table)
    assert stars(ada) == (True, True, True)
    assert prize_coins(ada) == 10 + 25 + 10
    assert get(client_of(ada), "/ladder/").text("[aria-pressed=true]") == "Owambe"


@pytest.mark.parametrize(
    "change",
    [{"settings": {"hand_size": 3, "max_players": 2}}, {"retired": True}, {"slug": "gone"}],
)
def test_staff_cannot_spoil_a_stop(ada, change):
    stop = BY_SLUG["ojuelegba"]
    RulePreset.objects.filter(slug="street").update(**change)
    HousePlayer.objects.filter(name="Bros Emeka").update(name="Chief Obi")
    game = climbs.begin(ada, stop).game
    assert (game.rules, game.rules_name) == (stop.lineup.rules, "Street")
    assert [player.name for player in game.players.all()] == ["Ada", "Chief Obi", "Madam Titi"]
    assert "Chief Obi Deals in spare parts" in get(Client(), "/ladder/ojuelegba/").text()
    assert Table.objects.get(game=game).size == 3
