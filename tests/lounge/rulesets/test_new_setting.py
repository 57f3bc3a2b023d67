"""The example of "Adding a house rule", added to a copy of the engine and to nothing else."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest

from whot import MalformedError, Record

ROOT = Path(__file__).parents[3]

PROGRAM = """
import json, sys
from django.conf import settings
settings.configure(USE_I18N=False)
from lounge.rulesets import fields, lessons, rulebook
from whot import Game, Record, Rules, house

def record(rules, counted=False):
    game, moves = Game.deal(rules, 2, secret="lagos"), []
    while not game.over and not (counted and len(moves) == 4):
        moves.append((game.turn, house.choose(game.view(game.turn))))
        game = game.play(*moves[-1])
    game, counts = (game.count(), [4]) if counted else (game, [])
    text = Record.of(game, players="AB", secret="lagos", moves=moves, counts=counts).to_json()
    assert Record.from_bytes(text.encode()).verify() == game
    return text

found = {"unused": [record("street"), record("double-decking"), record("tender", counted=True)]}
for name in sys.argv[1:]:
    rules = Rules().but(**{name: True})
    found |= {
        "used": [record(rules), record(rules, counted=True)],
        "label": str(fields.field_for(name).label),
        "section": fields.GROUPS["Local rules"],
        "differences": list(map(str, rulebook.differences(rules, Rules()))),
        "taught": [one.row.title for one, played in lessons.local_rules(rules) if played],
    }
print(json.dumps(found))
"""


def run(folder, *names):
    """`folder` comes first on the path, so its `whot` is the one imported."""
    program = f"import sys; sys.path[:0] = {[str(folder), str(ROOT)]}\n{PROGRAM}"
    return json.loads(subprocess.check_output([sys.executable, "-c", program, *names]))


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    guide = (ROOT / "docs/developers/adding.md").read_text("utf-8").split("## Add a house rule")[1]
    declaration = dedent(re.search(r"```python\n(.*?) *```", guide, re.DOTALL)[1])
    folder = tmp_path_factory.mktemp("engine")
    shutil.copytree(ROOT / "whot", folder / "whot")
    with (folder / "whot" / "settings.py").open("a", encoding="utf-8") as settings:
        settings.write(indent(declaration, "    "))
    return run(folder, "whot_goes_again")


def test_games_that_do_not_use_it_give_the_same_records(added):
    assert added["unused"] == run(ROOT)["unused"]
    assert [json.loads(text)["version"] for text in added["unused"]] == [1, 2, 3]


def test_a_game_that_uses_it_gets_the_newer_version(added):
    for text in added["used"]:
        assert json.loads(text)["rules"]["whot_goes_again"] is True
        with pytest.raises(MalformedError, match="has version 4, and this program knows 1 to 3"):
            Record.from_bytes(text.encode())


def test_the_form_the_rule_book_and_the_lessons_follow(added):
    assert (added["label"], added["section"][-1]) == ("A Whot goes again", "whot_goes_again")
    assert added["differences"] == ["After a Whot: You play again."]
    assert added["taught"] == ["After a Whot"]
