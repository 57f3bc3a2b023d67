from datetime import timedelta

from django.utils import timezone

from lounge.nights import organising
from lounge.nights.models import Entrant, Night
from lounge.realtime.models import Presence
from tests.guards.tries import (
    ANYONE,
    MARKUP,
    MEMBERS,
    NOBODY,
    PLAYER,
    READ,
    UNSUSPENDED,
    Try,
    every,
)
from tests.support.nights import make_night, play_night, play_round
from tests.support.tables import make_user

ORGANISERS = {"host", "staff"}
# True marks a field that any text satisfies, as any text names a night.
NEW_NIGHT = {"name": True, "rounds": 3, "rules": "street", "clock": 10, "starts": ""}
ON_SHOW = ("waiting", "night-playing", "night-over")


def arrange(world):
    """The host organises. The player has joined, but is at another table."""
    world.entrants = [make_user(f"entrant {number}{MARKUP}") for number in range(2)]
    tomorrow = timezone.now() + timedelta(days=1)
    world.night = make_night(
        *world.entrants,
        world.player,
        organiser=world.host,
        name=f"night{MARKUP}",
        rounds=2,
        starts=tomorrow,
        listed="on",
    )
    Presence.objects.filter(topic=world.night.topic).update(seen_at=tomorrow)
    world.entrant = world.night.entrants.get(user=world.entrants[0])
    return {"night": world.night.code}


def stages(world):
    organising.start(world.night)
    yield "night-playing"
    organising.set_paused(play_round(world.night), True)
    organising.remove(world.night, world.night.entrants.get(user=world.player).pk)
    yield "night-paused"
    organising.set_paused(world.night, False)
    play_night(world.night)
    yield "night-over"


def at_night(route, *arguments, **options):
    code = {"arguments": lambda world: {"code": world.night.code}}
    return Try(f"nights:{route}", *arguments, **code, **options)


def removed(world):
    return Entrant.objects.get(user=world.player).pk


TRIES = [
    Try("nights:nights", ANYONE),
    Try("nights:nights", MEMBERS, every(Night, "pk"), NEW_NIGHT),
    *(at_night(route, ANYONE, stage=stage) for route in ("night", "wall") for stage in ON_SHOW),
    at_night("calendar", ANYONE),
    at_night("spreadsheet", ANYONE, stage="night-over"),
    at_night("join", UNSUSPENDED - PLAYER, every(Entrant, "user")),
    at_night("leave", PLAYER, every(Entrant, "status")),
    at_night("manage", ORGANISERS, stage="night-paused"),
    at_night("start", ORGANISERS, every(Night, "round")),
    at_night("pause", ORGANISERS, every(Night, "paused"), stage="night-playing"),
    at_night("resume", ORGANISERS, every(Night, "paused"), stage="night-paused"),
    at_night("end", ORGANISERS, every(Night, "phase"), stage="night-paused"),
    at_night("cancel", ORGANISERS, every(Night, "phase"), stage="night-playing"),
    at_night("again", ORGANISERS, every(Night, "pk"), stage="night-over"),
    at_night("remove", ORGANISERS, every(Entrant, "status"), number=lambda world: world.entrant.pk),
    at_night(
        "let_back", ORGANISERS, every(Entrant, "status"), stage="night-paused", number=removed
    ),
]

STAFF_PAGES = {"nights_night": READ | {"add"}}

SOCKETS = {
    "nights:night": ("/ws/n/{night}/", ANYONE, NOBODY),
    "nights:wall": ("/ws/n/{night}/wall/", ANYONE, NOBODY),
}
