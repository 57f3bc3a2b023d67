"""What the waiting table, the hand and the result hold, read with no script."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from lounge.profiles.erasure import erase
from lounge.tables import seating
from lounge.tables.models import HousePlayer, RulePreset
from lounge.tables.screens import characters, names, talk, words
from lounge.tables.values.extras import Guidance, ResultButton, Theme
from tests.bench import pace
from tests.browser import scenes
from tests.support.homes import client_of, get, post
from tests.support.tables import (
    PlainGame,
    append,
    dealt_table,
    make_user,
    play_out,
    secret_where,
    state_of,
    waiting_table,
)
from whot import Card, Rules
from whot.moves import MARKET

pytestmark = pytest.mark.usefixtures("lounge_db")


def seen_by(user, table, then=""):
    return get(client_of(user), table.get_absolute_url() + then)


def sent_by(user, table, to, **fields):
    return post(client_of(user), f"{table.get_absolute_url()}{to}/", **fields)


def links(page, within):
    return {link.get_text(" ", strip=True): link["href"] for link in page.all(f"{within} a")}


def arranged(person, **options):
    preset, house = RulePreset.objects.get(slug="naija-classic"), HousePlayer.objects.all()[:1]
    return seating.seat_party(PlainGame, [person], preset, house=list(house), **options)


def test_a_waiting_table_has_one_yellow_button_for_what_each_person_came_for():
    ada, bayo, chidi = make_user(), make_user(), make_user()
    table = waiting_table(ada, seats=3)
    assert seen_by(ada, table).text("#layout .go") == "Share on WhatsApp"
    assert seen_by(bayo, table).text("#layout .go") == "Take a seat"
    seating.sit(table, bayo)
    assert seen_by(ada, table).text("#layout .go") == "Start the game"
    assert seen_by(bayo, table).text("#layout .go") == "Share on WhatsApp"
    seating.sit(table, chidi)
    assert seen_by(bayo, table).text("#layout .go") == ""


def test_the_level_and_rated_show_before_and_during_a_game():
    ada, bayo = make_user(), make_user()
    table = waiting_table(ada, bayo, seats=3, house_level="easy", rated=True)
    assert "Naija Classic · 3 players · Easy · Rated" in seen_by(ada, table).text(".terms")
    page = sent_by(ada, table, "start")
    assert page.text(".bar hgroup p") == "Rated · Easy level"
    assert not page.all(".hint, .pause")
    chidi = make_user()
    assert not seen_by(chidi, dealt_table(chidi, make_user())).all(".bar hgroup p")


def test_special_cards_say_what_they_do_under_the_tables_own_rules():
    classic = Rules.preset("naija-classic")
    cards = ["star-1", "star-2", "cross-5", "cross-7", "circle-8", "circle-14", "whot"]
    said = ["Hold on", "Pick 2", "Pick 3", "", "Suspend", "All pick", "Any shape"]
    assert [words.power(Card.parse(card), classic) for card in cards] == said

    moved = {"pick_two": 7, "star_suspends_two": True}
    wanted = {Card.parse("star-8"), Card.parse("star-7"), Card.parse("star-2")}
    secret = secret_where(lambda game: wanted <= set(game.round.hands[0]))
    page = seen_by(ada := make_user(), dealt_table(ada, secret=secret, house_rules=moved))
    labels = [page.text(f"#hand [data-card=star-{number}] i") for number in (8, 7, 2)]
    assert labels == ["Suspend 2", "Pick 2", ""]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada (guest)", "Ada"),
        ("Mama Nkechi (guest)", "Mama Nkechi"),
        ("Chukwuemeka Nwachukwu Okonkwo", "Chukwuemeka"),
        ("W" * 30, "W" * 30),
        ("A former player", "Former player"),
    ],
)
def test_a_name_is_cut_only_between_words(name, short):
    assert names.short(name) == short


def test_a_former_player_is_named_in_the_readers_language(lounge_db, client):
    game = play_out(dealt_table(make_user(), gone := make_user()))
    erase(gone)
    table = game.table.get_absolute_url()
    for path in table, f"{table}moves/", f"{table}players/", f"/games/{game.key}/?move=9&seat=1":
        page = client.get(path, follow=True, headers={"Accept-Language": "fr"}).text
        assert ("Un ancien joueur" in page, "former player" in page) == (True, False), path


def test_a_guest_is_tagged_and_names_lead_to_profiles_challenges_and_reports():
    ada, bayo = make_user("Ada"), make_user(is_guest=True, nickname="Bayo")
    table = waiting_table(ada, bayo, seats=3)
    assert links(seen_by(ada, table), "#seats ol")["Bayo"] == bayo.get_absolute_url()
    page = sent_by(ada, table, "start")
    assert links(page, ".others") == {"Bayo": bayo.get_absolute_url()}
    assert page.text(".others .guest") == "guest"

    page = seen_by(ada, table, "players/")
    assert links(page, "main ul") == {
        "Ada": ada.get_absolute_url(),
        "Bayo (guest)": bayo.get_absolute_url(),
        "Play with Bayo (guest)": reverse("hall:challenge", args=[bayo.pk]),
        "Report Bayo (guest)": f"{reverse('desk:report', args=[bayo.pk])}?table={table.code}",
    }
    table.refresh_from_db()
    assert characters.about(table.game.players.get(user=None).avatar) in page.text("main ul")

    play_out(table)
    offered = links(seen_by(ada, table), "#result")
    assert offered["Bayo"] == bayo.get_absolute_url()
    assert offered["Players"] == f"/t/{table.code}/players/"


def test_a_win_is_celebrated_with_places_and_a_folded_proof():
    table, ada = scenes.game_won()
    page, game = seen_by(ada, table), table.game
    assert page.text("#result h2") == "You win!"
    assert page.text(".tally .place") == "1 2 3 4"
    assert "Fewer points is better" in page.text("#result")
    assert "not count" not in page.text("#result")
    assert "coins" in page.text(".earned")
    assert page.text("#result .go, #next .go") == "Play again"
    assert page.text("#proof:not([open]) summary") == "Check the deal"
    assert page.all("#layout code") == page.all("#proof code")
    assert "The next game has a new secret" in page.text("#proof")
    assert page.text("#result [data-link]") == f"http://testserver/games/{game.key}/"
    assert links(page, "#result")["Review my game"] == f"/games/{game.key}/review/"
    assert not seen_by(make_user(), table).all("#result .share")


def test_the_page_tells_what_each_seat_last_did_and_never_which_card_it_took():
    def plain_card(game):
        cards = (move.card for move in game.legal_moves(0) if move.card)
        return next((card for card in cards if not game.rules.effect_of(card)), None)

    table = dealt_table(ada := make_user(), seats=3, secret=secret_where(plain_card, players=3))
    card = plain_card(state_of(table).game)
    append(table, (0, card), (1, "market", "house"))
    assert seen_by(ada, table).all("#latest")[0]["data-did"] == f"1:+1,0:{card.number}:{card.shape}"


def test_a_watcher_sees_backs_and_may_cheer_but_not_for_ever(client, monkeypatch):
    monkeypatch.setattr("lounge.lib.limits.time.time", lambda: 1_800_000_000)
    table = dealt_table(ada := make_user(), seats=3)
    page, address = get(client, table.get_absolute_url()), f"/t/{table.code}/say/"
    assert [len(fan.select(".back")) for fan in page.all(".backs")] == [6, 6, 6]
    assert not seen_by(ada, table).all(".backs")

    assert post(client, address, cheer="cry").text("#notice") == "Pick one of the cheers"
    post(client, address, cheer="clap")
    assert seen_by(ada, table).text("#talk") == "A watcher 👏"
    told = [post(client, address, cheer="fire").text("#notice") for _ in range(4)]
    assert told == ["", "", "", talk.CHATTER.refusal]
    told = [sent_by(make_user(), table, "say", cheer="fire").text("#notice") for _ in range(3)]
    assert told == ["", "", talk.CROWD.refusal]


def test_speed_and_pause_work_with_plain_forms():
    table, ada = scenes.first_turn()
    assert seen_by(ada, table).text("#speed [aria-pressed=true]") == "Brisk"
    assert sent_by(ada, table, "speed", speed="instant").text("[aria-pressed=true]") == "Instant"
    page = sent_by(ada, table, "pause")
    assert (page.text("#prompt"), len(page.all("#resume"))) == ("The game is paused", 1)
    assert not page.all("[data-left], .countdown")
    assert seen_by(make_user(), table).text("#prompt") == "The game is paused"
    assert not sent_by(ada, table, "move", move="market", step=page.step).all("#resume")


def test_at_the_brisk_speed_a_person_waits_less_than_half_the_game(settings):
    settings.WHOT_HOUSE_PACE = 1
    assert pace.waiting("brisk", 40)[1] < 0.5 < pace.waiting("relaxed", 40)[1]


def test_a_guide_speaks_in_place_of_hints(monkeypatch):
    theme = Theme(guide=lambda view, local: Guidance("Go to market.", MARKET))
    monkeypatch.setattr(PlainGame, "theme", lambda _: theme)
    table = arranged(ada := make_user())
    page = seen_by(ada, table)
    assert page.text("#advice[data-move=market]") == "Go to market."
    assert not page.all(".hint")
    assert seen_by(make_user(), table).text("#advice") == ""


def test_an_arranged_game_leads_onward_and_keeps_a_sealed_deal_shut(monkeypatch):
    ada = make_user()
    ways = [
        ResultButton("Standings", "/champions/"),
        ResultButton("Next stage", "/play/", ada.pk, posts=True, primary=True),
    ]
    monkeypatch.setattr(PlainGame, "buttons", lambda *_: ways)
    tomorrow = timezone.now() + timedelta(days=1)
    table = arranged(ada, secret="a" * 64, terms={"sealed_until": tomorrow})
    assert not seen_by(make_user(), table).all("#actions button")
    game = play_out(table)
    page = seen_by(ada, table)
    assert page.text("#next .button") == "Standings Next stage Lounge"
    assert [button["formaction"] for button in page.all("#next .go")] == ["/play/"]
    assert "the replay opens later" in page.text("#result")
    assert game.key not in str(page.soup)
    assert game.secret not in str(page.soup)
    assert seen_by(make_user(), table).text("#next .go") == "Standings"


def test_a_round_that_ran_out_of_time_says_so():
    table = arranged(ada := make_user(), name="Round 2", terms={"time_limit": 600})
    assert seen_by(ada, table).text(".bar hgroup") == "Round 2 Naija Classic · Normal"
    assert not seen_by(ada, table).all(".pause")
    append(table, (None, "count", "table"))
    assert "Time was up" in seen_by(ada, table).text("#result header")
