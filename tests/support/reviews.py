from random import Random

from lounge.tables import actions
from tests.support.tables import dealt_table, play_out
from whot import house


def badly_played(user, seed=1, level="easy", **options):
    """A finished game in which `user`, in seat 0, played at this level against `normal`."""
    rng = Random(seed)
    table = dealt_table(user, secret=f"{seed:064x}", **options)
    game = play_out(
        table, choose=lambda view: house.choose(view, "normal" if view.seat else level, rng)
    )
    actions.leave(user)
    return game
