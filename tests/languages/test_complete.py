"""Nothing that a player reads is unmarked, or untranslated in a language that is shipped."""

import re

import pytest
from django.conf import settings
from django.utils import translation

from accounts.models import User
from lounge.clubs.models import Club
from lounge.lib import catalogues
from lounge.lib.brand.models import Brand
from lounge.nights.models import Night
from lounge.solo.ladder.stops import STOPS
from lounge.tables.models import HousePlayer
from lounge.tools import sentences
from tests.guards.conftest import world  # noqa: F401
from tests.guards.routes import TRIES
from tests.guards.tries import MARKUP
from tests.languages import made_up, unmarked
from tests.support.phone import choice_of, tour
from tests.support.prepared import ROOT
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Visitor, play_to_the_end

# A number with a decimal comma, which a browser would not read.
LOCAL_NUMBER = re.compile(r' (?:c?[xy][12]?|r|width|height|value|max|data-\w+)="\d+,\d+%?"')


def assert_none(found):
    assert not found, "\n" + "\n".join(sorted(found))


def names():
    """What is the same in every language. The guards' world ends each name with its markup."""
    named = [row.name for model in (User, HousePlayer, Night, Club) for row in model.objects.all()]
    named += [f"table{MARKUP}", "True", *(stop.place for stop in STOPS)]
    parts = [part for name in named for part in re.split(r"[ \"]", name)]
    known = {*named, *parts, Brand.current.name, "Lounge", "Lagos", "testserver", MARKUP[:-3], "z="}
    return frozenset(name for name in known if len(name) > 1)


def test_no_template_has_unmarked_text(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert_none(unmarked.report(["templates"]))


@pytest.mark.parametrize("code", [code for code, _ in settings.LANGUAGES[1:]])
def test_every_sentence_is_translated(code):
    shipped = catalogues.read(settings.WHOT_CATALOGUES / f"{code}.po")
    shipped.update(sentences.template(), no_fuzzy_matching=True)
    left = [one for one in shipped if one.id and not catalogues.is_translated(one)]
    assert_none([f"{one.locations[0][0]}: {one.id}" for one in left])


def test_every_page_and_every_answer_to_a_form_is_in_the_readers_language(made_up_language, world):  # noqa: F811
    pages = {}
    for attempt in TRIES:
        if attempt.route == "accounts:language" and attempt.fields:
            continue
        # Somebody for whom it works, and others who may be refused.
        for role in {min(attempt.works_for, default="host"), "host", "stranger"}:
            client = world.go_to(attempt.stage, role)
            client.cookies["language"], known = made_up_language, names()
            send = getattr(client, attempt.method)
            answer = send(attempt.address(world), attempt.sent(world), follow=True)
            is_page = answer.get("Content-Type", "").startswith("text/html")
            if is_page and not answer.request["PATH_INFO"].startswith("/admin/"):
                html = re.sub(r'name="(csrfmiddlewaretoken|ticket)" value="[^"]*"', "", answer.text)
                pages[html] = attempt.route, known | names()
    found = {
        text: route
        for html, (route, known) in pages.items()
        for text in made_up.english_in(html, known)
    }
    assert_none({f"{made_up.with_source(text)} ({route})" for text, route in found.items()})


def test_no_number_in_an_attribute_has_a_decimal_comma(world):  # noqa: F811
    found = []
    for attempt in (one for one in TRIES if one.method == "get" and one.works_for):
        client = world.go_to(attempt.stage, min(attempt.works_for))
        client.cookies["language"] = "fr"
        page = client.get(attempt.address(world)).getvalue().decode(errors="ignore")
        found += [f"{attempt.route}:{one}" for one in LOCAL_NUMBER.findall(page)]
    assert_none(found)


def test_a_whole_game_is_in_the_readers_language(made_up_server):
    people = [make_user(f"Player {number}", language=made_up.CODE) for number in (1, 2)]
    table = dealt_table(*people, seats=3, rated=True)
    tabs = [Visitor(made_up_server, user).watch(table.code) for user in people]
    play_to_the_end(*tabs)
    frames = [*tabs[0].frames, Visitor(made_up_server, people[0]).get(f"/t/{table.code}/").text]
    assert_none(map_sources(frames, names()))


def test_a_whole_offline_match_is_in_the_readers_language(made_up_language, db):
    with translation.override(made_up_language):
        exchanges = tour(choice_of("elimination", 4, double_decking=True) | {"name": "Street"})
    frames = [answer.get(part) or "" for *_, answer in exchanges for part in ("frame", "html")]
    assert_none(map_sources(frames, names()))


def map_sources(frames, known):
    texts = {text for frame in frames for text in made_up.english_in(frame, known)}
    return set(map(made_up.with_source, texts))
