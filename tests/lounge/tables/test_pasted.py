import pytest

from lounge.hall import presence
from tests.support.hall import put_in_the_lounge
from tests.support.homes import furnished
from tests.support.nights import make_night
from tests.support.tables import dealt_table, make_user, play_out, waiting_table

ENDINGS = [",", ".", "!", ").", "…", "”", ",come", "*", "~", "🃏", "\u200e", "\u00a0"]
ENDINGS += ["%20", "%20%20", "%0A", "%0D%0A", "%09", "%2520", "%20come%20and%20play", ".%20"]


@pytest.fixture
def links(lounge_db):
    game = play_out(dealt_table(make_user()))
    table, apartment = waiting_table(make_user()), furnished(make_user())
    return [table.get_absolute_url(), apartment.get_absolute_url(), f"/games/{game.key}/"]


def test_a_link_works_with_the_punctuation_that_followed_it(client, links):
    night = make_night().get_absolute_url()
    for link in [*links, night, f"{night}wall/", "/rules/street/"]:
        paths = [start + ending for start in (link, link.rstrip("/")) for ending in ENDINGS]
        # Most lead to the same address, whose page need be drawn only once.
        for onward in {client.get(path).get("Location", path) for path in paths}:
            page = client.get(onward, follow=True)
            assert page.status_code == 200, onward
            assert page.request["PATH_INFO"].startswith(link.rstrip("/")), onward


def test_a_link_works_with_a_stray_character_that_addresses_also_have(client, links):
    for link in links:
        for ending in "_", "-", "/", "_.":
            assert client.get(link + ending).url == link


@pytest.mark.parametrize(
    "path",
    ["/nowhere/,", "/games/none/,", "/t/ACDE3467/%20", "/%2Fx.ng/,", "/rules/ọjà"],
)
def test_punctuation_leads_nowhere_else(db, client, path):
    assert client.get(path, follow=True).status_code == 404


def test_the_code_box_takes_a_whole_message(client, links):
    for link in links:
        assert client.get("/join/", {"code": f"Oya come: https://x.ng{link}, sharp!"}).url == link


def test_a_code_is_found_among_words_that_spell_codes(db, client):
    table = waiting_table(make_user(), code="HPWRNAHG")
    answer = client.get("/join/", {"code": "That game, then: HPWR NAHG"})
    assert answer.url == table.get_absolute_url()


@pytest.mark.parametrize("typed", ["CHỊỌMA", "chioma", "Chịọma (guest)", " chi oma"])
def test_the_invite_search_takes_a_name_as_it_is_shown_or_typed(db, typed):
    guest = make_user(is_guest=True, nickname="Chịọma")
    put_in_the_lounge(guest, make_user("Bisi"))
    assert presence.longest_here(5, typed) == [guest]
