import json
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from tests.whot.test_properties import random_game, with_hidden_cards_swapped
from whot import PRESETS, Game, Move, Record, SeatView
from whot.moves import LAST_CARD, MARKET
from whot.review import report, summary
from whot.review.advice import advise
from whot.review.judging import FLAGGED_FROM, is_forced, judge
from whot.review.options import Options
from whot.review.report import Step, review, review_steps
from whot.tools import playouts, review_accuracy

RECORDS = Path(__file__).parent / "records"
DUEL = [(PRESETS["naija-classic"], 2)]
THEIRS = "triangle-10 triangle-11 triangle-12"


def judged(round, move):
    return judge(Options(SeatView.of(round, round.turn)), Move.parse(move))


def reviewed(round, *moves, outcome="lost", stand_in=False):
    """Seat 0's review of these moves, each written "SEAT MOVE"."""
    steps = [Step(Game(round=round, seed="", starter=0))]
    for seat, move in map(str.split, moves):
        steps.append(Step(steps[-1].game.play(int(seat), move), not stand_in))
    return review_steps(steps, 0, outcome)


def test_spending_a_whot_with_a_card_to_play_is_flagged_and_explained(position):
    made = reviewed(position("star-7 whot cross-3", THEIRS, pile="star-4"), "0 whot:circle")
    (moment,) = made.moments
    assert (made.verdict, made.score, moment.at) == ("mistakes", 0, 0)
    assert summary.mistake(moment.choice) == "You played Whot and asked for a circle."
    assert summary.answer(moment.choice) == "The master would play star 7."
    assert summary.why(moment.choice, ["Ada", "Bayo"]) == "This keeps your Whot for last."


def test_a_missed_check_up_is_flagged_and_any_other_way_to_check_up_is_not(position):
    round = position("star-1 circle-1 cross-1 star-3", THEIRS, pile="square-1", called=[])
    assert judged(round, "market").reasons[0].kind == "run-out"
    assert [judged(round, move).cost for move in ("circle-1", "cross-1")] == [0, 0]
    assert judged(round, "star-1").flagged


def test_forced_moves_and_equal_moves_are_no_choice(position):
    one_card = position("star-7 cross-3 cross-10", THEIRS, pile="star-4")
    made = reviewed(one_card, "0 star-7", "1 market", "0 market")
    assert (made.score, made.choices, made.verdict) == (None, 0, "just-the-cards")
    assert judged(position("whot", THEIRS, pile="star-4"), "whot:star") is None
    assert reviewed(one_card, "0 market").choices == 1


def test_a_move_that_ends_the_round_on_the_count_is_not_judged(position):
    hands = "star-3 circle-3 cross-1", THEIRS
    for market, is_judged in (("square-1", False), ("square-1 square-2", True)):
        round = position(*hands, pile="star-4", market=market, rules={"preset": "tender"})
        assert (judged(round, "market") is not None) is is_judged


@pytest.mark.parametrize(("next_move", "flagged"), [("1 catch", 1), ("0 last-card", 0)])
def test_a_forgotten_call_matters_only_if_it_was_caught(position, next_move, flagged):
    made = reviewed(position("star-7 cross-3", THEIRS, pile="star-4"), "0 star-7", next_move)
    assert [moment.choice.best for moment in made.moments] == [LAST_CARD] * flagged


def test_what_the_house_played_for_a_person_is_left_out(position):
    round = position("star-7 whot", THEIRS, pile="star-4")
    made = reviewed(round, "0 whot:circle", "1 catch", stand_in=True)
    assert (made.moments, made.house_choices, made.verdict) == ((), 1, "partial")
    assert "just the cards" not in summary.verdict(made)


@pytest.mark.parametrize(
    ("outcome", "cost", "verdict"),
    [
        ("lost", 0, "just-the-cards"),
        ("lost", report.JUST_THE_CARDS, "small-slips"),
        ("won", 0, "clean"),
        ("unfinished", 0, "clean"),
    ],
)
def test_only_a_well_played_loss_is_just_the_cards(position, outcome, cost, verdict):
    round = position("star-7 whot cross-3", THEIRS, pile="star-4")
    made = reviewed(round, "0 star-7", outcome=outcome)._replace(cost=cost)
    assert (made.score, made.verdict) == (100, verdict)
    assert ("just the cards" in summary.verdict(made)) is (verdict == "just-the-cards")


def test_a_loss_with_a_poor_score_is_not_just_the_cards(position):
    made = reviewed(position("star-7 whot cross-3", THEIRS, pile="star-4"), "0 star-7")
    assert made._replace(score=43, cost=4).verdict == "small-stakes"
    assert "just the cards" not in summary.verdict(made._replace(score=43, cost=4))


@pytest.mark.parametrize(
    ("moves", "stand_in", "missed"),
    [
        (["0 market", "1 star-3"], False, (1,)),
        (["1 last-card", "0 market"], False, (1,)),
        (["0 catch", "0 market"], False, ()),
        (["0 market", "1 star-3"], True, ()),
    ],
)
def test_a_loss_after_a_missed_catch_is_not_just_the_cards(position, moves, stand_in, missed):
    round = position("cross-3 cross-10", "star-7 star-3", pile="star-4", turn=1)
    made = reviewed(round, "1 star-7", *moves, stand_in=stand_in)
    assert made.missed_catches == missed
    assert summary.verdict(made).startswith("You missed 1 chance to Catch") is bool(missed)


def test_a_round_counted_as_it_stands_adds_no_move(position):
    game = Game(round=position("star-1 whot cross-3", THEIRS, pile="star-4"), seed="", starter=0)
    games = [game, played := game.play(0, "star-1"), played.count()]
    assert review_steps(map(Step, games), 0, "lost").choices == 1


@pytest.mark.parametrize("seed", range(12))
def test_any_game_is_judged_from_the_seats_view_and_as_a_hint_would(seed):
    games, steps = random_game(seed)
    rng, games = Random(seed), games[:100]
    for seat in games[0].round.playing[:2]:
        for at, _, choice in report.ChoiceFinder(seat).moments(map(Step, games)):
            assert (choice.view, (seat, choice.played)) == (games[at].view(seat), steps[at])
            assert choice.costs[choice.best] == 0 <= choice.cost <= choice.stake < 100
            assert bool(choice.reasons) is choice.flagged
            if not choice.best.takes_turn or choice.view.drawn:
                continue
            other = with_hidden_cards_swapped(games[at], seat, rng).view(seat)
            assert judge(Options(other), choice.played) == choice
            if choice.flagged and (advice := advise(choice.view)).moves[-1].takes_turn:
                assert (advice.moves[-1], advice.reason) == (choice.best, choice.reasons[-1])


@pytest.mark.parametrize("seed", range(12))
def test_an_imagined_position_has_the_whole_pack_and_looks_the_same(seed):
    for game in random_game(seed)[0][::9]:
        if (view := game.view(game.turn)).legal_moves:
            round = playouts.sample_round(view, Random(seed))
            seen = SeatView.of(round, game.turn)
            assert seen._replace(legal_moves=view.legal_moves) == view
            assert set(seen.legal_moves) == set(view.legal_moves)
            held = [card for cards in (*round.hands, round.market, round.pile) for card in cards]
            assert Counter(held) == Counter(view.rules.pack(len(view.playing)))


def test_flagged_moves_lose_in_playouts():
    found = review_accuracy.positions(DUEL, 8, "test")["flagged, large"]
    assert len(found) == 8
    assert fmean(review_accuracy.measure("flagged, large", found, 20, "test")) > FLAGGED_FROM


def test_the_score_orders_the_house_levels():
    easy, normal, master = (
        fmean(one.score for one in review_accuracy.reviews(level, DUEL, 10, "test") if one.choices)
        for level in ("easy", "normal", "master")
    )
    assert easy + 15 < normal < master == 100


@pytest.mark.parametrize("limit", ["MOST_STEPS", "MOST_PLANS"])
def test_a_very_long_game_is_read_only_so_far_and_says_so(monkeypatch, played, limit):
    monkeypatch.setattr(report, limit, 40)
    steps = map(Step, played("knockout").replay())
    made = review_steps(steps, 0, "lost")
    assert len(list(steps)) > made.cut_at > 0
    assert f"only its first {made.cut_at} moves" in summary.score_basis(made)
    assert made._replace(moments=(), cost=0).verdict == "partial"


def test_a_market_trip_with_nothing_to_play_is_forced(position):
    assert is_forced(SeatView.of(position("cross-3", THEIRS, pile="star-4"), 0), MARKET)


def test_the_command_prints_a_review(command):
    path = RECORDS / "double-decking.json"
    record = Record.from_bytes(path.read_bytes())
    made = review(record, 1)
    status, out, _ = command("review", path, "--seat", 1)
    assert (status, f"Score: {made.score} of 100" in out) == (0, True)
    assert made.moments
    for moment in made.moments:
        assert (
            f"{summary.answer(moment.choice)} {summary.why(moment.choice, record.players)}" in out
        )


def test_the_command_refuses_a_missing_seat_and_a_changed_record(command):
    path = RECORDS / "naija-classic.json"
    for seat in (-1, 8):
        status, out, error = command("review", path, "--seat", seat)
        assert (status, out, f"no seat {seat}. Its seats are 0 (" in error) == (2, "", True)
    changed = json.dumps(json.loads(path.read_bytes()) | {"secret": "other"})
    status, out, error = command("review", "-", stdin=changed.encode())
    assert (status, out, error.startswith("Not verified")) == (1, "", True)


def test_the_measuring_commands_print_a_row_for_each_group_and_level(command):
    table = "--rules", "lagos-hotel", "--players", 2
    status, out, _ = command("playouts", *table, "--positions", 2, "--deals", 1)
    assert (status, all(f"\n{band} " in out for band in review_accuracy.BANDS)) == (0, True)
    status, out, _ = command("scores", *table, "--games", 2)
    assert (status, [line.split()[0] for line in out.splitlines()[1:]]) == (
        0,
        ["easy", "normal", "master"],
    )
    assert command("scores", "--rules", "lagos-hotel", "--players", 5)[0] == 2
