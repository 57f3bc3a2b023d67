import pytest

from lounge.hall import activity, lounge_cards
from lounge.hall.lounge_cards import LoungeCard, Rank, Suggestion, Tile
from lounge.tables.models import Game, RulePreset, Table
from tests.support.members import client_of
from tests.support.results import sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db

STREET = {"rules": "street", "seats": "3", "level": "easy"}


def lounge(client):
    return Page(client.get("/").text)


def words(page, selector):
    return " ".join(page.all(selector)[0].get_text(" ").split())


def line(client):
    return words(lounge(client), "#choices > summary")


def test_the_first_screen_has_three_ways_in_one_of_them_yellow(client):
    waiting_table(make_user(), public=True)
    page = lounge(client)
    assert len(page.all("#new-table > button")) == 3
    assert [button.text for button in page.all(".go")] == ["Play now"]
    assert line(client) == "Naija Classic · 4 players · Normal"
    assert len(page.all("select")) == len(page.all("details:not([open]) select")) == 2


@pytest.mark.parametrize("address", ["/play/", "/tables/", "/quick/"])
def test_choices_are_remembered_whichever_button_sent_them(client, address):
    client.post(address, STREET)
    assert line(client) == "Street · 3 players · Easy"
    chosen = lounge(client).all("option[selected], [name=rules][checked]")
    assert {one.get("name") or one.parent["name"]: one["value"] for one in chosen} == STREET


def test_a_bare_post_gets_the_usual_table_and_forgets_nothing(client):
    client.post("/quick/", STREET)
    client.post("/play/")
    game = Game.objects.get()
    assert (game.rules_name, game.players.count(), game.house_level) == (
        "Naija Classic",
        4,
        "normal",
    )
    assert line(client) == "Street · 3 players · Easy"


def test_the_choices_hold_for_playing_the_house_from_quick_match(client):
    form = Page(client.post("/quick/", STREET, follow=True).text).all("form[action='/play/']")[0]
    client.post("/play/", {field["name"]: field["value"] for field in form.select("input")})
    game = Game.objects.get()
    assert (game.rules_name, game.players.count(), game.house_level) == ("Street", 3, "easy")


def test_choices_that_no_longer_fit_give_way(client):
    client.post("/quick/", {"rules": "lagos-hotel", "seats": "6", "level": "wizard"})
    assert line(client) == "Lagos Hotel · 4 players · Normal"
    RulePreset.objects.filter(slug="lagos-hotel").update(retired=True)
    assert line(client) == "Naija Classic · 6 players · Normal"


def test_a_guest_keeps_their_choices_on_signing_in():
    guest, member = make_user(is_guest=True), make_user()
    client_of(guest).post("/quick/", STREET)
    sign_in_as_member(guest, member)
    assert line(client_of(member)) == "Street · 3 players · Easy"


def test_a_host_can_tick_rated():
    client = client_of(host := make_user())
    (tick,) = lounge(client).all("#new-table [name=rated]:not([checked])")
    client.post("/tables/", {tick["name"]: "on"})
    assert Table.objects.get(host=host).rated


def test_the_one_best_thing_is_shown_and_a_game_in_progress_beats_the_rest(monkeypatch):
    monkeypatch.setattr(lounge_cards, "CARDS", [lounge_cards.OwnTableCard])

    class Ladder(LoungeCard):
        def suggestion(self):
            return Suggestion(Rank.LADDER, "Yaba", "Stage 2", "Play", "/next/", post=True)

        def tile(self):
            return Tile(1, "Ladder", "Up", "/up/")

    class Lesson(LoungeCard):
        def suggestion(self):
            return Suggestion(Rank.LESSON, "Learn", "Two minutes", "Go", "/learn/", dismiss="/no/")

    client = client_of(ada := make_user())
    page = lounge(client)
    assert words(page, ".best p") == "Learn Two minutes"
    assert page.all(".best [formaction='/no/']")
    assert words(page, ".tiles a[href='/up/']") == "Ladder Up"
    table = dealt_table(ada)
    assert [link["href"] for link in lounge(client).all(".best a")] == [table.get_absolute_url()]


def test_the_tiles_lead_to_every_other_way_to_play(client):
    links = [tile["href"] for tile in lounge(client).all(".tiles a")]
    assert " ".join(links) == "/ladder/ /daily/ /deals/ /clubs/ /nights/ /ratings/ /offline/play/"


def test_only_people_who_are_really_playing_are_counted(client, wait):
    assert "playing" not in lounge(client).text("#playing")
    waiting_table(make_user())
    play_out(dealt_table(make_user()))
    dealt_table(make_user(), seats=4)
    pair = dealt_table(make_user(), make_user(), seats=4)
    assert lounge(client).text("#playing b") == "3 playing now"
    later = activity.ACTIVE_FOR * 2
    wait(later.seconds)
    assert activity.playing_count() == 0
    play_out(pair, until=lambda game: {0, 1} <= {event.seat for event in game.round.recent})
    pair.game.moves.filter(seat=1).update(by="clock")
    pair.game.moves.update(at=pair.game.dealt_at + later)
    assert {seat.number for seat in activity.playing()} == {0}
