"""The offline game's speed and memory in Chromium: `python -m tests.bench.offline`. Linux only.

Chromium's own CPU throttle does not reach a worker. So, to slow it, all of the browser's
processes are stopped for three quarters of every 10 ms, and the time is read from the clock.
"""

import argparse
import json
import re
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from lounge.tables.values.entries import TABLE_EVENTS
from tests.support.browser import launch
from tests.support.offline import CHOOSER, download
from tests.support.people import check_moves
from tests.support.proxy import Proxy
from tests.support.server import Server

# With no GPU, flying cards would take more of the machine than the game does.
PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
SLICE = 0.01
STARTS = 3

# In the worker: times all its answers, those that make a house move, and the choosing alone.
STOPWATCH = """() => {
  const { imported, module_getattr, module_setattr } = __BRYTHON__, house = imported["whot.house"];
  self.spent = { all: 0, drawn: 0, chosen: 0, moves: 0 };
  const timed = (run, note) => (...given) => {
    const began = performance.now(), result = run(...given);
    note(performance.now() - began, ...given);
    return result;
  };
  self.answer = timed(answer, (ms, text) => {
    spent.all += ms;
    if (text.includes("tick")) spent.drawn += ms;
  });
  module_setattr(house, "choose", timed(module_getattr(house, "choose"), (ms) => {
    spent.chosen += ms;
    spent.moves++;
  }));
}"""
# It then holds the house back, so that its first moves are not counted as part of the start.
SAY_WHEN_DEALT = """new MutationObserver((_, watch) => {
  if (sessionStorage.dealt || !document.querySelector("#hand [data-card]")) return;
  watch.disconnect();
  sessionStorage.dealt = true;
  Worker.prototype.postMessage = () => {};
  console.log("dealt");
}).observe(document, { childList: true, subtree: true })"""
PLAY_A_GAME = """() => new Promise((done) => {
  const $ = (selector) => document.querySelector(selector), form = $("#table");
  const look = () => {
    if ($("[data-game-over]")) return done(form.removeEventListener("table:frame", look));
    const move = $("#hand [name=move]") ?? $("#shapes [name=move]") ?? $("#market:enabled");
    if (move) form.connection.move(move.value);
  };
  form.addEventListener("table:frame", look);
  if ($("[data-game-over]")) form.connection.again("/t/offline/again/");
  else if ($("#resume")) form.connection.post("/t/offline/resume/");
  else look();
})"""


class Phone:
    def __init__(self, context):
        self.context, self.page = context, context.pages[0]
        self.page.add_init_script(SAY_WHEN_DEALT)

    def processes(self):
        return [one for one in psutil.Process().children(True) if "chrom" in one.name()]

    def cpu(self, kind=""):
        found = [one for one in self.processes() if kind in " ".join(one.cmdline())]
        return sum(sum(one.cpu_times()[:2]) for one in found)

    def worker_cpu(self):
        return sum(
            thread.user_time + thread.system_time
            for one in self.processes()
            for thread in one.threads()
            if "Dedicated" in Path(f"/proc/{one.pid}/task/{thread.id}/comm").read_text()
        )

    def check_game_was_played(self):
        log = json.loads(self.page.evaluate("localStorage['whot-offline-game']"))["log"]
        own = [by for by, seat, move in log if seat == 0 and move not in TABLE_EVENTS]
        check_moves(("the phone", "its owner", by, own.count(by)) for by in set(own))

    def worker_heap(self):
        """In MB, after a collection."""
        browser, answers = self.context.new_cdp_session(self.page), {}
        browser.on(
            "Target.receivedMessageFromTarget",
            lambda event: answers.update(json.loads(event["message"]).get("result", {})),
        )
        targets = browser.send("Target.getTargets")["targetInfos"]
        worker = next(one["targetId"] for one in targets if one["type"] == "worker")
        session = browser.send("Target.attachToTarget", {"targetId": worker})
        for number, method in enumerate(["HeapProfiler.collectGarbage", "Runtime.getHeapUsage"]):
            message = json.dumps({"id": number, "method": method})
            browser.send("Target.sendMessageToTarget", session | {"message": message})
            self.page.wait_for_timeout(1500)
        while "usedSize" not in answers:
            self.page.wait_for_timeout(100)
        browser.detach()
        return answers["usedSize"] / 1e6

    @contextmanager
    def slowed(self, times):
        done = threading.Event()

        def stutter():
            while times > 1 and not done.is_set():
                with suppress(psutil.NoSuchProcess):
                    processes = self.processes()
                    for _ in range(20):
                        self._each(processes, psutil.Process.suspend)
                        time.sleep(SLICE * (1 - 1 / times))
                        self._each(processes, psutil.Process.resume)
                        time.sleep(SLICE / times)

        thread = threading.Thread(target=stutter)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _each(self, processes, signal):
        for one in processes:
            with suppress(psutil.NoSuchProcess):
                signal(one)


def cold_start(phone, url, slower):
    """Seconds from Play now, in a browser that has only just started, to a dealt hand."""

    def read():
        return phone.cpu("--type=renderer"), phone.cpu(), time.monotonic()

    phone.page.goto(url)
    phone.page.select_option("#level", "master")
    phone.page.select_option("#rules", "tender")
    phone.page.wait_for_timeout(2000)
    with phone.slowed(slower):
        before = read()
        with phone.page.expect_console_message(lambda said: said.text == "dealt", timeout=120_000):
            phone.page.evaluate("document.querySelector('#deal').click()")
        return [now - then for now, then in zip(read(), before, strict=True)]


def play(phone, games, slower):
    phone.page.reload()
    phone.page.wait_for_selector(".scripted", timeout=120_000)
    worker = phone.page.workers[-1]
    worker.evaluate(STOPWATCH)
    heaps, cpu = [], 0
    for game in range(1, games + 1):
        with phone.slowed(slower):
            before = phone.worker_cpu()
            phone.page.evaluate(PLAY_A_GAME)
            cpu += phone.worker_cpu() - before
        phone.check_game_was_played()
        if game == 1 or game % 5 == 0:
            heaps.append(f"{phone.worker_heap():.1f} after {game}")
    spent = worker.evaluate("spent")
    for part in ("chosen", "drawn"):
        clock = spent[part] / spent["moves"]
        share = 1000 * cpu * clock / spent["all"]
        print(f"  a master's move, {part}: {share:.0f} ms of CPU, {clock:.0f} ms by the clock")
    print(f"  the worker's heap in MB, over {spent['moves']} such moves: {', '.join(heaps)}")


def measure(browser, url, games, slower):
    starts = []
    while len(starts) < STARTS:
        with browser() as context:
            phone = Phone(context)
            starts.append(cold_start(phone, url, slower))
            if len(starts) == STARTS:
                own, whole, clock = map(statistics.median, zip(*starts, strict=True))
                print(f"  to a dealt hand: {own:.2f} s of CPU in the page and its worker,", end=" ")
                print(f"{whole:.2f} s in the whole browser, {clock:.2f} s by the clock")
                play(phone, games, slower)


def main(games, speeds):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:

        def browser():
            return launch(playwright, profile=Path(folder, "phone"), **PHONE)

        with (
            Server(Path(folder, "data")) as server,
            Proxy(server.port) as proxy,
            browser() as first,
        ):
            phone = Phone(first)
            phone.page.goto(proxy.url + CHOOSER)
            phone.page.get_by_text(re.compile(r"Download \(\d+ KB")).wait_for(timeout=120_000)
            phone.page.wait_for_timeout(2000)
            page, cpu = proxy.total, phone.cpu()
            download(phone.page)
            print(f"The page, to a new browser: {page / 1000:.0f} KB")
            cost, cpu = proxy.total - page, phone.cpu() - cpu
            print(f"The download: {cost / 1000:.0f} KB, and {cpu:.1f} s of CPU")
        for slower in speeds:
            print(f"Slowed {slower} times:" if slower > 1 else "At full speed:")
            measure(browser, proxy.url, games, slower)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.bench.offline", description=__doc__)
    parser.add_argument("--games", type=int, choices=range(1, 101), default=20, metavar="N")
    parser.add_argument("--slowed", type=int, choices=[1, 4], help="default: both")
    options = parser.parse_args()
    main(options.games, [options.slowed] if options.slowed else [1, 4])
