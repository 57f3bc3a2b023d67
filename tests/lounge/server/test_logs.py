import logging

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from lounge.server.logs import RedactingFormatter
from lounge.tables.models import Game
from tests.guards.tries import routes
from tests.support.tables import dealt_table, make_user, state_of


def line(message, *arguments, error=None):
    details = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("lounge", logging.ERROR, "", 0, message, arguments, details)
    return RedactingFormatter().format(record)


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
        ("Error: /n/ACDE3467/join/", "Error: /n/[code]/join/"),
        ("Error: /n/acde 3467/join/", "Error: /n/[code]/join/"),
        ("Error: /c/acde 3467/play/", "Error: /c/[code]/play/"),
        ("Error: /qr/n/acde3467", "Error: /qr/n/[code]"),
        ("Lost b'/ws/n/acde3467/wall/'", "Lost b'/ws/n/[code]/wall/'"),
        ("KeyError: 'night.ACDE3467'", "KeyError: 'night.[code]'"),
        ("<GET uri=/join/?code=acde+3467 HTTP/1.1>", "<GET uri=/join/?[query] HTTP/1.1>"),
        ("<uri=/accounts/login/?next=%2Fh%2Fabcd >", "<uri=/accounts/login/?[query] >"),
        ('File "/srv/tables/games/loading.py"', 'File "/srv/tables/games/loading.py"'),
        ("Error: /d/ACDE3467ACDE/play/", "Error: /d/[code]/play/"),
        ("Error: /h/abcd1234/knock/", "Error: /h/[code]/knock/"),
        ("Error: /accounts/link/d0k3x1-q8Zr5TkLm2/", "Error: /accounts/link/[key]/"),
        ("No redis://:hunter2@cache/0", "No redis://[password]@cache/0"),
        ("Held (whot, star-7), said whot:star", "Held ([card], [card]), said [card]:star"),
        ('File "/srv/whot/game.py" of whot.game', 'File "/srv/whot/game.py" of whot.game'),
    ],
)
def test_what_opens_a_door_is_hidden(written, logged):
    assert line(written) == logged


def test_no_address_of_ours_logs_its_secret():
    """A new kind of part in an address fails here until it is called hidden or harmless."""
    hidden = {"code": "acde3467", "link": "abcd1234", "key": "q8Zr5TkLm2-d0k_x"}
    hidden |= {"token": "d0k3x1-q8Zr5", "path": "n/acde3467/"}
    harmless = {"pk": 1, "number": 1, "slug": "a", "name": "a"}
    known = hidden | harmless | {"written": "2026-03-10", "month": "2026-03"}
    ours = [(name, pattern) for name, pattern in routes() if not name.startswith("admin:")]
    for name, pattern in ours:
        parts = {part: known[part] for part in pattern.regex.groupindex}
        if parts.keys() & hidden:
            address = reverse(name, kwargs=parts)
            logged = line("Error: %s", address) + line("<WebRequest uri=%s>", address)
            assert not [secret for secret in hidden.values() if secret in logged], name
