"""Whatever the table shows on the server, the download must show too. Run this after changing
`whot`, `lounge/tables/{games,screens,values}` or the table's templates."""

import json
import re

import pytest
from django.test import override_settings

from lounge.offline.building.program import ENTRY, program
from tests.support.phone import Shims, choice_of, tour

GAMES = {
    "classic": choice_of("naija-classic", 2, "master"),
    "knockout": choice_of("knockout", 3, knockout_at=20, play_from_market=True),
    "local rules": choice_of("elimination", 4, double_decking=True, semi_last_card=True),
    "eight": choice_of("street", 8),
}


ANSWERED = (
    "hint",
    "moves",
    "players",
    "pause",
    "resume",
    "back",
    "speed",
    "words",
    "again",
    "leave",
)


@pytest.fixture(params=GAMES, scope="module")
def exchanges(request):
    with override_settings(WHOT_HOUSE_PACE=1):
        yield tour(GAMES[request.param])


def test_the_download_answers_as_django_and_the_standard_library_do(exchanges):
    phone = Shims(program())
    answer = phone.load(ENTRY).answer
    for phone.now, request, expected in exchanges:
        assert json.loads(answer(request)) == expected, request


def test_nothing_on_the_table_leads_to_the_server(exchanges):
    html = "".join(f"{answer.get('frame')}{answer.get('html')}" for *_, answer in exchanges)
    found = set(re.findall(r'(?:href|formaction|hx-get|hx-post)="([^"]*)"', html))
    assert "/t/offline/again/" in found
    assert found <= {f"/t/offline/{one}/" for one in ANSWERED} | {"/offline/play/"}
