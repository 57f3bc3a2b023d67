from datetime import timedelta

from django.utils import timezone

from lounge.clubs import people, playing, schedule, scoring
from lounge.clubs.models import Club, ClubGame, Membership
from lounge.desk.models import Report
from lounge.hall.models import Request
from lounge.nights import organising
from lounge.nights.models import Night
from lounge.tables.models import Seat
from lounge.tables.seating import dealing
from tests.guards.tries import (
    ANYONE,
    HOST,
    MARKUP,
    MEMBERS,
    NOBODY,
    READ,
    SEATED,
    SIGNED_IN,
    UNSUSPENDED,
    Try,
    every,
)
from tests.support.clubs import counted, make_club, part_of, set_night
from tests.support.tables import make_user

WATCHER = {"watcher"}
IN_THE_CLUB = SEATED | WATCHER


def arrange(world):
    """The host owns it. The player, the watcher and the suspended user are in it too."""
    users = [world.users[role] for role in ("host", "player", "watcher", "suspended")]
    world.cousins = [make_user(f"cousin {number}{MARKUP}") for number in range(3)]
    world.club = club = make_club(*users, *world.cousins, name=f"club{MARKUP}")
    world.parts = [part_of(club, cousin).pk for cousin in world.cousins]
    world.club_games = [counted(club, *world.cousins).pk for _ in range(2)]
    owner = part_of(club, world.host)
    scoring.strike(owner, ClubGame.objects.get(pk=world.club_games[1]), MARKUP)
    club.totals.update(champion=True)
    people.remove(owner, world.parts[1], bar=True)
    club.people.filter(pk=world.parts[2]).update(status=Membership.Status.ASKING)
    world.club_night = set_night(club, world.host, timezone.now() + timedelta(days=2))
    world.calendar_key = owner.calendar_key
    return {"club": club.code, "month": club.this_month}


def stages(world):
    organising.cancel(world.night)
    yield "night-off"
    watcher, cousin = world.users["watcher"], world.cousins[0]
    dealing.start(playing.play(world.club, watcher), watcher)
    playing.ask_those_with_the_house(world.club, cousin, playing.play(world.club, cousin))
    world.offer = Request.objects.get(kind="club_offer")
    yield "club-offer"
    Night.objects.filter(pk=world.club_night.pk).update(repeat="weekly")
    schedule.call_off(world.club_night, world.host, for_good=False)
    yield "week-skipped"


def at_club(route, *arguments, app="clubs", **options):
    code = {"arguments": lambda world: {"code": world.club.code}}
    return Try(f"{app}:{route}", *arguments, **code, **options)


def cousin(index):
    return lambda world: world.parts[index]


def game(index):
    return lambda world: world.club_games[index]


def night(world):
    return world.club_night.pk


def start(world):
    return {"starts": f"{timezone.now() + timedelta(days=5):%Y-%m-%d} 20:00"}


def offer(world):
    return world.offer.pk


PARTS = every(Membership, "status", "role")
STRIKES = every(ClubGame, "struck_for")

TRIES = [
    Try("clubs:clubs", ANYONE),
    Try("clubs:private", ANYONE),
    # True marks a field that any text satisfies.
    Try("clubs:clubs", MEMBERS, every(Club, "pk"), {"name": True}),
    Try("clubs:calendar", ANYONE, arguments=lambda world: {"key": world.calendar_key}),
    Try(
        "clubs:from_night",
        HOST,
        every(Club, "pk"),
        stage="night-off",
        arguments=lambda world: {"code": world.night.code},
    ),
    at_club("club", ANYONE, stage="club-offer"),
    *(
        at_club(route, IN_THE_CLUB)
        for route in ("month", "spreadsheet", "games", "people", "nights")
    ),
    at_club("person", IN_THE_CLUB, number=cousin(0)),
    at_club("join", UNSUSPENDED - IN_THE_CLUB, PARTS, {"name": True}),
    at_club("leave", IN_THE_CLUB, PARTS),
    at_club("play", WATCHER, every(Seat, "user")),
    at_club("call", WATCHER, every(Club, "called_at")),
    Try("clubs:take_offer", WATCHER, every(Seat, "table"), stage="club-offer", number=offer),
    at_club("let_in", HOST, PARTS, number=cousin(2)),
    at_club("remove", HOST, PARTS, number=cousin(0)),
    at_club("unbar", HOST, PARTS, number=cousin(1)),
    at_club("role", HOST, PARTS, {"role": "owner"}, number=cousin(0)),
    at_club("strike", HOST, number=game(0)),
    at_club("strike", HOST, STRIKES, {"reason": True}, number=game(0)),
    at_club("put_back", HOST, STRIKES, number=game(1)),
    at_club("settings", HOST),
    at_club("settings", HOST, every(Club, "name"), {"name": True}),
    at_club("link", HOST, every(Club, "code")),
    at_club("nights", HOST, every(Night, "pk"), start),
    at_club("move", HOST, number=night),
    at_club("move", HOST, every(Night, "starts_at"), start, number=night),
    at_club("call_off", HOST, every(Night, "phase"), number=night),
    at_club("back_on", HOST, every(Night, "phase"), stage="week-skipped", number=night),
    at_club("report_club", SIGNED_IN - HOST, app="desk"),
    at_club("report_club", SIGNED_IN - HOST, every(Report), {"reason": "club"}, app="desk"),
]

STAFF_PAGES = {"clubs_club": READ}

SOCKETS = {"clubs:club": ("/ws/c/{club}/", IN_THE_CLUB, NOBODY)}
