"""Beat my deal."""

from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from accounts.models import Notice
from lounge.champions.models import WinCount
from lounge.hall import blocks, challenges
from lounge.home.models import Furniture
from lounge.profiles import erasure
from lounge.solo import cloths
from lounge.solo.deals import attempts, ranking, sending, views
from lounge.solo.lineups import LUDO, TITI, Lineup
from lounge.solo.models import Deal
from lounge.tables import actions
from lounge.tables.games import outcomes, records
from lounge.tables.models import HousePlayer, Player, RulePreset, SavedRules
from lounge.tables.values.entries import TableEvent
from tests.support.homes import client_of, get, post
from tests.support.results import sign_in_as_member
from tests.support.solo import lose, send_deal, table_after, win
from tests.support.tables import append, make_user, play_out, state_of
from tests.support.visitors import Visitor
from whot import Rules, house


@pytest.fixture
def bayo(db):
    return make_user("Bayo")


@pytest.fixture
def a_week_on(monkeypatch):
    later = timezone.now() + timedelta(days=7, minutes=1)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: later)


def try_it(user, deal, play=win):
    return play(sending.play(user, deal).table)


def leave(table):
    append(table, (0, TableEvent.LEAVE))
    table.refresh_from_db()
    return table.game


def told(user):
    return [notice.text for notice in Notice.objects.unread().filter(user=user).order_by("pk")]


def rows(client, deal):
    found = get(client, deal.get_absolute_url()).all("[data-player]")
    return [(row["data-player"], int(row["data-place"])) for row in found]


def test_a_stranger_plays_the_same_cards_once_whatever_staff_edit_in_between(
    lounge_db, ada, browser
):
    table = table_after(browser.post("/deals/", {"rules": "tender", "seats": 3, "level": "master"}))
    first = win(table)
    (link,) = get(browser, table.get_absolute_url()).all("a[data-deal]")
    assert link["href"] == f"/d/{Deal.objects.get().code}/"
    RulePreset.objects.update(settings={"hand_size": 3, "max_players": 2}, retired=True)
    HousePlayer.objects.filter(avatar=LUDO).update(name="Papa Draughts")

    stranger = Client()
    theirs = table_after(stranger.post(f"{link['href'].lower()}play/"))
    assert table_after(stranger.post(f"{link['href']}play/")) == theirs
    assert not get(stranger, theirs.get_absolute_url()).all(".hint")
    assert "no hints" in post(stranger, f"{theirs.get_absolute_url()}hint/").text()
    second = lose(theirs)
    assert (second.deal(3), second.house_level) == (first.deal(3), "master")
    assert [one.house_id for one in second.dealt_in] == [one.house_id for one in first.dealt_in]
    assert stranger.post(f"{link['href']}play/").url == link["href"]
    assert [place for _, place in rows(stranger, Deal.objects.get())] == [1, 3]
    assert (WinCount.objects.count(), first.rated) == (0, False)


def play_through_a_socket(server, game):
    tab = Visitor(server, game.dealt_in[0].user).watch(game.table.code)
    while True:
        tab.until(lambda tab: tab.moves or tab.over)
        if (state := state_of(game.table)).ending:
            game.refresh_from_db()
            return records.record_of(game)
        tab.send(str(house.choose(state.game.view(0))))
        tab.until(lambda tab, step=tab.step: tab.step > step)


def test_even_easy_opponents_answer_the_same_moves_in_the_same_way(server):
    ada, lineup = make_user(), Lineup("lagos-hotel", "easy", (LUDO, TITI))
    games = [sending.start(ada, lineup)]
    games.append(sending.play(make_user(), games[0].attempt.deal))
    one, other = (play_through_a_socket(server, game) for game in games)
    assert one.moves == other.moves


@pytest.mark.parametrize("edition", range(1, house.EDITION + 1))
def test_a_deal_keeps_its_opponents_across_an_upgrade(server, monkeypatch, edition):
    lineup = Lineup("tender", "master", (LUDO, TITI))
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(house, "EDITION", edition)
        deal = sending.start(make_user(), lineup).attempt.deal
    with monkeypatch.context() as later_release:
        later_release.setattr(house, "EDITION", house.EDITION + 1)
        game = sending.play(make_user(), deal)
        assert sending.start(make_user(), deal.lineup).house_edition == house.EDITION
    assert game.house_edition == edition

    record, position = play_through_a_socket(server, game), game.deal(3)
    for seat, move in record.moves:
        if seat and move.takes_turn:
            assert move == house.choose(position.view(seat), "master", edition=edition)
        position = position.play(seat, move)
    assert position.over


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rules": "knockout"}, "Knockout takes several rounds"),
        ({"rules": "lagos-hotel", "seats": 8}, "at most 4 players"),
        ({"rules": "nope"}, "not on offer"),
        ({"to": "999"}, "no longer here"),
        ({"saved": "1"}, "not among your saved rules"),
    ],
)
def test_a_bad_choice_is_explained_and_deals_nothing(browser, fields, reason):
    answer = browser.post("/deals/", fields)
    assert (answer.status_code, reason in answer.text) == (400, True)
    assert not Deal.objects.exists()


def test_a_member_can_use_their_saved_rules(ada, browser):
    rules = Rules(hand_size=3)
    saved = SavedRules.objects.create(owner=ada, name="Sunday", settings=rules.to_stored())
    assert "Knockout" not in get(browser, "/deals/").text("select")
    game = table_after(browser.post("/deals/", {"saved": saved.pk})).game
    assert (game.rules, game.rules_name) == (rules, "Sunday")


def test_a_second_tap_leads_to_the_same_table_and_other_rules_ask_first(browser):
    assert table_after(browser.post("/deals/")) == table_after(browser.post("/deals/"))
    assert "You have a seat already" in post(browser, "/deals/", rules="tender").text()
    assert Deal.objects.count() == 1


def test_the_message_and_the_preview_give_the_score_and_no_card(ada, browser):
    deal = send_deal(ada)
    turns = ada.plays.get().turn_moves
    (link,) = get(browser, deal.get_absolute_url()).all('a[href^="https://wa.me/"]')
    assert unquote(link["href"]).splitlines()[1::2] == [
        f"I won in {turns} turns.",
        f"http://testserver/d/{deal.code}/",
    ]
    page = get(Client(), deal.get_absolute_url())
    (title,) = page.all('[property="og:title"]')
    assert title["content"] == f"Ada won in {turns} turns. Can you beat that?"
    assert not page.all("[data-card], [data-player]")
    assert Client().get("/join/", {"code": unquote(link["href"])}).url == deal.get_absolute_url()


def can_see(client, game):
    """Whether the game's table, replay, record, review and comparison open. They must agree."""
    paths = [f"/t/{game.table.code}/{part}" for part in ("", "moves/", "players/")]
    paths += [f"/games/{game.key}/{part}" for part in ("", "record.json", "review/")]
    paths.append(f"{game.attempt.deal.get_absolute_url()}compare/")
    (shown,) = {client.get(path).status_code == 200 for path in paths}
    assert shown == bool(rows(client, game.attempt.deal))
    return shown


def test_nothing_shows_until_you_have_played_or_the_week_is_over(lounge_db, ada, bayo, a_week_on):
    deal = send_deal(ada)
    game, client = try_it(make_user(), deal, lose), client_of(bayo)
    assert can_see(client_of(ada), game)
    assert not can_see(Client(), game)
    assert not can_see(client_of(make_user(is_staff=True, is_superuser=True)), game)
    assert get(client, f"/games/{game.key}/").all(f'a[href="{deal.get_absolute_url()}"]')
    set_aside = sending.play(bayo, deal)
    assert not can_see(client, game)

    assert actions.abandon_house_game(bayo)
    assert not can_see(client, game)
    assert client.get(f"/games/{set_aside.key}/record.json").status_code == 403
    assert deal.secret.encode() not in client.get("/accounts/download/").getvalue()
    assert deal.secret not in client.get(set_aside.table.get_absolute_url()).text

    own = try_it(bayo, deal, lose)
    assert can_see(client, game)
    assert get(client, own.table.get_absolute_url()).all(f'a[href="/games/{own.key}/review/"]')
    assert own.key in client.get(bayo.get_absolute_url()).text
    assert deal.secret.encode() in client.get("/accounts/download/").getvalue()
    assert game.key not in Client().get(game.dealt_in[0].user.get_absolute_url()).text

    a_week_on()
    assert can_see(Client(), game)
    assert "week is over" in post(Client(), f"{deal.get_absolute_url()}play/").text()
    assert deal.attempts.count() == 3


def test_someone_who_has_not_played_gets_no_socket(server):
    ada, bayo = make_user(), make_user()
    deal = send_deal(ada)
    code = sending.play(bayo, deal).table.code
    for user in (None, make_user()):
        with pytest.raises(InvalidStatus):
            Visitor(server, user).connect(f"/ws/t/{code}/")
    assert Visitor(server, ada).watch(code).step


def test_the_ranking_is_by_place_and_then_by_turns_or_points(ada, browser):
    deal = send_deal(ada)
    Player.objects.filter(user=ada).update(turn_moves=9)
    results = {"Bisi": (2, 4, 30), "Chike": (1, 7, 0), "Dayo": (2, 20, 5), "Efe": (1, 9, 0)}
    results |= {"Femi": (3, 2, 1), "Gbenga": (1, 1, 0)}
    leave(sending.play(make_user("Leaver"), deal).table)
    people = {name: make_user(name) for name in results}
    for name, (place, turns, points) in results.items():
        try_it(people[name], deal)
        people[name].plays.update(place=place, won=place == 1, turn_moves=turns, points=points)
    sending.play(make_user("Still playing"), deal)
    type(ada).objects.filter(username="Gbenga").update(is_active=False)
    order = [("Chike", 1), ("Ada", 1), ("Efe", 1), ("Dayo", 2), ("Bisi", 2), ("Femi", 3)]
    assert rows(browser, deal) == order
    assert [one.rank for one in ranking.ranked(deal)] == [1, 2, 2, 4, 5, 6, 7]
    some = ranking.ranked(deal, [people["Femi"], people["Dayo"]])
    assert [(one.name, one.rank) for one in some] == [("Dayo", 1), ("Femi", 2)]


def test_a_long_ranking_goes_on_with_its_ranks_and_marks_your_own_row(ada, browser, monkeypatch):
    monkeypatch.setattr(views, "ROWS_A_PAGE", 1)
    deal, guest = send_deal(ada), make_user(is_guest=True, nickname="<Bisi>")
    game = try_it(guest, deal, lose)
    second = f"{deal.get_absolute_url()}?page=2"
    page = get(client_of(guest), second)
    assert (page.text(".mine .rank"), page.text(".mine p a")) == ("2", "<Bisi> (guest)")
    links = [guest.get_absolute_url(), f"/games/{game.key}/"]
    assert [link["href"] for link in page.all(".ranking a")] == links
    page = get(browser, second)
    assert (page.all(".mine"), len(page.all('.ranking [data-score="1-0"]'))) == ([], 1)


def test_a_deal_shows_its_readers_cloth_and_no_score_of_a_suspended_sender(ada, bayo, browser):
    address = send_deal(ada).get_absolute_url()
    cloths.set_for(bayo.pk, Furniture.objects.get(slug="owambe"))
    readers = client_of(bayo), browser, Client()
    assert [len(get(one, address).all(".dealt.look-owambe")) for one in readers] == [1, 0, 0]
    assert "Ada won" in get(client_of(bayo), address).text()
    type(ada).objects.filter(pk=ada.pk).update(is_active=False)
    assert "Ada" not in get(client_of(bayo), address).text()


def test_two_games_lie_side_by_side_from_where_they_differ(lounge_db, ada, bayo, browser):
    deal = send_deal(ada, play_out)
    table = sending.play(bayo, deal).table
    play_out(table, until=lambda game: game.turn_moves >= 4 and game.turn == 0)
    fork = state_of(table).game
    while str(house.choose(fork.view(0))) == "market":
        play_out(
            table, until=lambda game, at=fork.turn_moves: game.turn_moves > at and not game.turn
        )
        fork = state_of(table).game
    append(table, (0, "market"))
    play_out(table)
    page = get(browser, f"{deal.get_absolute_url()}compare/?b={bayo.pk}&a={ada.pk}")
    assert f"the same for {fork.turn_moves} moves" in page.text()
    cards = [one["data-card"] for one in page.all("[data-card]")]
    assert cards == [str(card) for card in (fork.round.pile[-1], *fork.view(0).hand)]
    assert page.text(".sides li:first-child").startswith("You played")
    assert "Bayo" in page.text(".sides section:last-child li:first-child")

    twin = make_user()
    try_it(twin, deal, play_out)
    same = get(browser, f"{deal.get_absolute_url()}compare/?b={twin.pk}&a=nonsense")
    assert "move for move" in same.text()


def test_the_sender_is_told_of_each_result_once_and_one_tap_sends_a_deal_back(ada, bayo, browser):
    deal = send_deal(ada)
    game = try_it(bayo, deal, lose)
    leave(sending.play(make_user("Chike"), deal).table)
    points = game.results[0].points
    assert told(ada) == [
        f"Bayo has played your deal. Bayo came 3rd, with {points} points left.",
        "Chike has played your deal. Chike did not finish.",
    ]
    assert browser.post(f"{deal.get_absolute_url()}play/").url == deal.get_absolute_url()
    outcomes.announce(game.pk)
    assert told(ada) == []

    challenges.allow(ada, allowed=False)
    table = table_after(client_of(bayo).post(f"{deal.get_absolute_url()}back/"))
    assert told(ada) == []
    back = win(table).attempt.deal
    assert (back.lineup, back.secret != deal.secret) == (deal.lineup, True)
    assert told(ada) == ["Bayo has sent you a deal to beat."]
    assert "Bayo has sent you a deal" in get(browser, "/").text(".best")
    try_it(ada, back, lose)
    assert (told(ada), sending.SentDealCard(ada).suggestion()) == ([], None)

    # Meeting in somebody else's deal is no part of their score.
    other = send_deal(make_user())
    try_it(ada, other), try_it(bayo, other, lose)
    try_it(ada, send_deal(bayo, lose))
    assert get(browser, back.get_absolute_url()).all('[data-score="2-1"]')
    assert get(client_of(bayo), back.get_absolute_url()).all('[data-score="1-2"]')


def test_an_offer_needs_a_score_and_goes_when_declined_or_out_of_date(ada, bayo, a_week_on):
    send_deal(ada, leave, to=bayo)
    assert told(bayo) == []
    declined, kept = send_deal(ada, to=bayo), send_deal(ada, to=bayo)
    client_of(bayo).post(f"{declined.get_absolute_url()}no-thanks/")
    assert (list(sending.waiting_for(bayo)), len(told(bayo))) == ([kept], 1)
    assert declined.code in client_of(bayo).get("/accounts/download/").getvalue().decode()
    a_week_on()
    assert (list(sending.waiting_for(bayo)), told(bayo)) == ([], [])


def test_a_block_silences_and_is_not_revealed(ada, bayo, browser):
    send_deal(ada, to=bayo)
    blocks.add(bayo.pk, ada.pk)
    deal = send_deal(ada, to=bayo)
    assert "This deal is for Bayo" in get(browser, deal.get_absolute_url()).text()
    try_it(ada, send_deal(bayo))
    assert (told(bayo), list(sending.waiting_for(bayo))) == ([], [])
    assert "Unblock them first" in client_of(bayo).post("/deals/", {"to": ada.pk}).text
    chike = make_user("Chike")
    challenges.allow(chike, allowed=False)
    assert "not taking challenges" in browser.post("/deals/", {"to": chike.pk}).text


@pytest.mark.parametrize("members_try", ["none", "set aside", "in play", "finished"])
def test_a_guest_who_signs_in_leaves_one_try(lounge_db, ada, bayo, members_try):
    deal, guest = send_deal(ada), make_user(is_guest=True)
    guests_game = try_it(guest, deal, lose)
    own = None if members_try == "none" else sending.play(bayo, deal)
    if members_try == "set aside":
        actions.abandon_house_game(bayo)
    elif members_try == "finished":
        win(own.table)
    sign_in_as_member(guest, bayo)
    stands = own if members_try in ("in play", "finished") else guests_game
    assert attempts.game_of(bayo, deal) == sending.play(bayo, deal) == stands
    assert ranking.ranked(deal).count() == 1 + (members_try != "in play")


def test_nobody_is_told_of_what_they_did_themselves_in_another_browser(lounge_db, ada, bayo):
    guest = make_user(is_guest=True)
    try_it(guest, send_deal(ada))
    for sender, recipient in (ada, guest), (guest, ada), (bayo, guest):
        send_deal(sender, to=recipient)
    sign_in_as_member(guest, ada)
    assert told(ada) == ["Bayo has sent you a deal to beat."]


def test_a_deal_stays_sealed_and_playable_when_its_sender_is_deleted(lounge_db, ada, bayo):
    deal = send_deal(ada, to=bayo)
    game = ada.plays.get().game
    erasure.erase(ada)
    deal.refresh_from_db()
    assert Client().get(game.table.get_absolute_url()).url == f"/d/{deal.code}/?sealed=1"
    assert told(bayo) == []
    try_it(bayo, deal)
    assert rows(client_of(bayo), deal) == [("Bayo", 1)]
    assert "no longer here" in post(client_of(bayo), f"/d/{deal.code}/back/").text()
