from datetime import timedelta

from django.utils import timezone

from lounge.hall import quick_match
from lounge.hall.models import Block, Follow, Preferences, Request, Seeker
from lounge.tables.models import Game
from tests.guards.tries import ANYONE, NOBODY, PLAYER, SEATED, SIGNED_IN, UNSUSPENDED, Try, every
from tests.support.hall import make_request
from tests.support.tables import dealt_table


def stages(world):
    watcher, caller, later = (
        world.users["watcher"],
        world.caller,
        timezone.now() + timedelta(days=1),
    )
    for user in world.users.values():
        Follow.objects.create(user=user, followed=caller)
    world.challenge = make_request("challenge", caller, watcher)
    make_request("challenge", world.player, caller)
    for user in (watcher, caller):
        quick_match.join(user)
    Seeker.objects.update(seen_at=later)
    dealt_table(watcher)
    yield "acquainted"


def caller(world):
    return {"pk": world.caller.pk}


def outsider(world):
    return {"pk": world.users["outsider"].pk}


def challenge(world):
    return world.challenge.pk


TRIES = [
    Try("hall:following", ANYONE, stage="acquainted"),
    Try("hall:allow_challenges", SIGNED_IN, every(Preferences), {"challenges": "off"}),
    Try("hall:take_match", {"watcher"}, every(Game, "ending"), stage="acquainted"),
    Try("hall:challenge", ANYONE, arguments=caller),
    Try("hall:challenge", UNSUSPENDED - SEATED, every(Request), arguments=caller),
    Try("hall:accept_challenge", {"watcher"}, every(Request), {}, "acquainted", challenge),
    Try("hall:cancel_challenge", PLAYER, every(Request), stage="acquainted", arguments=caller),
    Try("hall:follow", UNSUSPENDED, every(Follow), arguments=caller),
    Try("hall:unfollow", SIGNED_IN, every(Follow), stage="acquainted", arguments=caller),
    Try("hall:block_player", UNSUSPENDED, every(Block), arguments=caller),
    Try("hall:unblock_player", PLAYER, every(Block), arguments=outsider),
]

SOCKETS = {"hall:following": ("/ws/lounge/following/", ANYONE, NOBODY)}
