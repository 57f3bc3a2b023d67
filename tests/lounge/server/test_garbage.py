import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from lounge.server import garbage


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

    # Playwright may be keeping an event loop on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, collect_a_few_times()).result()
    assert set(collected) == {oldest}
