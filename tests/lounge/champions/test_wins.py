from datetime import timedelta
from functools import partial
from itertools import permutations

import pytest
from django.utils import timezone

from lounge.champions import wins
from lounge.champions.boards import Board
from lounge.champions.models import Win, WinCount
from lounge.champions.receivers import say_whether_it_counted
from lounge.tables.models import RulePreset, Table
from tests.support.processes import at_once
from tests.support.results import HOUSE, counted_wins, regular, result, sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out

NOON = timezone.localtime().replace(hour=12)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture
def ada(db, settings):
    settings.WHOT_WINS_PER_OPPONENT = 2
    return regular("Ada")


def guest():
    return make_user(is_guest=True)


def beats(winner, *losers, **options):
    return wins.counted(result(winner, *losers, **{"at": NOON, **options}), winner.pk)


def notes(game):
    return " ".join(str(note.text) for note in say_whether_it_counted(game))


@pytest.mark.parametrize(
    ("winner", "loser", "counts", "said"),
    [
        ({}, {}, True, "This win counts"),
        ({"own_moves": 5}, {}, True, "This win counts"),
        ({"own_moves": 5, "turn_moves": 11}, {}, False, "the house played most"),
        ({}, {"own_moves": 3, "stayed": False, "left": True}, True, "This win counts"),
        ({}, {"own_moves": 2, "stayed": False}, False, "nobody else made three moves"),
        ({}, {"own_moves": 0}, True, "This win counts"),
    ],
)
def test_which_wins_count_and_what_is_said(ada, winner, loser, counts, said):
    game = result((ada, winner), (regular(), loser), HOUSE)
    assert wins.counted(game, ada.pk) is counts
    assert counted_wins(ada) == counts
    [note] = say_whether_it_counted(game)
    assert said in str(note.text)
    assert note.folded is not counts


def test_the_house_neither_gives_wins_nor_takes_them(ada):
    assert notes(result(ada, HOUSE, HOUSE)) == "Beat a person to get on today’s board."
    assert notes(result(HOUSE, ada, regular())) == ""
    assert notes(result((ada, {"left": True, "won": False}), regular())) == ""
    assert not WinCount.objects.exists()


def test_a_game_with_no_winner_is_passed_over(ada):
    assert notes(result(ada, regular(), ending="closed")) == ""
    assert not Win.objects.exists()


def test_a_shared_win_counts_for_each(ada):
    bayo = regular("Bayo")
    game = result(ada, (bayo, {"won": True}))
    assert (counted_wins(ada), counted_wins(bayo)) == (1, 1)
    assert "Bayo: This win counts" in notes(game)


def test_the_cap_is_for_each_opponent_each_day(ada):
    bayo, chi = regular(), regular()
    assert [beats(ada, bayo) for _ in range(3)] == [True, True, False]
    assert "the most against one opponent is 2 a day" in notes(wins.of(ada.pk).latest("pk").game)
    assert [beats(ada, bayo, chi) for _ in range(3)] == [True, True, False]
    assert beats(bayo, ada)
    assert beats(ada, bayo, at=NOON + DAY)
    assert counted_wins(ada) == 5


def test_a_bystander_does_not_lift_the_cap(ada):
    bayo, bystander = regular(), (regular(), {"own_moves": 0, "stayed": False})
    assert [beats(ada, bayo, bystander) for _ in range(3)] == [True, True, False]


def test_guests_and_new_accounts_are_one_opponent(ada):
    assert beats(ada, guest())
    assert beats(ada, make_user(date_joined=NOON - DAY + MINUTE))
    assert not beats(ada, make_user(is_guest=True, date_joined=NOON - 9 * DAY))
    assert beats(ada, make_user(date_joined=NOON - DAY))


def test_only_those_whom_quick_match_brought_are_themselves(ada):
    table = Table.objects.create(preset=RulePreset.objects.first(), kind="quick")
    brought, walked_in = guest(), regular()
    wins.introduce(table, {ada.pk: "here", brought.pk: "there"})
    for winner in (ada, ada, walked_in, walked_in):
        assert beats(winner, guest())
    assert not beats(ada, guest(), table=table)
    assert not beats_at(table, walked_in, brought)
    assert [beats_at(table, ada, brought) for _ in range(3)] == [True, True, False]


def beats_at(table, winner, loser, move="star-7", by="person"):
    game = result(winner, loser, at=NOON, table=table, announce=False)
    game.moves.create(seq=1, at=NOON, seat=1, move=move, by=by)
    return wins.counted(game, winner.pk)


@pytest.mark.parametrize(
    ("address", "move", "by", "counts"),
    [
        ("2001:db8:1::2", "whot:star", "person", True),
        ("2001:db8::2", "star-7", "person", False),
        ("", "star-7", "person", False),
        ("192.0.2.1", "market", "person", False),
        ("192.0.2.1", "star-7", "clock", False),
    ],
)
def test_a_quick_match_with_a_guest_of_ones_own_is_capped(ada, address, move, by, counts):
    assert [beats(ada, guest()) for _ in range(2)] == [True, True]
    table, other = Table.objects.create(preset=RulePreset.objects.first(), kind="quick"), guest()
    addresses = {ada.pk: "2001:db8::1", other.pk: address}
    wins.introduce(table, {pk: wins.network_of(one) for pk, one in addresses.items()})
    assert beats_at(table, ada, other, move, by) is counts


def test_the_order_of_announcements_does_not_matter(ada):
    bayo, chi = regular(), regular()
    opponents = [(bayo, chi), (bayo,), (bayo,), (chi,)]
    games = [
        result(ada, *losers, at=NOON + number * MINUTE, announce=False)
        for number, losers in enumerate(opponents)
    ]
    for order in list(permutations(games))[::4]:
        for game in (*order, order[0]):
            wins.record(game)
        assert [wins.counted(game, ada.pk) for game in games] == [True, True, False, True]
        assert list(WinCount.objects.values_list("wins", "reached_at")) == 3 * [
            (3, NOON + 3 * MINUTE)
        ]
        Win.objects.all().delete()
        WinCount.objects.all().delete()


def test_processes_that_announce_at_once_count_once_and_keep_the_cap(lounge_db, ada):
    bayo = regular()
    games = [result(ada, bayo, at=NOON, announce=False) for _ in range(3)]
    at_once(*(partial(wins.record, game) for game in games * 2))
    assert (Win.objects.count(), counted_wins(ada)) == (3, 2)


def test_voiding_takes_exactly_one_win_off_every_board(ada):
    bayo = regular()
    games = [result(ada, bayo, at=NOON + number * MINUTE) for number in range(3)]
    wins.void([games[1].wins.get()], "Collusion")
    assert list(WinCount.objects.values_list("wins", "reached_at")) == [(1, NOON)] * 3
    told = {note.user_id: str(note.text) for note in say_whether_it_counted(games[1])}
    assert "Collusion" in told[ada.pk]
    assert "Collusion" not in told[None]
    wins.record(games[1])
    assert counted_wins(ada) == 1
    wins.void([games[1].wins.get()], "")
    assert counted_wins(ada) == 2


def test_signing_in_keeps_a_guests_wins_under_one_cap(ada):
    me, bayo = guest(), regular()
    assert all([beats(me, bayo), beats(me, bayo), beats(ada, bayo), beats(me, bayo, at=NOON - DAY)])
    sign_in_as_member(me, ada)
    assert Board.day(NOON.date()).rank_of(ada).wins == 2
    assert counted_wins(ada) == 3


def test_beating_what_turns_out_to_be_yourself_is_no_win(ada):
    me = guest()
    assert all([beats(me, ada), beats(ada, me), beats(ada, me, regular())])
    sign_in_as_member(me, ada)
    assert counted_wins(ada) == 1


def test_a_deleted_account_leaves_the_board_and_robs_nobody(ada):
    bayo = regular()
    result(bayo, ada)
    late = [result(ada, bayo, announce=False), result(bayo, ada, announce=False)]
    bayo.delete()
    for game in late:
        wins.record(game)
    assert [(row.name, row.wins) for row in Board.all_time().top(5)] == [("Ada", 1)]


def test_a_whole_match_is_one_win_and_its_end_says_so(lounge_db, client):
    table = dealt_table(guest(), guest(), rules="knockout", house_rules={"knockout_at": 50})
    winner = play_out(table).players.get(won=True).user
    assert [(row.user_id, row.wins) for row in Board.all_time().top(5)] == [(winner.pk, 1)]
    assert "This win counts on the champions board" in client.get(table.get_absolute_url()).text
