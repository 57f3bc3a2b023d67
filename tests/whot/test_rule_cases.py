import json
from pathlib import Path

import pytest

from whot import referee

FILES = [Path(__file__).with_name(name) for name in ("rule-cases.jsonl", "rule-cases-local.jsonl")]
LINES = [line for file in FILES for line in file.read_text().splitlines()]


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["name"])
def test_worked_case(line):
    expected = json.loads(line)["expect"]
    answer = json.loads(json.dumps(referee.answer(line)))
    found = answer["position"] | {
        "refused": answer["refused"] and answer["refused"]["index"],
        "sizes": [len(hand) for hand in answer["position"]["hands"]],
        "legal": sorted(answer["legal"]),
        "result": answer["result"],
    }
    assert {key: found[key] for key in expected} == expected
