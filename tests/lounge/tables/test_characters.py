from itertools import pairwise
from statistics import fmean

import pytest

from lounge.tables.models import HousePlayer
from lounge.tables.screens import characters
from lounge.tables.screens.characters import CHARACTERS, Occasion
from whot import Game, house

AVATARS = ["", *list(CHARACTERS)[:3]]


def overheard(number):
    """Each remark of a four-seat game, with its step and the view that brought it on."""
    game, step, heard = Game.deal(secret=f"talk/{number}"), 1, []
    while not game.over:
        move = house.choose(game.view(game.turn))
        game, step = game.play(game.turn, move), step + move.takes_turn
        if said := characters.remark(game.view(), AVATARS, f"key-{number}", step):
            heard.append((step, said, game.view()))
    return heard


@pytest.fixture(scope="module")
def games():
    return [overheard(number) for number in range(30)]


def test_every_house_player_has_a_character_whatever_staff_call_them(db):
    HousePlayer.objects.filter(name="Madam Titi").update(name="Mama Put")
    lines = {characters.about(player.avatar) for player in HousePlayer.objects.all()}
    assert len(lines - {""}) == 7


def test_each_has_short_words_of_their_own_for_every_occasion():
    assert all(one.says.keys() == set(Occasion) for one in CHARACTERS.values())
    said = [text for one in CHARACTERS.values() for texts in one.says.values() for text in texts]
    assert len(set(said)) == len(said)
    assert max(map(len, said)) <= 36
    assert not any(name.split()[1] in text for name in CHARACTERS for text in said)


def test_they_speak_sparingly(games):
    assert 2 < fmean(map(len, games)) < 5
    for heard in games:
        steps = [step for step, _, view in heard if not view.result]
        assert all(later - step >= characters.QUIET_MOVES for step, later in pairwise(steps))


def test_a_remark_is_about_what_happened_to_its_speaker(games):
    for _, (seat, text), view in (one for heard in games for one in heard):
        says, event = CHARACTERS[AVATARS[seat]].says, view.recent[-1]
        if view.result:
            assert text in says[Occasion.WINS if seat in view.result.winners else Occasion.LOSES]
        else:
            assert seat in (event.seat, *event.skipped)
            assert (text in says[Occasion.PICKS]) == bool(event.owed and event.taken)


def test_every_process_hears_the_same(games):
    assert overheard(0) == games[0]
