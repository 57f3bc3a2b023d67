import logging

import pytest
from django.db import IntegrityError, transaction

from lounge.server.logs import DiscreetFormatter
from lounge.tables.models import Game
from tests.support.tables import dealt_table, make_user, state_of


def line(message, *arguments, error=None):
    details = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("lounge", logging.ERROR, "", 0, message, arguments, details)
    return DiscreetFormatter().format(record)


def test_a_database_error_does_not_quote_its_row(db):
    game = dealt_table(make_user()).game
    with pytest.raises(IntegrityError) as failure, transaction.atomic():
        Game.objects.filter(pk=game.pk).update(first_step=None)
    logged = line("Failed: %s", failure.value, error=failure.value)
    assert "first_step" in logged
    assert game.key not in logged
    assert game.secret[:20] not in logged


def test_an_error_that_quotes_a_game_shows_no_card_and_no_secret(db):
    table = dealt_table(make_user())
    game = state_of(table).game
    logged = line("Failed", error=ValueError(game, game.round.hands, table.game.secret))
    assert "ValueError" in logged
    assert table.game.secret not in logged
    assert not [card for hand in game.round.hands for card in hand if repr(card) in logged]


@pytest.mark.parametrize(
    ("written", "logged"),
    [
        ("Error: /t/ACDE3467/move/", "Error: /t/[code]/move/"),
        ("Error: /h/abcd1234/knock/", "Error: /h/[code]/knock/"),
        ("Error: /accounts/reset/Mg/d0k3x1-q8Zr5TkLm2/", "Error: /accounts/reset/Mg/[key]/"),
        ("No redis://:hunter2@cache/0", "No redis://[password]@cache/0"),
        ("Held (whot, star-7), said whot:star", "Held ([card], [card]), said [card]:star"),
        ('File "/srv/whot/game.py" of whot.game', 'File "/srv/whot/game.py" of whot.game'),
    ],
)
def test_what_opens_a_door_is_hidden(written, logged):
    assert line(written) == logged
