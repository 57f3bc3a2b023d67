"""Playing alone, through the site's own forms."""

from lounge.solo.deals import sending
from lounge.solo.lineups import LUDO, TITI, Lineup
from lounge.solo.models import Climb
from lounge.tables.models import Table
from tests.support.results import HOUSE, result
from tests.support.tables import play_out
from whot import house
from whot.moves import MARKET, PASS


def table_after(response):
    assert response.status_code == 302, response.text
    assert response.url.startswith("/t/"), response.url
    return Table.objects.get(code=response.url.split("/")[2])


def _idly(view):
    return PASS if PASS in view.legal_moves else MARKET


def win(table):
    """The opponents only ever go to market."""
    return play_out(table, choose=lambda view: _idly(view) if view.seat else house.choose(view))


def lose(table):
    return play_out(table, choose=lambda view: house.choose(view) if view.seat else _idly(view))


def send_deal(sender, play=win, to=None, level="normal"):
    """A deal for three that the sender has played."""
    lineup = Lineup("naija-classic", level, (LUDO, TITI))
    return play(sending.start(sender, lineup, to).table).attempt.deal


def has_won(user, stops, **stars):
    """Stars stored without the games being played."""
    for stop in stops:
        game = result(user, HOUSE, announce=False)
        type(game).objects.filter(pk=game.pk).update(announced=True)
        Climb.objects.create(game=game, user=user, stop=stop.slug, won=True, **stars)
