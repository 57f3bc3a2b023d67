"""Speed benchmarks, on loopback only. docs/performance.md has the figures."""

import argparse
import asyncio
import gc
import resource

from tests.bench import greedy, night, pages, scenarios, voiding

SCENARIOS = {
    "peak": scenarios.peak,
    "paced": scenarios.paced,
    "peer": scenarios.against_peer,
    "storage": scenarios.storage,
    "soak": scenarios.soak,
    "storm": scenarios.storm,
    "watchers": scenarios.watchers,
    "crowd": scenarios.crowd,
    "late": scenarios.late,
    "noisy": scenarios.noisy,
    "growth": scenarios.growth,
    "greedy": greedy.greedy,
    "carrier": greedy.carrier,
    "download": greedy.download,
    "night": night.night,
    "starts": night.starts,
    "pages": pages.pages,
    "void": voiding.void,
}
# These loop over `ours.compared`.
COMPARING = ["peak", "paced", "pages", "starts", "void"]

parser = argparse.ArgumentParser(
    "python -m tests.bench",
    description=__doc__,
    epilog="\n".join(f"{name:9} {scenario.__doc__}" for name, scenario in SCENARIOS.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("scenario", nargs="?", choices=SCENARIOS, help="default: peak, then paced")
parser.add_argument("--tables", type=int, choices=range(1, 3001), metavar="N")
parser.add_argument("--seconds", type=int, choices=range(1, 3601), metavar="N")
parser.add_argument("--database", choices=["postgres", "sqlite"], default="postgres")
parser.add_argument("--processes", type=int, choices=[1, 2], default=1, help="2 adds Redis")
parser.add_argument("--short", action="store_true", help="peak, paced: games of three cards each")
parser.add_argument("--split", action="store_true", help="peak: each table on both processes")
parser.add_argument("--mixed", action="store_true", help="peak: every language at each table")
parser.add_argument("--against", metavar="COMMIT", help="measure this earlier commit too")
options = parser.parse_args()
if options.against and options.scenario not in COMPARING:
    parser.error(f"--against is for these scenarios: {', '.join(COMPARING)}")
if options.database == "sqlite" and options.processes > 1:
    parser.error("SQLite takes one process")

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
# The generator's own pauses would be counted as the server's.
gc.disable()
for name in [options.scenario] if options.scenario else ["peak", "paced"]:
    asyncio.run(SCENARIOS[name](options))
