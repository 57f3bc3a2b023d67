import json
from pathlib import Path

import pytest

from tests.support.phone import Session, choice_of

MATCH = choice_of("knockout", 3, knockout_at=100)


def reopened(session):
    return Session(saved=session.last["saved"], options=session.last["options"])


def test_a_match_opens_as_it_was_at_any_point_from_the_log_of_one_round():
    session, rounds = Session(MATCH), set()
    while not session.state.ending:
        session.step()
        if session.state.seq % 7 == 0 or session.state.game.round.result:
            again = reopened(session)
            assert (again.state.game, again.state.step) == (session.state.game, session.state.step)
            if not session.state.people_are_out:
                assert "deal" not in [move for *_, move in again.worker.table.save["log"]]
                rounds.add(session.state.game.round_number)
    assert len(rounds) > 1


def test_a_game_saved_in_the_first_format_opens():
    stored = json.loads(Path(__file__).with_name("format-1.json").read_text())
    view = Session(saved=json.dumps(stored["saved"])).state.game.view(0)
    assert [list(map(str, view.hand)), list(view.scores)] == [stored["hand"], stored["scores"]]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "saved by a newer version"),
        ({"log": [["person", 0, "pass"]]}, "this version's rules do not allow it"),
        ({"choice": None}, "damaged"),
    ],
)
def test_a_game_that_cannot_be_opened_says_why(change, why):
    saved = json.loads(Session(MATCH).last["saved"]) | change
    assert why in Session(saved=json.dumps(saved)).last["refusal"]


def test_a_game_left_waiting_is_never_given_up(settings):
    settings.WHOT_HOUSE_PACE = 1
    session = Session(MATCH)
    assert session.ask("pause")["wait"] is None
    session.now += 30 * 24 * 60 * 60
    assert session.ask("tick")["going"]
    assert session.ask("resume")["wait"] > 0


def test_the_speed_and_the_words_outlast_a_game():
    session = Session(choice_of("tender", 2))
    session.ask("speed", speed="relaxed")
    session.ask("words", local="yes")
    session.play_until(lambda state: state.ending)
    assert session.last["outcome"]["won"] == (0 in session.state.winners)
    frame = session.ask("again")["frame"]
    assert (session.state.speed, session.last["outcome"]) == ("relaxed", None)
    assert "Say circle" in frame


@pytest.mark.parametrize("seats", range(2, 9))
def test_any_number_of_seats_plays_to_the_end_against_the_easy_house(seats):
    session = Session(choice_of("tender", seats, "easy")).play_until(lambda state: state.ending)
    assert "data-game-over" in session.last["frame"]
    assert len(set(session.worker.table.game.names)) == seats
