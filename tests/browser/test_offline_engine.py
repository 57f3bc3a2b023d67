"""The download's Python, in Brython in a real worker, against the same code in CPython."""

import json
from pathlib import Path

import pytest

from lounge.offline.building import download
from tests.support import engine_probe
from tests.support.phone import SECRET, choice_of, tour
from tests.support.server import ROOT
from whot import PRESETS

CASES = [
    line
    for file in sorted(Path(ROOT, "tests/whot").glob("rule-cases*.jsonl"))
    for line in file.read_text().splitlines()
]
# The test sets the time and the next secret, as it does in CPython.
CONTROLS = f"""
tasks.at = (now) => void Object.assign(self, {{ seconds: () => now, randomHex: () => "{SECRET}" }});
"""
START = """async () => {
  const { openWorker } = await import("/engine.js");
  window.run = openWorker("/worker.js").run;
  await run("start", await run("translate"));
}"""


def open_worker(browser, *entry):
    files = {
        "/": b"",
        "/engine.js": Path(ROOT, "static/js/offline/engine.js").read_bytes(),
        "/worker.js": download.build_worker(*entry).body + CONTROLS.encode(),
        download.runtime().address: download.runtime().body,
    }

    def serve(route):
        path = route.request.url.removeprefix("http://localhost")
        kind = "html" if path == "/" else "javascript"
        route.fulfill(body=files[path], content_type=f"text/{kind}; charset=utf-8")

    page = browser.new_page()
    page.context.route("**/*", serve)
    page.goto("http://localhost/")
    page.evaluate(START)
    return page


def ask(page, text):
    return json.loads(page.evaluate("(text) => run('ask', text)", text))


def unpacked(answer):
    """JavaScript spaces its JSON differently."""
    return answer | {"saved": json.loads(answer["saved"] or "null")}


@pytest.fixture(scope="module")
def engine(chromium):
    with open_worker(chromium, engine_probe.__name__) as page:
        yield page


def test_every_rule_case_passes(engine):
    assert len(CASES) > 100
    for line in CASES:
        question = json.dumps({"case": line})
        assert ask(engine, question) == json.loads(engine_probe.answer(question)), line


def test_a_shape_behaves_as_a_string(engine):
    assert ask(engine, "{}") == engine_probe.string_habits()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_seeded_game_goes_move_for_move(engine, preset):
    levels = ["master", "easy", "normal"]
    players = 2 if PRESETS[preset].match == "knockout" else 3
    question = json.dumps({"preset": preset, "players": players, "secret": "a", "levels": levels})
    assert ask(engine, question) == json.loads(engine_probe.answer(question))


def test_the_table_is_drawn_byte_for_byte_as_django_draws_it(chromium, settings):
    settings.WHOT_HOUSE_PACE = 1
    match = choice_of("elimination", 3, "master", hand_size=4, semi_last_card=True)
    with open_worker(chromium) as page:
        for now, request, expected in tour(match):
            page.evaluate("(now) => run('at', now)", now)
            assert unpacked(ask(page, request)) == unpacked(expected), request
