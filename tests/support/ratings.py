"""Rated games, stored without being played."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from lounge.ratings.lookup import ratings_of
from lounge.ratings.models import Entry, Rating
from lounge.tables.games import outcomes
from lounge.tables.models import Game
from tests.support.results import HOUSE, regular, result

NOON = timezone.localtime().replace(hour=12) - timedelta(days=2)


def rated(*players, announce=True, **options):
    """As `result`, with the players in the order that they finished."""
    seats = []
    for place, player in enumerate(players, start=1):
        who, changes = player if isinstance(player, tuple) else (player, {})
        member = who is not HOUSE and not who.is_guest
        seats.append((who, {"place": place, "member": member, **changes}))
    game = result(*seats, announce=False, **options)
    Game.objects.filter(pk=game.pk).update(rated=True)
    if announce:
        announce_all([game])
    return Game.objects.get(pk=game.pk)


def a_season(games=24):
    """Games in the order that they ended, none announced. Some end in the same instant."""
    rng, people = Random(1), [regular() for _ in range(5)]
    hours = sorted(rng.randrange(20) for _ in range(games))
    return people, [
        rated(*rng.sample(people, rng.randint(2, 4)), at=NOON + timedelta(hours=h), announce=False)
        for h in hours
    ]


def announce_all(games):
    for game in games:
        outcomes.announce(game.pk)
        assert not Game.objects.get(pk=game.pk).failed_announcements


def points(*users):
    found = ratings_of(user.pk for user in users)
    return [found[user.pk].points for user in users]


def the_ledger():
    """Everything in it but its random aliases and its ids."""
    entries = Entry.objects.order_by("game", "seat")
    ratings = Rating.objects.order_by("user")
    return (
        list(entries.values_list("game", "seat", "counts", "change", "mu", "sigma", "games")),
        list(ratings.values_list("user", "points", "qualified", "played_at", "latest__game")),
    )
