from io import StringIO
from itertools import pairwise
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command

from lounge.home.models import Furniture
from lounge.solo.ladder import feats
from lounge.solo.ladder.stops import BY_SLUG, LEGS, STOPS
from lounge.tools import ladder_difficulty
from whot import PRESETS, WHOT, Card, Move
from whot.moves import Event

DOCS = Path(__file__).parents[3] / "docs" / "developers" / "house-players.md"


def test_the_trip_goes_through_every_rule_set_from_one_easy_player_to_three_masters():
    first, last = STOPS[0].lineup, STOPS[-1].lineup
    assert len(BY_SLUG) == len(STOPS) == 20
    assert (first.opposition, last.opposition, last.rules.match) == (
        "1 easy",
        "3 masters",
        "knockout",
    )
    assert {stop.lineup.preset for stop in STOPS} == set(PRESETS)
    for stop in STOPS:
        stop.lineup.rules.check_players(stop.lineup.seats)
        assert len(set(stop.lineup.opponents)) == len(stop.lineup.opponents)


def test_the_stops_get_harder_over_the_range_that_the_docs_give():
    assert all(easier.win_rate > harder.win_rate for easier, harder in pairwise(STOPS))
    said = f"from {STOPS[0].win_rate}% at the first to {STOPS[-1].win_rate}% at the last"
    assert said in " ".join(DOCS.read_text("utf-8").split())


def test_the_command_measures_what_the_stops_say():
    out = StringIO()
    call_command("measure_ladder", "ladipo", "tarkwa-bay", games=100, stdout=out)
    for line in out.getvalue().splitlines():
        slug, _, wins, _, error, *_ = line.split()
        assert abs(float(wins[:-1]) - BY_SLUG[slug].win_rate) < 3 * float(error)
    assert slug == "tarkwa-bay"
    with pytest.raises(CommandError, match="no stop 'abuja'"):
        call_command("measure_ladder", "abuja")


def test_a_match_is_measured_through_all_its_rounds():
    found = ladder_difficulty.measure(BY_SLUG["surulere"], 20)
    assert 0 < found.feats < 100
    assert 0 < found.wins < 100


def test_each_leg_has_its_picture_and_ends_in_a_prize_with_its_own_art(db):
    prizes = [leg.stops[-1].cloth for leg in LEGS]
    assert prizes == [stop.cloth for stop in STOPS if stop.cloth]
    assert prizes == [item.slug for item in Furniture.objects.filter(is_prize=True, on_sale=False)]
    for leg, slug in zip(LEGS, prizes, strict=True):
        for path in (leg.picture, f"img/home/{slug}.svg", f"img/home/{slug}-back.svg"):
            assert finders.find(path)


def event(move, **seen):
    return Event(0, Move.parse(move), Card.parse("circle-2"), **seen)


@pytest.mark.parametrize(
    ("feat", "done", "not_done"),
    [
        (feats.NO_PICK, [event("market"), event("star-2", owed=2)], [event("market", owed=2)]),
        (feats.DEFEND, [event("star-2", owed=2)], [event("star-2"), event("market", owed=2)]),
        (feats.CATCH_ONE, [event("catch")], [event("last-card")]),
        (feats.DECK, [event("star-7", decking=True)], [event("pass", decking=True)]),
        (feats.FEW_TRIPS, [event("market")] * 3, [event("market")] * 4),
        (feats.NO_WHOT, [event("star-7")], [event(f"{WHOT}:star"), event("star-7")]),
        (feats.ENDS_ON_WHOT, [event("whot:star")], [event("whot:star"), event("star-7")]),
        (feats.THREE_STARS, [event("star-7")] * 3, [event("star-7"), event("whot:star")] * 2),
    ],
)
def test_feats(feat, done, not_done):
    assert (feat.done(done), feat.done(not_done)) == (True, False)
