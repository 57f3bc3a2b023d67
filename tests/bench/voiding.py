"""Staff void the oldest rated game of a long ledger, while people play."""

import asyncio
import time
from urllib.parse import urlencode

from tests.bench import load, wire
from tests.bench.ours import compared, lounge, signed_in
from tests.bench.scenarios import SHORT_GAMES

GAMES, TABLES = 20_000, 20
SECONDS_AT_A_TIME = 5
LONGEST = 600


async def void(options):
    """Voiding the oldest of 20,000 rated games, beside tables that move five times a second."""
    for label, commit in compared(options):
        with lounge(options.database, options.processes, commit=commit) as site:
            tables = site.tables(options.tables or TABLES, **SHORT_GAMES)
            load.progress(f"storing {GAMES:,} rated games")
            ledger = site.run("long_ledger.py", GAMES)
            site.start()
            await load.connect(tables)
            before = await _play(site, tables, warm_up=4, seconds=2 * SECONDS_AT_A_TIME)
            voiding, spells = asyncio.create_task(_void(site, **ledger)), []
            while not voiding.done():
                spells.append(await _play(site, tables, warm_up=0, seconds=SECONDS_AT_A_TIME))
            answered, done = voiding.result()
        during = load.Figures(
            latencies=[one for spell in spells for one in spell.latencies],
            endings=[one for spell in spells for one in spell.endings],
        )
        usual = before.server_cpu / before.seconds
        cpu = sum(spell.server_cpu - usual * spell.seconds for spell in spells)
        print(f"{label}: answered in {answered:.2f} s, done in {done:.0f} s, {cpu:.0f} s more CPU")
        for when, figures in {"before": before, "meanwhile": during}.items():
            print(
                f"  {when}: moves' p99 {figures.percentile(0.99):.0f} ms; {figures.after_winning}"
            )


def _play(site, tables, **times):
    return load.play(tables, site.pids, every=0.2, **times)


async def _void(site, staff, oldest, newest):
    """The seconds until the request is answered, and until the newest entry has been worked out."""
    form = {"action": "void", "index": 0, "_selected_action": oldest, "reason": "Farming"}
    path, began = "/admin/ratings/entry/", time.perf_counter()
    async with asyncio.timeout(LONGEST):
        status, _ = await wire.request(site.ports[0], path, urlencode(form), signed_in(staff))
        answered = time.perf_counter() - began
        assert status == 302
        reached = f"SELECT 1 FROM ratings_entry WHERE id = {newest} AND games > 0"
        while not await asyncio.to_thread(site.rows, reached):
            await asyncio.sleep(0.5)
    return answered, time.perf_counter() - began
