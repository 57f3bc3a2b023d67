"""Every state of a night, against what its page and its wall say."""

import re

import pytest
from django.test import Client

from lounge.nights import attendance, organising
from lounge.nights.models import Night
from tests.support.homes import client_of, get
from tests.support.nights import (
    advance,
    fresh,
    go_away,
    make_night,
    people,
    play_round,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.tables import make_user, play_out

pytestmark = pytest.mark.usefixtures("lounge_db")

SHORT = {"hand_size": 3}


def check_sentences(night, visitors):
    """Each promise on anybody's page is one that the night can keep. Gives what they read."""
    night = fresh(night)
    finalists = night.entrants.filter(scores__round_game__round__gt=night.last_round).count()
    will_deal = not night.ended_at and night.round < night.last_round + night.has_final
    has_final = bool(finalists) or (night.has_final and not night.ended_at)
    rounds = night.round - bool(finalists) if night.ended_at else night.last_round
    read = []
    for visitor in visitors:
        text = get(client_of(visitor), night.get_absolute_url()).text("main")
        assert ("and a final" in text) is ("play the final" in text) is has_final
        assert re.findall(r"(\d+) rounds?\b", text) == [str(rounds)] * bool(rounds)
        assert set(re.findall(r"(\d+) players are in the final", text)) <= {str(finalists)}
        assert "best four" not in text
        assert will_deal or not re.search("Keep this page open|Pause|cannot seat you", text)
        assert not ((night.cut_to or night.ended_at) and re.search(r"about \d+ minutes", text))
        if "for up to four" in text:
            assert night.entrants.filter(user=visitor, scores__isnull=False).exists()
        read.append(text)
    return " ".join(read)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda night: None, "3 players are in the final"),
        (lambda night: organising.set_paused(night, True), "then a pause"),
        (lambda night: organising.end_early(night, with_final=True), "1 round and a final"),
        (lambda night: organising.end_early(night, with_final=False), "last round, with no final"),
        (organising.cancel, "1 round, with no final"),
    ],
)
def test_a_page_promises_only_what_will_happen(change, said):
    *players, absent = people(4)
    night = make_night(*players, absent, rounds=2, changes=SHORT)
    visitors = [players[0], absent, night.organiser]
    read = check_sentences(night, visitors)
    go_away(night, absent)
    organising.start(night)
    change(night)
    while not fresh(night).ended_at:
        read += check_sentences(night, visitors)
        if play_round(night).phase == Night.Phase.BREAK:
            read += check_sentences(night, visitors)
            go_away(night, absent)
            organising.start(night)
        advance()
    assert said in read + check_sentences(night, visitors)


def test_a_night_that_never_began_promises_no_rounds():
    organising.cancel(night := make_night())
    assert "No round was played" in check_sentences(night, [night.organiser])


def test_the_wall_ranks_only_those_who_have_finished_a_game():
    night = make_night(absent := make_user("No Show"), *people(6), changes=SHORT)
    go_away(night, absent)
    organising.start(night)

    def wall():
        return get(Client(), f"{night.get_absolute_url()}wall/")

    assert (len(wall().all("#side li")), wall().text("#side i, #side b")) == (6, "")
    play_out(first := tables_of(night)[0])
    ranked = [row["data-player"] for row in wall().all("#side li") if row.i.text]
    assert sorted(ranked) == sorted(user.name for user in seated_at(first))
    assert "No Show" not in wall().text("#side")


def test_somebody_too_late_for_a_round_is_not_promised_the_final():
    night = started_night(*people(2), rounds=2, changes=SHORT)
    attendance.join(night, late := make_user())
    organising.end_early(night, with_final=True)
    assert "those who have played a round" in check_sentences(night, [late])
