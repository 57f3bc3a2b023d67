"""A table's pages say how the next game differs, and whether a game is rated."""

import pytest

from lounge.hall import quick_match
from lounge.hall.kinds import QuickMatchTable
from lounge.nights import organising
from lounge.tables import seating
from lounge.tables.models import RulePreset, Table
from lounge.tables.seating import dealing
from tests.support.homes import client_of, get, post
from tests.support.nights import people, started_night, tables_of
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")


def seen_by(user, table):
    return get(client_of(user), table.get_absolute_url())


def test_new_seats_level_and_a_lost_rating_are_shown_beside_play_again():
    ada, bayo = people(2)
    play_out(table := dealt_table(ada, bayo, rated=True))
    assert not seen_by(bayo, table).all(".new-rules")
    seating.set_rules(table, ada, table.preset, table.rules.but(hand_size=4), 4, "easy")
    shown = seen_by(bayo, table).text("#next")
    for words in ("now 4 seats", "now Easy", "Unrated", "4 cards each", "Play again"):
        assert words in shown


def test_play_again_from_a_page_that_showed_other_seats_is_refused():
    ada, bayo = people(2)
    play_out(table := dealt_table(ada, bayo))
    seating.set_rules(table, ada, table.preset, table.rules, 4, "normal")
    page = post(client_of(bayo), f"/t/{table.code}/again/", rules_shown=table.rules_digest)
    assert str(seating.NEW_RULES) in page.text()
    assert not table.seats.filter(ready=True).exists()


@pytest.mark.parametrize("rated", [True, False])
def test_the_rules_form_warns_that_house_rules_are_unrated(rated):
    table = waiting_table(ada := make_user(), rated=rated)
    assert bool(get(client_of(ada), f"/t/{table.code}/rules/").all("#rated-warning")) == rated


@pytest.mark.parametrize("members", [1, 2])
def test_a_match_with_a_guest_says_rated_only_to_those_whom_it_rates(members):
    party = [*people(members), make_user(is_guest=True)]
    table = quick_match.seat(QuickMatchTable, party, RulePreset.objects.first(), rated=True)
    rated = [members > 1] * members + [False]
    assert ["Rated" in seen_by(user, table).text(".terms") for user in party] == rated
    Table.objects.filter(pk=table.pk).update(deal_at=table.opened_at)
    dealing.deal_if_due(table.pk)
    assert ["Rated" in seen_by(user, table).text(".bar hgroup") for user in party] == rated


def test_someone_at_a_match_that_is_called_off_is_led_back_to_the_queue():
    ada, bayo = party = people(2)
    table = quick_match.seat(QuickMatchTable, party, RulePreset.objects.first(), rated=True)
    quick_match.stop_looking(ada)
    page = seen_by(bayo, table)
    assert page.text("h1") == "Finding you a game"
    assert f"{ada.name} left just as you were matched" in page.text("#unread")
    assert "This table has closed" in seen_by(ada, table).text()


def test_a_game_that_stopped_with_its_night_says_so():
    night = started_night(*(players := people(2)))
    [table] = tables_of(night)
    organising.cancel(night, night.organiser)
    page = seen_by(players[0], table)
    assert page.text("#result .quiet").startswith("The night was cancelled.")
    assert page.text("#next") == "Back to the night"
