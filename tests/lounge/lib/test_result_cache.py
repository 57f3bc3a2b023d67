from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore
from types import SimpleNamespace

import pytest

from lounge.lib import queues
from lounge.lib.errors import TooManyError
from lounge.lib.queues import SLOW_WORK
from lounge.lib.result_cache import ADDRESS_MULTIPLIER, ResultCache


def visitor(user_id=None, address="carrier"):
    return SimpleNamespace(user=SimpleNamespace(pk=user_id), META={"REMOTE_ADDR": address})


def test_the_latest_results_are_kept_while_there_is_room():
    work, made = ResultCache("words", a_minute=100, max_size=6), []
    for word in "one", "two", "one", "six", "one", "two", "far too long", "far too long":
        assert work.get(visitor(), word, lambda word=word: made.append(word) or word) == word
    assert made == ["one", "two", "six", "two", "far too long"]


def test_a_limit_falls_on_its_breaker_and_never_on_what_is_kept(monkeypatch):
    monkeypatch.setattr("lounge.lib.limits.time", SimpleNamespace(time=lambda: 0))
    work = ResultCache("words", a_minute=1, max_size=100)
    work.get(visitor(1), "kept", lambda: "kept")
    for number in range(ADDRESS_MULTIPLIER):
        work.get(visitor(), number, str)
    for greedy in visitor(1), visitor():
        with pytest.raises(TooManyError, match="a lot to ask for"):
            work.get(greedy, "new", str)
        assert work.get(greedy, "kept", str) == "kept"
    assert work.get(visitor(2), "neighbour", lambda: "yes") == "yes"
    assert work.get(visitor(address="elsewhere"), "elsewhere", lambda: "yes") == "yes"


def test_a_rush_for_one_result_makes_it_once():
    work, made, waiting = ResultCache("words", a_minute=100, max_size=100), [], Semaphore(0)

    def ask():
        queues.on_long_wait.set(waiting.release)
        return work.get(visitor(), "word", lambda: made.append(1) or "word")

    with ThreadPoolExecutor(8) as threads, SLOW_WORK.turn():
        answers = [threads.submit(ask) for _ in range(8)]
        assert all(waiting.acquire(timeout=60) for _ in answers)
        assert not made
    assert [answer.result() for answer in answers] == ["word"] * 8
    assert made == [1]


def test_a_failure_is_not_kept_and_gives_up_its_turn():
    work = ResultCache("words", a_minute=100, max_size=100)
    with pytest.raises(ZeroDivisionError):
        work.get(visitor(), "word", lambda: 1 / 0)
    assert work.get(visitor(), "word", lambda: "word") == "word"
