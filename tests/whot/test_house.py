import json
from collections import Counter
from random import Random

import pytest

from whot import Card, SeatView, house
from whot.house import master
from whot.house.count import cards_left
from whot.house.features import Analysis
from whot.house.odds import Odds, as_set, followers
from whot.house.turn_plans import plans
from whot.moves import MARKET
from whot.tools import tuning

FULL = "triangle-3 triangle-4 triangle-7 triangle-10 triangle-11"
NEARLY_OUT = "triangle-3"
QUIET = {"last_card": "off"}
TENDER = {"preset": "tender"}


def choice(round, level="normal", seat=0, rng=None):
    return str(house.choose(SeatView.of(round, seat), level, rng))


@pytest.mark.parametrize(
    ("hand", "theirs", "expected"),
    [
        pytest.param("whot circle-5 star-4", FULL, "circle-5", id="keeps the Whot for last"),
        pytest.param("circle-2 cross-3 circle-4", FULL, "circle-4", id="holds a 2"),
        pytest.param("circle-5 circle-3 star-4", FULL, "circle-3", id="holds a 5"),
        pytest.param("circle-2 circle-13 star-4", NEARLY_OUT, "circle-2", id="hits with a pick"),
        pytest.param("circle-8 cross-7 cross-3", NEARLY_OUT, "circle-8", id="hits with an 8"),
        pytest.param("circle-14 star-7 star-3", NEARLY_OUT, "circle-14", id="hits with a 14"),
        pytest.param("whot cross-13 star-1 star-3", FULL, "whot:star", id="asks for its longest"),
        pytest.param("circle-13 star-7 star-3", FULL, "star-7", id="moves to its longest"),
        pytest.param("circle-1 circle-13 star-4", FULL, "circle-1", id="takes a free turn"),
        pytest.param("cross-3 star-4 star-3", FULL, "market", id="goes to market"),
    ],
)
def test_normals_habits(position, hand, theirs, expected):
    assert choice(position(hand, theirs, FULL, pile="circle-7")) == expected


def test_normal_defends_with_the_number_before_the_whot(position):
    rules = {"whot_blocks_pick": True}
    assert (
        choice(position("whot star-2 star-3", FULL, pile="cross-2", pick=2, rules=rules))
        == "star-2"
    )


def test_normal_does_not_leave_itself_a_card_it_cannot_finish_on(position):
    rules = QUIET | {"no_finish_on": ["whot"]}
    assert choice(position("whot circle-3", FULL, pile="circle-7", rules=rules)) == "whot:circle"


@pytest.mark.parametrize("level", ["normal", "master"])
class TestACarefulPlayer:
    def test_chains_its_way_out_and_calls_on_the_way(self, position, level):
        round = position("circle-1 circle-14 star-1 star-4", FULL, FULL, pile="circle-7")
        moves = []
        while not round.result:
            moves.append(choice(round, level))
            round = round.play(0, moves[-1])
        assert moves == ["circle-14", "circle-1", "last-card", "star-1", "star-4"]

    def test_does_not_call_on_the_way_to_market(self, position, level):
        assert choice(position("star-3 star-4", FULL, pile="circle-7"), level) == "market"

    def test_catches_calls_late_or_sits_still(self, position, level):
        round = position("star-3", FULL, FULL, pile="circle-7", turn=1, exposed=0)
        assert [choice(round, level, seat) for seat in range(3)] == ["last-card", "catch", "catch"]
        assert choice(round.play(0, "last-card"), level, seat=2) == "None"


def test_easy_plays_any_card_alike_and_never_goes_to_market_by_choice(position):
    round, rng = position("whot circle-3 star-4", FULL, pile="circle-7"), Random(1)
    moves = Counter(choice(round, "easy", rng=rng) for _ in range(1000))
    assert 450 < moves.pop("circle-3") < 550
    assert sorted(moves) == [
        f"whot:{shape}" for shape in ["circle", "cross", "square", "star", "triangle"]
    ]


def test_easy_sometimes_forgets_to_call_and_stays_open_to_a_catch(position):
    round, rng = position("circle-3 star-4", FULL, pile="circle-7"), Random(1)
    moves = Counter(choice(round, "easy", rng=rng) for _ in range(1000))
    assert 200 < moves["circle-3"] == 1000 - moves["last-card"] < 300
    assert choice(round.play(0, "circle-3"), "easy") == "None"


def test_an_unknown_level(position):
    with pytest.raises(ValueError, match="easy, normal, master, not 'oga'"):
        choice(position(FULL, FULL, pile="circle-7"), "oga")


def test_master_asks_for_the_shape_that_a_player_went_to_market_on(position):
    hands = "whot cross-3 square-3", "circle-3 circle-4"
    for shape in ("cross", "square"):
        round = position(*hands, pile=f"{shape}-7", turn=1, market="circle-12 star-1", rules=QUIET)
        round = round.play(1, "market")
        view = SeatView.of(round, 0)
        whots = tuple(move for move in view.legal_moves if move.need)
        assert master.best_move(view._replace(legal_moves=whots)).need == shape


@pytest.mark.parametrize("others", [1, 3])
def test_master_gets_rid_of_a_whot_only_when_the_count_is_near(position, others):
    hands = "whot circle-3 star-4 cross-13", *["triangle-3 triangle-4 triangle-7"] * others
    for preset, is_spent in (("tender", True), ("naija-classic", False)):
        pile = " ".join(f"square-{number}" for number in (1, 2, 3, 5, 7, 10, 11)) + " circle-7"
        round = position(*hands, pile=pile, market="star-7", rules={"preset": preset})
        assert choice(round, "master").startswith("whot") is is_spent


@pytest.mark.parametrize(
    ("hand", "ranking", "least", "most"),
    [
        ("star-1 cross-1", "points", 0.9, 1),
        ("whot whot star-8", "points", 0, 0.1),
        ("whot whot", "cards", 0.7, 1),
    ],
)
def test_master_sees_who_would_win_if_it_took_the_last_card(position, hand, ranking, least, most):
    rules = TENDER | {"ranking": ranking}
    view = SeatView.of(position(hand, FULL, pile="circle-7", market="star-7", rules=rules), 0)
    (plan,) = plans(view._replace(legal_moves=(MARKET,)))
    assert least < Analysis(view).features(plan)["ends on the count, ahead"] < most


@pytest.mark.parametrize(("rules", "left"), [(TENDER, 1), ({}, 4)])
def test_the_cards_left_include_the_pile_only_if_it_is_reshuffled(position, rules, left):
    round = position(
        "star-7 cross-1", FULL, pile="star-4 star-3", market="star-1 star-2", rules=rules
    )
    view = SeatView.of(round, 0)
    assert cards_left(view, next(plans(view)), taken=1) == left


def test_a_run_is_counted_through_hold_ons(position):
    hand = "circle-3 cross-1 star-1 star-4 square-13"
    view = SeatView.of(position(hand, FULL, FULL, pile="circle-7"), 0)
    assert Analysis(view).features(next(plans(view)))["longest run"] == 3


def test_a_trip_to_market_is_remembered_until_it_proves_a_bluff(position):
    round = position(FULL, "cross-3 cross-7 star-4", pile="cross-1", turn=1).play(1, "market")
    cards = followers(Card.parse("cross-1"))
    odds = Odds(SeatView.of(round, 0))
    assert odds.unseen.bit_count() == 48
    assert odds.holds(1, cards) == pytest.approx(17 / 48)
    assert odds.holds(1, as_set(round.hands[0])) == 0

    round = round.play(0, "market").play(1, "cross-3").play(0, "market").play(1, "cross-7")
    left = Odds(SeatView.of(round, 0))
    chance = (cards & left.unseen).bit_count() / left.unseen.bit_count()
    assert left.holds(1, cards) == pytest.approx(1 - (1 - chance) ** 2)


def test_the_weights_are_for_todays_features(position):
    view = SeatView.of(position(FULL, FULL, pile="triangle-1"), 0)
    features = list(Analysis(view).features(next(plans(view))))
    tuned = {style: list(weights) for style, weights in master.tuned_weights().items()}
    assert tuned == dict.fromkeys(tuning.TRAINING_TABLES, features)


def test_tuning_is_repeatable(command):
    _, out, _ = command("tune", "--style=duel", "--batches=1", "--rounds=9", "--seed=x")
    ((weights, _),) = tuning.tune("duel", 1, 9, "x")
    assert json.loads(out) == {"duel": tuning.averaged([weights])}


def test_tuning_moves_towards_what_wins():
    def episode(delta, reward):
        return tuning.Episode([tuning.Decision([1], {"good": delta, "bad": -delta})], reward)

    weights = tuning.improved({}, [episode(1, 1), episode(-1, 0)] * 10, step_size=0.5)
    assert weights == {"good": 0.25, "bad": -0.25}
