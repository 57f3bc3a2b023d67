import gc

import pytest

from lounge.server import garbage
from tests.support.processes import on_own_loop


@pytest.mark.parametrize(
    ("changes", "oldest"),
    [
        ({}, 0),
        ({"MIDDLE_SECONDS": 0}, 1),
        ({"MIDDLE_GROWTH": -(10**9)}, 1),
        ({"FULL_SECONDS": 0}, 2),
    ],
)
def test_older_generations_are_collected_only_when_they_are_due(changes, oldest, monkeypatch):
    for name, value in changes.items():
        monkeypatch.setattr(garbage, name, value)
    collected = []

    def note(phase, info):
        collected.append(info["generation"])

    async def collect_a_few_times():
        collector = garbage.Collector()
        gc.collect()
        gc.callbacks.append(note)
        for _ in range(4):
            await collector.collect()
        gc.callbacks.remove(note)

    on_own_loop(collect_a_few_times())
    assert set(collected) == {oldest}
