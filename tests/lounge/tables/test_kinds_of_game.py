"""Tables that another app arranges for one game, and which games are rated."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.games import loading
from lounge.tables.models import Game, HousePlayer, RulePreset, Seat, Table
from lounge.tables.seating import dealing
from tests.support.tables import (
    PlainGame,
    dealt_table,
    make_user,
    play_out,
    state_of,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("lounge_db")

SECRET = "ab" * 32


def arrange(*people, **options):
    return seating.seat_party(PlainGame, people, RulePreset.objects.get(slug="tender"), **options)


def test_a_prepared_deal_is_the_same_for_everyone():
    house = list(HousePlayer.objects.order_by("-pk")[:2])
    first, second = (arrange(make_user(), house=house, secret=SECRET) for _ in range(2))
    assert state_of(first).game == state_of(second).game
    assert [player.house for player in first.game.players.all()] == [None, *house]


def test_any_other_secret_still_serves_once():
    dealt_table(make_user(), secret=SECRET)
    with pytest.raises(IntegrityError):
        dealt_table(make_user(), secret=SECRET)


def test_nobody_joins_or_plays_again():
    ada = make_user()
    table = arrange(ada, house=HousePlayer.objects.all()[:1])
    play_out(table)
    for act, user in [(seating.sit, make_user()), (dealing.play_again, ada), (dealing.start, ada)]:
        with pytest.raises(RefusedError, match="set up for one game"):
            act(table, user)
    assert Game.objects.count() == 1


def test_people_come_from_finished_games_but_never_from_live_ones():
    ada, bola, chidi, dayo = (make_user() for _ in range(4))
    play_out(arrange(ada, dayo))
    play_out(dealt_table(bola))
    waiting_table(chidi)
    tables = Table.objects.count()
    with pytest.raises(seating.SeatedElsewhereError) as refusal:
        arrange(ada, bola, chidi)
    assert (refusal.value.seat.user, Table.objects.count()) == (chidi, tables)

    table = arrange(ada, bola)
    assert [seat.user for seat in Seat.objects.filter(table=table)] == [ada, bola]


def test_many_parties_are_dealt_in_a_few_queries(django_assert_max_num_queries):
    parties = [(f"Table {n}", [make_user() for _ in range(2 + n % 3)]) for n in range(12)]
    preset = RulePreset.objects.get(slug="tender")
    with django_assert_max_num_queries(16):
        tables = seating.seat_parties(PlainGame, parties, preset)
    for table, (name, people) in zip(tables, parties, strict=True):
        stored, _ = loading.catch_up(table.code, None, None)
        assert (stored.name, stored.game.id) == (name, table.game.pk)
        for seated in (stored.sitters, stored.game.players):
            assert [one.user_id for one in seated] == [person.pk for person in people]


def test_a_sealed_game_keeps_its_secret_until_its_time():
    terms = {"sealed_until": timezone.now() + timedelta(hours=1)}
    game = play_out(arrange(make_user(), make_user(), secret=SECRET, terms=terms))
    assert loading.read_game(game).revealed_secret == ""
    game.sealed_until = timezone.now()
    assert loading.read_game(game).revealed_secret == SECRET


def test_a_game_is_rated_if_marked_unchanged_and_between_members():
    def is_rated(*guests, **fields):
        people = [make_user(is_guest=guest) for guest in guests]
        return dealt_table(*people, seats=4, **fields).game.rated

    assert is_rated(False, True, False, rated=True)
    assert is_rated(False, False, rated=True, public=True, rules="relaxed")
    assert not is_rated(False, False)
    assert not is_rated(False, True, rated=True)
    assert not is_rated(False, False, rated=True, house_rules={"hand_size": 3})


def test_an_arranged_clock_is_no_house_rule():
    rules = RulePreset.objects.get(slug="tender").rules.but(turn_seconds=20)
    game = arrange(make_user(), make_user(), rules=rules, rated=True).game
    assert (game.rated, game.rules_name, game.rules) == (True, "Tender", rules)
