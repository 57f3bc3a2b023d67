"""Release 0.2.0 stored only a day's secret. Its rules, opponents and results become a deal."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import ROOT, Server

AFTERWARDS = """
import json
from lounge.solo.daily import choosing, results
from lounge.solo.deals import attempts, ranking
from lounge.solo.models import Deal

deal = Deal.objects.get()
(best,) = ranking.ranked(deal)
lineup, chosen = deal.lineup, choosing.lineup_for(deal.day)
assert (lineup.rules, lineup[:3]) == (chosen.rules, chosen[:3])
assert attempts.game_of(best.user, deal) == best.game
assert (deal.secret, deal.closes_at) == (best.game.secret, best.game.sealed_until)
assert (deal.house_edition, best.game.house_edition) == (1, 1)
games = sorted(deal.attempts.values_list("game", "user"))
streak = results.streak(results.days_played(best.user), deal.day)
print(json.dumps([deal.get_absolute_url(), games, streak]))
"""


def test_a_days_results_are_kept_whole(tmp_path):
    path = tmp_path / "lounge.sqlite3"
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    path.write_bytes(gzip.decompress(stored))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        # A day that nobody was dealt, and the game of a guest who signed in after playing.
        database.execute("INSERT INTO solo_deal VALUES ('2026-12-28', 'abc')")
        database.execute("INSERT INTO solo_dailygame (game_id, deal_id) VALUES (1, '2026-12-29')")
    Server(tmp_path).manage("migrate", check=True)
    ran = Server(tmp_path).manage("shell", "-v0", "-c", AFTERWARDS, cwd=ROOT)
    assert ran.stderr == ""
    assert json.loads(ran.stdout) == ["/daily/2026-12-29/", [[1, None], [23, 1]], 1]
