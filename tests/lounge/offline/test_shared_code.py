"""Whatever the table shows on the server, the download must show too. Run this after changing
`whot`, `lounge/tables/{games,screens,values}` or the table's templates."""

import json

import pytest

from lounge.offline.building.program import ENTRY, program
from tests.support.phone import StandIns, choice_of, tour
from tests.support.visitors import Page

GAMES = {
    "classic": choice_of("naija-classic", 2, "master"),
    "knockout": choice_of("knockout", 3, knockout_at=20, play_from_market=True),
    "local rules": choice_of("elimination", 4, double_decking=True, semi_last_card=True),
    "eight": choice_of("street", 8),
}


@pytest.fixture(autouse=True)
def _real_pace(settings):
    settings.WHOT_HOUSE_PACE = 1


@pytest.mark.parametrize("game", GAMES)
def test_the_download_answers_as_django_and_the_standard_library_do(game):
    phone = StandIns(program())
    answer = phone.load(ENTRY).answer
    for phone.now, request, expected in tour(GAMES[game]):
        assert json.loads(answer(request)) == expected, request


@pytest.mark.parametrize("game", GAMES)
def test_nothing_on_the_table_leads_to_the_server(game):
    answered = {"hint", "moves", "players", "pause", "resume", "back", "speed", "words"}
    allowed = {f"/t/offline/{one}/" for one in (*answered, "again", "leave")} | {"/offline/play/"}
    html = {
        answer.get(part) or "" for _, _, answer in tour(GAMES[game]) for part in ("frame", "html")
    }
    ways = Page("".join(one for one in html if "href" in one or "formaction" in one))
    found = {one.get("href") or one["formaction"] for one in ways.all("[href], [formaction]")}
    assert "/t/offline/again/" in found
    assert found <= allowed
