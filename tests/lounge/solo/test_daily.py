import secrets
from datetime import date, timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from lounge.champions.models import WinCount
from lounge.profiles import erasure
from lounge.solo.daily import choosing, deals, results
from lounge.solo.deals import attempts
from lounge.solo.models import Attempt, Deal
from lounge.tables import actions
from lounge.tables.games import records
from lounge.tables.models import Game, RulePreset
from tests.support.homes import client_of, get, post
from tests.support.results import sign_in_as_member
from tests.support.solo import lose, table_after, win
from tests.support.tables import append, make_user, state_of
from tests.support.visitors import Visitor

MONDAY = date(2027, 3, 1)


@pytest.fixture
def calendar(monkeypatch):
    """Go to a minute past midnight, some days after a Monday."""

    def go(days, minutes=1):
        moment = deals.end_of(MONDAY + timedelta(days - 1)) + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    go(0)
    return go


@pytest.mark.parametrize("weekday", [1, 2, 4])
def test_the_same_moves_give_everyone_the_same_game_and_it_can_be_won(server, monkeypatch, weekday):
    lineup, played = choosing.lineup_for(MONDAY + timedelta(weekday)), []
    monkeypatch.setattr(choosing, "lineup_for", lambda day: lineup)
    for user in (make_user(), make_user()):
        code = deals.begin(user).table.code
        tab = Visitor(server, user).watch(code)
        for move in map(str, choosing.winning_moves(lineup, Deal.objects.get().secret)):
            tab.until(lambda tab, move=move: move in tab.moves)
            before = tab.step
            tab.send(move)
            tab.until(
                lambda tab, move=move, before=before: tab.step > before or move not in tab.moves
            )
        tab.until(lambda tab: "See how everyone did" in tab.text("#layout"))
        record = records.record_of(Game.objects.get(table__code=code))
        played.append((record.players[1:], record.deal, record.moves, record.result.winners))
    assert played[0] == played[1]
    assert played[0][-1] == (0,)
    assert not WinCount.objects.exists()


@pytest.mark.parametrize("days", range(7))
def test_every_day_of_the_week_deals_against_players_who_leave_nothing_to_chance(
    ada, calendar, days
):
    calendar(days)
    game = deals.begin(ada)
    assert game.house_level in ("normal", "master")
    assert (game.cuts, game.rules.match) == ([], "single")
    assert game.sealed_until == timezone.now() + timedelta(days=1, minutes=-1)


def test_the_secret_is_random_and_not_worked_out_from_the_day(monkeypatch):
    monkeypatch.setattr(choosing, "token_hex", secrets.token_hex)
    lineup = choosing.lineup_for(MONDAY)
    assert choosing.new_secret(lineup) != choosing.new_secret(lineup)


def test_an_edit_to_a_preset_does_not_change_the_day(ada, calendar):
    first = deals.begin(ada)
    RulePreset.objects.update(settings={"hand_size": 3})
    assert deals.begin(make_user()).deal(3) == first.deal(3)


def test_once_a_day(calendar, browser):
    table = table_after(browser.post("/daily/"))
    assert table_after(browser.post("/daily/")) == table
    assert "Back to your game" in get(browser, "/daily/").text()
    lose(table)
    page = post(browser, "/daily/")
    assert "You have had today’s deal" in page.text()
    assert "You came 3rd, with" in page.text()
    calendar(1)
    assert table_after(browser.post("/daily/")).game.secret != table.game.secret


def test_leaving_uses_the_try_but_making_way_for_a_match_does_not(server):
    ada = make_user()
    visitor = Visitor(server, ada)
    first = visitor.open("/daily/")
    assert actions.abandon_house_game(ada)
    second = visitor.open("/daily/")
    assert second != first
    visitor.post(f"/t/{second}/leave/")
    assert "You did not finish." in visitor.post("/daily/").text
    assert Game.objects.count() == 2


def test_the_secret_replay_and_record_open_when_the_day_ends(lounge_db, calendar, ada, browser):
    game = win(deals.begin(ada).table)
    replay, record = f"/games/{game.key}/", f"/games/{game.key}/record.json"
    calendar(0, minutes=24 * 60 - 1)
    for path in (record, "/daily/", "/accounts/download/", f"/t/{game.table.code}/"):
        assert game.secret.encode() not in browser.get(path).getvalue(), path
    assert not get(browser, replay).all("[data-card]")
    assert not get(browser, "/daily/").all(f'a[href="{replay}"]')
    calendar(1, minutes=0)
    assert get(browser, "/daily/").all(f'a[href="{replay}"]')
    assert get(browser, replay).all("[data-card]")
    assert browser.get(record).json()["secret"] == game.secret


def can_watch(client, table):
    paths = [f"/t/{table.code}/{part}" for part in ("", "moves/", "players/")]
    answers = [client.get(path) for path in paths]
    answers += [client.get(path, headers={"HX-Request": "true"}) for path in paths]
    (shown,) = {bool(answer.content) for answer in answers}
    return shown


@pytest.mark.parametrize("finished", [False, True])
def test_only_those_who_have_finished_the_deal_see_another_table(lounge_db, ada, browser, finished):
    table, bayo = deals.begin(ada).table, make_user()
    if finished:
        win(table)
    assert can_watch(browser, table)
    assert not can_watch(Client(), table)
    assert not can_watch(client_of(bayo), table)
    for path in (table.get_absolute_url(), f"/join/?code={table.code}"):
        assert "Finish your own game" in get(client_of(bayo), path).text("main")
    deals.begin(bayo)
    assert not can_watch(client_of(bayo), table)
    # A game that is set aside can be dealt again.
    assert actions.abandon_house_game(bayo)
    assert not can_watch(client_of(bayo), table)
    lose(deals.begin(bayo).table)
    assert can_watch(client_of(bayo), table)


def test_a_table_of_the_deal_opens_to_everyone_at_midnight(lounge_db, calendar, ada):
    game = win(deals.begin(ada).table)
    for part in ("", "record.json", "review/"):
        assert Client().get(f"/games/{game.key}/{part}").status_code == 403
    calendar(1, minutes=0)
    assert can_watch(Client(), game.table)


def test_a_table_stays_sealed_when_its_player_deletes_their_account(lounge_db, calendar, ada):
    game = win(deals.begin(ada).table)
    erasure.erase(ada)
    assert Client().get(game.table.get_absolute_url()).url == "/daily/2027-03-01/?sealed=1"


def test_someone_who_has_not_played_the_deal_gets_no_socket(server, ada):
    code = deals.begin(ada).table.code
    for user in (None, make_user()):
        with pytest.raises(InvalidStatus):
            Visitor(server, user).connect(f"/ws/t/{code}/")
    assert Visitor(server, ada).watch(code).hand


def test_a_streak_grows_waits_for_today_and_breaks(calendar, ada, browser):
    def streak():
        return int(get(browser, "/daily/").all("[data-streak]")[0]["data-streak"])

    for day in range(3):
        calendar(day)
        assert streak() == day
        lose(deals.begin(ada).table)
    assert (streak(), deals.DailyCard(ada).suggestion()) == (3, None)
    calendar(3)
    assert "Make it 4 days in a row." in get(browser, "/").text()
    calendar(4)
    assert (streak(), deals.DailyCard(ada).suggestion()) == (0, None)


def test_a_guest_is_invited_once_to_keep_a_streak(db, calendar):
    guest, told = make_user(is_guest=True), []
    for day in range(3):
        calendar(day)
        lose(deals.begin(guest).table)
        told.append(["streak" in notice.text for notice in guest.notices.unread()])
        guest.notices.update(read_at=timezone.now())
    assert told == [[], [True], []]


def test_how_everyone_else_did_is_shown_after_playing_and_names_nobody(calendar, ada, browser):
    for name, play in {"Bisi": win, "Chike": lose, "Dayo": lose}.items():
        play(deals.begin(make_user(name)).table)
    deals.begin(make_user("Efe"))
    before = get(browser, "/daily/")
    assert "3 people have played" in before.text()
    assert not before.all(".spread")
    win(deals.begin(ada).table)
    after = get(browser, "/daily/")
    assert after.text(".spread") == "1st, like you 1 person 2nd 0 people 3rd 2 people"
    assert not any(name in after.text() for name in ("Bisi", "Chike", "Dayo", "Efe"))


def test_the_lines_to_share_spoil_nothing(calendar, ada, browser):
    lose(deals.begin(ada).table)
    calendar(1)
    game = win(deals.begin(ada).table)
    [link] = get(browser, "/daily/").all('a[href^="https://wa.me/"]')
    assert unquote(link["href"].partition("=")[2]).splitlines() == [
        "Whot Lounge, the deal of 2 March",
        f"🟨🟦🟦🟦 I won in {game.players.get(user=ada).turn_moves} turns.",
        "🔥 2 days in a row",
        "Same cards for everyone. Oya, your turn:",
        "http://testserver/daily/",
    ]


def test_signing_in_joins_two_streaks_and_keeps_one_game_a_day(calendar, ada):
    guest = make_user(is_guest=True)
    for day, people in enumerate([[ada], [guest], [ada, guest]]):
        calendar(day)
        games = [lose(deals.begin(one).table) for one in people]
    sign_in_as_member(guest, ada)
    assert results.streak(results.days_played(ada), timezone.localdate()) == 3
    assert attempts.game_of(ada, deals.of(timezone.localdate())) == games[0]
    assert Attempt.objects.count() == 4


def test_a_game_begun_before_midnight_belongs_to_its_own_day(lounge_db, calendar, ada, browser):
    calendar(0, minutes=24 * 60 - 1)
    table = deals.begin(ada).table
    append(table, (state_of(table).game.turn, "market"))
    calendar(1)
    assert "You have a seat already" in post(browser, "/daily/").text()
    lose(table)
    assert get(browser, table.get_absolute_url()).all('#next a[href="/daily/2027-03-01/"]')
    result = get(browser, "/daily/2027-03-01/")
    assert "The deal of 1 March You came 3rd" in result.text()
    assert result.text("[data-link]").endswith("http://testserver/daily/2027-03-01/")
    assert "That day is over" in get(Client(), "/daily/2027-03-01/").text()
    for day in ("2027-02-28", "2027-03-03", "2027-02-30", "0000-01-01"):
        assert browser.get(f"/daily/{day}/").status_code == 404
    assert table_after(browser.post("/daily/")) != table
    assert "Deal my cards" in get(Client(), "/daily/").text()
    assert "Your streak: 2 days" in get(client_of(ada), "/daily/").text()
