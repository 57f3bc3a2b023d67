import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from lounge.lib.errors import TooManyError
from lounge.lib.queues import AsyncQueue
from tests.support.processes import settle


class Callers:
    """Callers a to d at a queue that runs one at a time, so that a has the turn."""

    async def join(self, most_waiting):
        self.crowds, self.gone, self.turns = [], {}, {}
        self.queue = AsyncQueue(lambda: 1, most_waiting, lambda: self.crowds.append(True))
        for name in "abcd":
            gone = self.gone[name] = asyncio.Future() if most_waiting else None
            self.turns[name] = asyncio.create_task(self.queue.turn(gone))
            await settle()
        return self


def with_callers(scenario, most_waiting=None):
    async def run():
        async with asyncio.timeout(60):
            await scenario(await Callers().join(most_waiting))

    # Playwright may have left an event loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


def test_callers_run_in_order_and_a_turn_ends_only_once():
    async def scenario(callers):
        for place, name in enumerate("abcd"):
            with await callers.turns[name] as turn:
                assert (callers.queue.running, len(callers.queue.waiting)) == (1, 3 - place)
                turn.close()
        assert callers.queue.running == 0

    with_callers(scenario)


@pytest.mark.parametrize("cancelled_first", [True, False])
def test_the_turn_of_a_cancelled_caller_goes_to_the_next(cancelled_first):
    async def scenario(callers):
        steps = [callers.turns["b"].cancel, (await callers.turns["a"]).close]
        for step in steps if cancelled_first else reversed(steps):
            step()
        await callers.turns["c"]
        assert (callers.queue.running, len(callers.queue.waiting)) == (1, 1)

    with_callers(scenario)


def test_a_stuck_caller_holds_up_the_next_only_for_as_long_as_it_said():
    async def scenario(callers):
        with await callers.turns["a"] as turn:
            turn.close_after(0)
            await callers.turns["b"]
        assert (callers.queue.running, len(callers.queue.waiting)) == (1, 2)

    with_callers(scenario)


def test_with_a_bound_on_waiting_the_newest_who_is_still_there_goes_first():
    async def scenario(callers):
        callers.gone["d"].set_result(None)
        with pytest.raises(TooManyError):
            await callers.turns["d"]
        (await callers.turns["a"]).close()
        await callers.turns["c"]
        assert not callers.turns["b"].done()
        assert callers.queue.running == 1

    with_callers(scenario, most_waiting=10)


def test_a_turn_given_to_someone_who_is_just_leaving_goes_to_the_next():
    async def scenario(callers):
        (await callers.turns["a"]).close()
        callers.gone["d"].set_result(None)
        callers.turns["c"].cancel()
        await callers.turns["b"]
        assert isinstance(callers.turns["d"].exception(), TooManyError)
        assert callers.queue.running == 1

    with_callers(scenario, most_waiting=10)


def test_a_full_queue_refuses_its_oldest_and_reports_a_crowd():
    async def scenario(callers):
        with pytest.raises(TooManyError):
            await callers.turns["b"]
        assert len(callers.queue.waiting) == 2
        assert callers.crowds

    with_callers(scenario, most_waiting=2)
