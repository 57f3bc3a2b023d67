"""The local rules at a table, by plain forms."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from lounge.rulesets.fields import GROUPS
from lounge.tables.games import clock
from lounge.tables.models import Game, RulePreset
from tests.support.homes import client_of, get, post
from tests.support.rules import local_table
from tests.support.tables import append, dealt_table, make_user, play_out, secret_where, state_of
from whot import PRESETS, MalformedError, Record
from whot.declaration import Group
from whot.legality import follows

pytestmark = pytest.mark.usefixtures("lounge_db")


def tap(user, table, move):
    return post(
        client_of(user), f"/t/{table.code}/move/", move=str(move), step=state_of(table).step
    )


def seen_by(user, table):
    return get(client_of(user), table.get_absolute_url())


def test_decking_keeps_the_turn_until_done():
    ada, bayo = make_user("Ada"), make_user()
    table, first, second = local_table(ada, bayo)
    page = tap(ada, table, first)
    assert page.text("#prompt") == f"Play another {first.card.number}, or tap Done"
    assert page.text("#market") == "Done"
    assert set(page.moves) == {str(second), "pass", "last-card"}
    tap(ada, table, "pass")
    assert seen_by(bayo, table).text("#latest") == "Ada finished decking"


def test_the_call_button_offers_the_call_that_is_due():
    ada, bayo = make_user("Ada"), make_user()
    table, first, second = local_table(ada, bayo, called=False)
    assert seen_by(ada, table).text("#last-card:not([disabled])") == "Semi last card"
    page = tap(ada, table, first)
    assert page.text("#prompt") == "Quick, call Last card before you are caught!"
    assert page.text("#last-card") == "Last card"
    assert {"last-card", "semi-last-card"} <= set(page.moves)
    assert seen_by(bayo, table).text("#prompt") == "Ada forgot Semi last card. Catch!"
    assert "not calling Semi last card" in tap(bayo, table, "catch").text("#latest")
    page = tap(ada, table, second)
    assert page.all("#latest")[0]["data-banner"] == "Double decking!"


def test_a_semi_call_is_never_stale():
    table, _, _ = local_table(ada := make_user(), make_user(), called=False)
    page = post(client_of(ada), f"/t/{table.code}/move/", move="semi-last-card", step=0)
    assert page.text("#latest") == "You called Semi last card"


def test_the_clock_decks_for_someone_out_of_time_as_one_missed_turn():
    table, first, _ = local_table(make_user(), make_user())
    state = append(table, (0, first, "clock"))
    due = clock.next_due(state, 0)
    assert (due.by, due.seat, due.at) == ("clock", 0, state.moved_at)
    assert append(table, (0, "pass", "clock")).people[0].missed == 1


def test_a_game_with_every_local_rule_has_a_replay_and_a_record(client):
    table = dealt_table(make_user(), seats=3, house_rules=dict.fromkeys(GROUPS[Group.LOCAL], True))
    game = play_out(table)
    assert "Double decking" in get(client, f"/games/{game.key}/?move=9").text("#rules-in-force")
    record = Record.from_bytes(client.get(f"/games/{game.key}/record.json").content)
    assert (record.version, record.verify().rules) == (2, game.rules)


def test_a_game_is_dealt_again_only_by_the_shuffle_that_made_it():
    table = dealt_table(make_user())
    Game.objects.update(shuffle_version=2)
    with pytest.raises(MalformedError, match="shuffle 2"):
        state_of(table)


def test_a_table_and_then_each_player_choose_the_words_for_shapes():
    def circle_to_ada(game):
        return game.turn == 0 and str(game.round.call_card) == "circle-7"

    ada, bayo = make_user(), make_user()
    table = dealt_table(ada, bayo, secret=secret_where(circle_to_ada), local_words=True)

    def call_card(user):
        (card,) = seen_by(user, table).all("#call-card [data-card=circle-7]")
        return card["aria-label"]

    assert [call_card(one) for one in (ada, bayo, make_user())] == ["ball 7"] * 3
    assert "circle" not in seen_by(ada, table).text("#prompt")
    round = state_of(table).game.round
    misfit = next(card for card in round.hands[0] if not follows(round, card))
    assert "Play a ball or a 7" in tap(ada, table, misfit).text("#notice")
    post(client_of(ada), f"/t/{table.code}/words/", local="no")
    assert [call_card(one) for one in (ada, bayo)] == ["circle 7", "ball 7"]


def test_the_rules_page_pictures_each_local_rule(client):
    tiles = get(client, "/rules/double-decking/").all("#local-rules li")
    assert [len(tile.select(".card")) for tile in tiles] == [2, 2, 2]
    assert ["not played" in tile.text for tile in tiles] == [False, True, True]


def test_new_presets_go_beside_what_staff_have_made():
    RulePreset.objects.filter(slug="tender").update(name="Ours", settings={"hand_size": 4})
    RulePreset.objects.filter(slug="elimination").update(slug="ours", name="ELIMINATION")
    RulePreset.objects.filter(slug="double-decking").delete()
    before = list(RulePreset.objects.order_by("pk").values())
    migration = import_module("lounge.tables.migrations.0010_local_presets")
    migration.add(apps, SimpleNamespace(connection=connection))
    assert list(RulePreset.objects.order_by("pk").values())[:-3] == before
    added = list(RulePreset.objects.order_by("pk"))[-3:]
    assert [(one.slug, one.name, one.rules) for one in added] == [
        ("tender-2", "Tender", PRESETS["tender"]),
        ("elimination", "Elimination 2", PRESETS["elimination"]),
        ("double-decking", "Double Decking", PRESETS["double-decking"]),
    ]
