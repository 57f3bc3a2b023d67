import doctest
import json
import re
from pathlib import Path

import whot
from whot import PRESETS, Rules, SeatView
from whot.moves import Event
from whot.round import REMEMBERED_MOVES

DOCS = Path(__file__).parents[2] / "docs"
ENGINE = (DOCS / "developers/engine.md").read_text(encoding="utf-8")
RULES = (DOCS / "players" / "rules.md").read_text(encoding="utf-8")


def table(heading, column):
    section = RULES.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:] for line in section.splitlines() if line.startswith("| `")]
    return {row[0].strip(" `"): json.loads(row[column].strip(" `")) for row in rows}


def test_the_python_examples():
    failed, tried = doctest.testfile(str(DOCS / "developers/engine.md"), False, encoding="utf-8")
    assert failed == 0 < tried


def test_the_referee_example(answers):
    question, answer = re.search(r"\$ echo '(.*)' \| .*\n(.*)", ENGINE).groups()
    assert answers(stdin=question.encode()) == (0, [json.loads(answer)])


def test_every_public_name_is_described():
    assert [name for name in whot.__all__ if f"`{name}`" not in ENGINE] == []


def test_all_that_a_view_holds_is_described():
    section = ENGINE.split("## Read a view\n")[1].split("\n## ")[0]
    tables = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)
    for kind, rows in zip((SeatView, Event), tables, strict=True):
        named = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in rows.splitlines()))
        properties = [name for name, value in vars(kind).items() if isinstance(value, property)]
        assert sorted(named) == sorted([*kind._fields, *properties])
    assert f"last {REMEMBERED_MOVES} moves" in section


def test_the_settings_and_presets_are_the_engines():
    assert table("Settings", 2) == Rules().to_dict()
    changes = {slug: rules.changes_from(Rules()) for slug, rules in PRESETS.items()}
    assert table("Presets", 2) == changes
