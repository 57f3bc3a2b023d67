"""Run by `Lounge.run`: store so many rated games of two, among 200 members.

No entry has its rating yet, so each must be written again, as after a void.
"""

import json
import random
import sys
from datetime import timedelta

import django

django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from lounge.ratings.models import Entry, Rating  # noqa: E402
from lounge.tables.models import Game, Player, RulePreset, Table  # noqa: E402

MEMBERS = 200


def store(count):
    chance, now = random.Random(1), timezone.now()
    joined = now - timedelta(days=900)
    members = [User.objects.create_user(f"Rated {n}", date_joined=joined) for n in range(MEMBERS)]
    table = Table.objects.create(preset=RulePreset.objects.first(), closed_at=now)
    ended = {"rated": True, "announced": True, "ending": "won"}
    games = Game.objects.bulk_create(
        Game(
            table=table,
            settings={},
            secret=str(number),
            first_step=number,
            ended_at=now - timedelta(minutes=10 * (count - number)),
            **ended,
        )
        for number in range(count)
    )
    players = Player.objects.bulk_create(
        Player(game=game, seat=seat, user=user, member=True, won=not seat, place=seat + 1)
        for game in games
        for seat, user in enumerate(chance.sample(members, 2))
    )
    entries = Entry.objects.bulk_create(
        Entry(
            game=one.game,
            seat=one.seat,
            user=one.user,
            alias=one.user.pk,
            at=one.game.ended_at,
            day=timezone.localdate(one.game.ended_at),
            rank=one.place,
            counts=True,
        )
        for one in players
    )
    Rating.objects.bulk_create(
        Rating(user=user, latest=entry, points=1500, qualified=False, played_at=entry.at)
        for user, entry in {entry.user: entry for entry in entries}.items()
    )
    if connection.vendor == "postgresql":  # As its autovacuum would have.
        connection.cursor().execute("ANALYZE")
    client = Client()
    client.force_login(User.objects.create_user("Manager", is_staff=True, is_superuser=True))
    session = client.cookies["sessionid"].value
    return {"staff": session, "oldest": entries[0].pk, "newest": entries[-1].pk}


print(json.dumps(store(int(sys.argv[1]))))
