"""A page's feed, running beside the test's own requests."""

import asyncio

from lounge.realtime import feeds, process
from lounge.realtime.pages import Visitor
from tests.support.processes import eventually, on_processes

ORIGIN = "http://testserver"


class _Watcher:
    language, origin = "en-gb", ORIGIN

    def __init__(self, user):
        self.user_id = user and user.pk

    async def push(self, html):
        pass


def beside_a_feed(monkeypatch, act, page_class, *arguments, user=None):
    """Call `act` once the feed has read the page. It does not read again until `act` is done."""

    async def scenario(registry):
        run, watcher = registry.runtime.database.run, _Watcher(user)
        page = await run(page_class, Visitor(user, "", ORIGIN), *arguments)
        page.rest_seconds = 60
        patch.setattr(process, "running", registry.runtime)
        feed = feeds.join(page, watcher, "")
        await eventually(lambda: feed.has_read)
        try:
            return await run(act)
        finally:
            tasks = set(registry.runtime.tasks)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    with monkeypatch.context() as patch:
        return on_processes(scenario)
