"""Finished games stored without being played, for tests of what follows from a result."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.test import RequestFactory
from django.utils import timezone

from accounts import guests
from accounts.models import User
from lounge.champions import wins
from lounge.tables.games import outcomes
from lounge.tables.models import Game, HousePlayer, Player, RulePreset, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.values.results import Result
from tests.support.tables import make_user

HOUSE = object()
_PLAYED_IT_OUT = {"turn_moves": 10, "own_moves": 10, "stayed": True}


def regular(name=None):
    """A member of long standing."""
    return make_user(name, date_joined=timezone.now() - timedelta(days=400))


def counted_wins(user):
    return User.objects.annotate(total=wins.total()).get(pk=user.pk).total


def sign_in_as_member(guest, member):
    request = RequestFactory().post("/")
    request.user, request.session = guest, SessionStore()
    guests.sign_in(request, member)


def placed(place, left=False, own_moves=0, turn_moves=0):
    """One person's result, with no game behind it."""
    blank = Result._make(None for _ in Result._fields)
    return blank._replace(place=place, left=left, own_moves=own_moves, turn_moves=turn_moves)


def result(winner, *losers, at=None, table=None, ending="won", announce=True):
    """Each player is HOUSE, a user who played it out, or `(user, {Player field: value})`."""
    table = table or Table.objects.create(preset=RulePreset.objects.first())
    game = Game.objects.create(
        table=table,
        settings=table.rules.to_dict(),
        secret=new_secret(),
        first_step=table.games.count(),
        ended_at=at or timezone.now(),
        ending=ending,
    )
    for seat, player in enumerate((winner, *losers)):
        who, changes = player if isinstance(player, tuple) else (player, {})
        if who is HOUSE:
            fields = {"house": HousePlayer.objects.first()}
        else:
            fields = {"user": who, **_PLAYED_IT_OUT}
        Player.objects.create(game=game, seat=seat, **{"won": seat == 0, **fields, **changes})
    if announce:
        outcomes.announce(game.pk)
        assert Game.objects.get(pk=game.pk).announced
    return game
