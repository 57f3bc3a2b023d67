"""What the table says about who moved, who won and which rules are played."""

from itertools import product

import pytest
from django.utils import translation

from lounge.hall import listing
from lounge.realtime.regions import digests, unseen
from lounge.tables import seating
from lounge.tables.games import loading, log
from lounge.tables.models import RulePreset, Seat
from lounge.tables.screens import Kept, Screens, Snapshot
from tests.support.homes import client_of, get
from tests.support.tables import (
    append,
    dealt_table,
    make_user,
    play_out,
    secret_where,
    state_of,
    waiting_table,
)
from whot import house
from whot.moves import MARKET

pytestmark = pytest.mark.usefixtures("lounge_db")


def seen_by(user, table):
    return get(client_of(user), table.get_absolute_url())


def test_a_move_made_for_someone_says_so_and_they_are_warned():
    ada, bayo = make_user("Ada"), make_user("Bayo")
    table = dealt_table(ada, bayo, secret=secret_where(lambda game: game.turn == 0))
    append(table, (0, "market", "clock"))
    page = seen_by(ada, table)
    assert page.text("#latest") == "Time ran out for you: the house went to market"
    assert page.text("#prompt") == "Waiting for Bayo"
    assert seen_by(bayo, table).text("#latest") == "Time ran out for Ada: the house went to market"
    append(table, (1, "market"), (0, "market", "clock"))
    assert seen_by(ada, table).text("#prompt") == "Miss again and the house takes your seat"
    append(table, (1, "market"))
    page = seen_by(ada, table)
    assert page.text("#latest") == "Bayo went to market"
    assert page.text("#prompt") == "Move now, or the house takes your seat"
    append(table, (0, "away", "table"), (0, "market", "house"))
    assert seen_by(bayo, table).text("#latest") == "For Ada: the house went to market"


def test_what_a_table_keeps_of_its_screens_is_never_stale():
    people = [make_user(), make_user()]
    table = dealt_table(*people, seats=3)
    (info, state), kept = loading.catch_up(table.code, None, None), Kept()
    for entry in log.read(play_out(table)):
        state = state.after(entry)
        snapshot = Snapshot(info, state, 0)
        for user_id, language in product([people[0].pk, people[1].pk, None], ["en-gb", "fr"]):
            with translation.override(language):
                fresh = Screens(snapshot).of(user_id, "")
                assert unseen(digests(fresh), Screens(snapshot, kept).of(user_id, "")) == ""


def test_a_move_does_not_build_the_layouts_context_again():
    table, kept = dealt_table(ada := make_user(), make_user()), Kept()

    def context(info, state):
        return Screens(Snapshot(info, state, 0), kept).of(ada.pk, "").context

    before = loading.catch_up(table.code, None, None)
    append(table, (before[1].game.turn, "market"))
    assert context(*before) is context(*loading.catch_up(table.code, *before))


def test_a_leavers_cards_win_for_the_house():
    table = dealt_table(ada := make_user("Ada"), bayo := make_user("Bayo"))
    append(table, (0, "leave"))
    game = play_out(table, choose=lambda view: MARKET if view.seat else house.choose(view))
    assert state_of(table).game.winners == (0,)
    page = seen_by(bayo, table)
    assert page.text("#result h2") == "The house wins!"
    assert "the cards that Ada left" in page.text("#result header")
    assert not page.all(".crowned, .tally.won")
    assert list(game.players.values_list("won", "place")) == [(False, None), (False, 2)]
    replay = get(client_of(ada), f"/games/{game.key}/?move=99999")
    assert replay.text("#prompt") == "The house wins!"
    seating.sit(table, bayo)
    assert "went to the house" in seen_by(bayo, table).text("#seats")


def test_someone_knocked_out_sees_the_count_and_then_the_end():
    table = dealt_table(ada := make_user(), seats=3, house_rules={"match": "elimination"})

    def shown():
        return Screens(Snapshot(*loading.catch_up(table.code, None, None), 0)).of(ada.pk, "")

    def badly(view):
        return house.choose(view) if view.seat else MARKET

    play_out(table, until=lambda game: game.round.result, choose=badly)
    assert "The house will play the match out" in shown().regions["result"]
    play_out(table, until=lambda game: game.round_number == 2)
    count = shown()
    assert "The house will play the match out" in count.regions["result"]
    play_out(table, until=lambda game: game.turn_moves > 3)
    assert shown().regions == count.regions
    play_out(table)
    assert "wins the match" in shown().regions["result"]


def test_the_clock_of_a_public_table_is_no_house_rule():
    RulePreset.objects.filter(slug="relaxed").update(settings={"turn_seconds": None})
    table = waiting_table(ada := make_user(), rules="relaxed", public=True)
    assert (table.preset.rules.turn_seconds, table.rules.turn_seconds) == (None, 45)
    seating.set_rules(table, ada, table.preset, table.rules, table.size, "easy")
    assert "House rules" not in seen_by(ada, table).text("#table-rules")
    assert listing.listed(listing.open_tables().filter(pk=table.pk))[0].rules == "Relaxed"
    client_of(ada).post(f"{table.get_absolute_url()}start/")
    assert seen_by(ada, table).text("#layout h1") == "Relaxed"


@pytest.mark.parametrize("arrange", [waiting_table, dealt_table])
def test_how_to_play_teaches_the_tables_own_rules(arrange):
    table = arrange(ada := make_user(), rules="street")
    assert seen_by(ada, table).all("#rules-in-force a")[0]["href"] == "/rules/street/"


def test_the_lounge_lists_someone_waiting_first_and_no_emptied_table():
    emptied, finished = (dealt_table(make_user(), public=True) for _ in range(2))
    for table in (emptied, finished):
        play_out(table)
    Seat.objects.filter(table=emptied).delete()
    waiting = waiting_table(make_user(), public=True)
    assert list(listing.open_tables().exclude(kind="standing")) == [waiting, finished]
