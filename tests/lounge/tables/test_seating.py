from datetime import timedelta

import pytest
from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.codes import ALPHABET, MOST_READINGS, new_code, read_codes
from lounge.tables.models import Game, RulePreset, Seat, Table
from lounge.tables.seating import SeatedElsewhereError, dealing
from tests.support.tables import dealt_table, make_user, play_out, waiting_table
from whot import PRESETS

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def ada():
    return make_user("Ada")


@pytest.fixture
def bayo():
    return make_user("Bayo")


def ago(**span):
    return timezone.now() - timedelta(**span)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def test_the_six_presets_are_the_engines():
    presets = RulePreset.objects.offered()
    assert {preset.slug: preset.rules for preset in presets} == dict(PRESETS)
    assert presets[0].slug == "naija-classic"


@pytest.mark.parametrize(
    "typed",
    [
        *("ACDE3467", " acde 3467 ", "Acde-3467", "acde–3467", "A C D E 3 4 6 7"),
        *("Table code ACDE 3467", "code: ACDE3467", "That game we had? Code acde 3467, come!"),
        *("Come https://x.ng/t/ACDE3467/?a=1", "(x.ng/t/ACDE3467/),", "*ACDE3467*"),
        *("https://x.ng/join/?code=ACDE3467", "/join/?code=ACDE%203467", "?code=acde+3467"),
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_codes(typed)[0] == "ACDE3467"


def test_one_message_holds_only_a_few_guesses():
    assert len(read_codes(" ".join(new_code() for _ in range(100)))) == MOST_READINGS


def test_codes_have_no_look_alikes():
    assert set(ALPHABET).isdisjoint("0O1IL5S2Z8BUV")
    assert read_codes(code := new_code()) == [code]
    assert not any(map(read_codes, ["", "ACDE346", "ACDE346O", "ACDE34677", "\0" * 8]))


def test_the_house_takes_the_empty_seats(ada, bayo):
    game = dealt_table(ada, bayo, seats=8).game
    assert [player.is_person for player in game.players.all()] == [True] * 2 + [False] * 6
    assert len({player.name for player in game.players.all()}) == 8


def test_a_game_keeps_the_rules_it_was_dealt_with(ada):
    table = dealt_table(ada)
    RulePreset.objects.filter(pk=table.preset_id).update(settings={"hand_size": 3})
    assert Game.objects.get().rules == PRESETS["naija-classic"]
    assert fresh(table).rules.hand_size == 3


def test_a_full_or_closed_table_says_which(ada, bayo):
    table = waiting_table(ada, bayo)
    with pytest.raises(RefusedError, match="full"):
        seating.sit(table, make_user())
    seating.stand(table, ada)
    assert fresh(table).host == bayo
    seating.stand(table, bayo)
    with pytest.raises(RefusedError, match="closed"):
        seating.sit(table, ada)


def test_a_user_has_one_live_seat_but_a_finished_game_holds_nobody(ada):
    table = dealt_table(ada)
    before = Table.objects.count()
    with pytest.raises(SeatedElsewhereError):
        waiting_table(ada)
    assert Table.objects.count() == before
    play_out(table)
    assert waiting_table(ada) == Seat.objects.get(user=ada).table


def test_only_the_host_starts_until_they_have_idled_for_a_minute(ada, bayo):
    table = waiting_table(ada, bayo)
    Table.objects.update(host_active_at=ago(minutes=5))
    with pytest.raises(RefusedError, match="host"):
        dealing.start(table, bayo)
    Seat.objects.update(sat_at=ago(seconds=61))
    assert dealing.start(table, bayo).in_play


def test_the_host_removes_a_player_for_good_but_only_before_the_deal(ada, bayo):
    table = waiting_table(ada, bayo, chi := make_user())
    with pytest.raises(RefusedError, match="Only the host"):
        seating.remove(table, bayo, 2)
    seating.remove(table, ada, 2)
    with pytest.raises(RefusedError, match="removed"):
        seating.sit(table, chi)
    dealing.start(table, ada)
    with pytest.raises(RefusedError, match="dealt"):
        seating.remove(table, ada, 1)


def test_everyone_has_a_few_seconds_to_read_changed_rules(ada, bayo):
    table = waiting_table(ada, bayo)
    seating.set_rules(table, ada, table.preset, table.rules.but(hand_size=4), 2, "normal")
    assert not dealing.start(table, ada).in_play
    dealing.deal_if_due(table.pk)
    assert not fresh(table).in_play
    Table.objects.filter(pk=table.pk).update(deal_at=ago(seconds=1))
    dealing.deal_if_due(table.pk)
    assert fresh(table).game.rules.hand_size == 4


def test_a_public_table_always_has_a_clock(ada, bayo):
    unhurried = {"house_rules": {"turn_seconds": None}}
    assert waiting_table(ada, public=True, **unhurried).rules.turn_seconds == 45
    assert waiting_table(bayo, **unhurried).rules.turn_seconds is None


def test_play_again_deals_in_only_those_who_opt_in(ada, bayo):
    table = dealt_table(ada, bayo, seats=3)
    latecomer = make_user("Chi")
    seating.sit(table, latecomer)
    first = play_out(table)
    dealing.play_again(table, ada)
    assert not fresh(table).in_play
    second = dealing.start(table, ada).game
    assert [player.name for player in second.players.all()] == ["Ada", "Madam Titi", "Chi"]
    assert second.first_step == first.last_step + 1
    assert second.secret != first.secret


def test_an_idle_table_closes_but_a_game_in_play_does_not(ada, bayo):
    idle, busy, new = waiting_table(ada), dealt_table(bayo), waiting_table(make_user())
    Table.objects.exclude(pk=new.pk).update(active_at=ago(minutes=31))
    seating.tidy()
    assert [bool(fresh(table).closed_at) for table in (idle, busy, new)] == [True, False, False]
    assert not Seat.objects.filter(user=ada).exists()


def test_a_standing_table_empties_instead_of_closing(ada, bayo):
    table = dealt_table(ada, kind="standing", house_rules={"hand_size": 4})
    play_out(table)
    Game.objects.update(ended_at=ago(minutes=4))
    seating.tidy()
    table = fresh(table)
    assert (table.closed_at, table.game, table.host, table.house_rules) == (None, None, None, {})
    assert seating.sit(table, bayo).host == bayo
