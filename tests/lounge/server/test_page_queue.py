"""The order in which requests start, with an application that answers only when told to."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator

from lounge.lib import queues
from lounge.server import page_queue
from lounge.server.page_queue import FOR_AN_ADDRESS, FOR_THE_PROCESS, PageQueueMiddleware
from tests.support.processes import settle


@pytest.fixture(autouse=True)
def _no_timers(monkeypatch):
    monkeypatch.setattr(page_queue, "LONGEST_TURN", 600)
    monkeypatch.setattr(page_queue, "LONGEST_IDLE_WAIT", 0)


class Site:
    def __init__(self):
        self.started, self.running, self.requests = [], [], []
        self.queue = PageQueueMiddleware(self.page)

    async def page(self, scope, receive, send):
        body = (await receive())["body"]
        if scope["path"] == "/slow/":
            await asyncio.to_thread(queues.before_long_wait)
        self.started.append(body.decode())
        self.running.append(told := asyncio.Event())
        await told.wait()

    async def ask(self, name, cookie="", address="carrier", path="/", headers=()):
        scope = {"type": "http", "method": "GET", "path": path, "client": (address, 0)}
        scope["headers"] = [(b"cookie", cookie.encode()), *headers]
        self.requests.append(request := ApplicationCommunicator(self.queue, scope))
        await request.send_input({"type": "http.request", "body": name.encode()})
        await settle()
        return request

    async def answer(self, count):
        for _ in range(count):
            self.running.pop(0).set()
            await settle()

    async def fill(self):
        for number in range(FOR_THE_PROCESS):
            await self.ask("first", address=f"first {number}")

    async def until_started(self, name):
        async with asyncio.timeout(60):
            while name not in self.started:
                await asyncio.sleep(0.01)


def on_a_site(scenario):
    # Playwright may have left an event loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scenario(Site())).result()


@pytest.mark.parametrize("cookie", ["", "sessionid=greedy", "csrftoken=greedy"])
def test_a_greedy_browser_waits_for_itself_and_its_neighbour_does_not(cookie):
    async def scenario(site):
        for _ in range(40):
            await site.ask("greedy", cookie)
        await site.ask("neighbour", "sessionid=neighbour")
        assert site.started == ["greedy", "neighbour"]
        await site.answer(41)
        assert site.started.count("greedy") == 40

    on_a_site(scenario)


def test_new_cookies_start_no_more_at_once_and_cannot_push_another_address_far_back():
    async def scenario(site):
        for number in range(100):
            await site.ask("greedy", f"sessionid={number}")
        await site.ask("elsewhere", address="elsewhere")
        assert len(site.started) == FOR_THE_PROCESS
        await site.answer(101)
        assert site.started.index("elsewhere") == FOR_AN_ADDRESS

    on_a_site(scenario)


def test_a_whole_carrier_at_once_is_served_in_order_and_then_forgotten():
    async def scenario(site):
        people = [str(number) for number in range(500)]
        for person in people:
            await site.ask(person, f"sessionid={person}")
        await site.answer(len(people))
        assert site.started == people
        assert not site.queue._queues

    on_a_site(scenario)


def test_nothing_is_done_for_a_caller_who_hung_up_while_waiting():
    async def scenario(site):
        await site.fill()
        gone = await site.ask("gone")
        await site.ask("next")
        await gone.send_input({"type": "http.disconnect"})
        await site.answer(1)
        assert site.started[FOR_THE_PROCESS:] == ["next"]

    on_a_site(scenario)


def test_a_request_in_a_long_wait_lets_others_start_but_not_its_own_browser():
    async def scenario(site):
        for number in range(FOR_THE_PROCESS):
            await site.ask(f"slow {number}", f"sessionid={number}", path="/slow/")
            await site.until_started(f"slow {number}")
        await site.ask("again", "sessionid=0")
        await site.ask("other")
        assert site.started[FOR_THE_PROCESS:] == ["other"]

    on_a_site(scenario)


def test_requests_that_hang_do_not_shut_everyone_out(monkeypatch):
    monkeypatch.setattr(page_queue, "LONGEST_TURN", 0.01)

    async def scenario(site):
        await site.fill()
        await site.ask("next", address="first 0")
        await site.until_started("next")
        assert len(site.running) == FOR_THE_PROCESS + 1

    on_a_site(scenario)


@pytest.mark.parametrize(
    ("headers", "shape"), [([], b"<!doctype"), ([(b"hx-request", b"true")], b'<p id="notice"')]
)
def test_too_long_a_wait_ends_in_a_429_that_says_why(monkeypatch, headers, shape):
    async def scenario(site):
        await site.fill()
        monkeypatch.setattr(queues, "LONGEST_WAIT", 0)
        late = await site.ask("late", headers=headers)
        start, body = await late.receive_output(60), (await late.receive_output(60))["body"]
        assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (429, b"60")
        assert shape in body
        assert page_queue.REFUSAL.encode() in body
        await site.answer(1)
        await site.ask("next")
        assert site.started[FOR_THE_PROCESS:] == ["next"]

    on_a_site(scenario)
