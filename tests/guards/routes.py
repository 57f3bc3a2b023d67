"""Who can do what, at every address. A new route needs a line here or under features/."""

from django.contrib.sessions.models import Session

from accounts.avatars import PARTS
from accounts.models import Notice, User
from lounge.hall.models import Block, Request, Seeker
from lounge.home.models import Apartment, LedgerEntry, Visit
from lounge.lib.outbox.models import Outgoing
from lounge.tables.models import Game, Move, SavedRules, Seat, Table
from tests.guards import features
from tests.guards.tries import (
    ANYONE,
    HOST,
    INSIDE,
    MEMBERS,
    NOBODY,
    PASSWORD,
    PLAYER,
    READ,
    SEATED,
    SIGNED_IN,
    UNSUSPENDED,
    Try,
    every,
)
from whot.shuffle import commitment


def seats(world):
    return list(Seat.objects.filter(table=world.table).values())


def the_apartment(world):
    return list(Apartment.objects.filter(pk=world.apartment.pk).values())


def invitations_to_it(world):
    return Request.objects.filter(about=world.apartment.get_absolute_url()).count()


def market(world):
    return {"move": "market", "step": world.state.step}


def cut(world):
    return {"cut": "abc", "hash": commitment(world.secret)}


def house_rules(world):
    from_preset = {name: value for name, value in world.table.rules.to_dict().items() if value}
    del from_preset["max_players"]
    return from_preset | {"preset": "naija-classic", "seats": 4, "level": "easy", "hand_size": 4}


def caller(field):
    return lambda world: {field: world.caller.pk}


def outsider(world):
    return {"person": world.users["outsider"].pk}


def invitation(world):
    return world.invitation.pk


NEW_TABLE = {"rules": "street", "seats": 3, "level": "easy"}
NEW_PASSWORD = {"new_password1": "suya-and-zobo", "new_password2": "suya-and-zobo"}
SIGN_UP = {"username": "Chịọma", "password1": PASSWORD, "password2": PASSWORD, "email": ""}
CONFIRMED = {"old_password": PASSWORD}
FACE = {part: choices[-1] for part, choices in PARTS.items()}

OPEN_PAGES = [
    "hall:lounge",
    "reload",
    "hall:join",
    "hall:tables",
    "hall:blocked",
    "home:shop",
    "home:room",
    "tables:learn",
    "tables:fair",
    "tables:new_shuffle",
    "tables:qr",
    "tables:replay",
    "tables:record",
    "champions:today",
    "champions:week",
    "champions:all_time",
    "champions:day",
    "profiles:profile",
    "accounts:login",
    "accounts:reset",
    "accounts:reset_sent",
    "manifest",
    "worker",
    "offline",
]

TRIES = [
    *(Try(route, ANYONE, stage="playing") for route in OPEN_PAGES),
    # At a table
    *(Try("tables:table", INSIDE, stage=stage) for stage in ("waiting", "playing", "ended")),
    Try("tables:moves", INSIDE, stage="playing"),
    Try("tables:play", UNSUSPENDED - SEATED, every(Game), NEW_TABLE),
    Try("tables:open", UNSUSPENDED - SEATED, every(Table, "pk"), NEW_TABLE),
    Try("tables:sit", INSIDE & UNSUSPENDED - SEATED, seats),
    Try("tables:again", INSIDE & UNSUSPENDED, seats, stage="ended"),
    Try("tables:start", HOST, every(Game)),
    Try("tables:cut", SEATED, seats, cut),
    Try("tables:remove", HOST, seats, lambda world: {"person": world.player.pk}),
    Try("tables:let_back", HOST, every(Table.barred.through), outsider),
    Try("tables:leave", SEATED, every(Move), stage="playing"),
    Try("tables:move", PLAYER, every(Move), market, stage="playing"),
    Try("tables:back", PLAYER, every(Move), stage="away"),
    Try("tables:speed", SEATED, every(User, "speed"), {"speed": "instant"}, stage="playing"),
    Try("tables:pause", NOBODY, every(Move), stage="playing"),
    Try("tables:pause", HOST, every(Move), stage="alone"),
    Try("tables:resume", HOST, every(Move), stage="paused"),
    Try("tables:words", SEATED, every(User, "local_words"), {"local": "yes"}),
    Try("tables:hint", NOBODY, every(Move), stage="playing"),
    Try("tables:say", SEATED, None, {"phrase": "abeg"}, stage="playing"),
    Try("tables:rules", HOST),
    Try("tables:rules", HOST, every(Table, "house_rules"), house_rules),
    Try("tables:forget_rules", HOST, every(SavedRules), number=lambda world: world.saved.pk),
    # In the lounge
    Try("hall:enter", UNSUSPENDED - SIGNED_IN, every(User, "pk")),
    Try("hall:quick", UNSUSPENDED - SEATED, every(Seeker)),
    Try("hall:leave_quick", {"watcher"}, every(Seeker), stage="seeking"),
    Try("hall:invite", SEATED),
    Try("hall:invite", SEATED, every(Request), caller("person")),
    Try("hall:accept", PLAYER, every(Request), number=invitation),
    Try("hall:decline", PLAYER, every(Request), number=invitation),
    Try("hall:block", PLAYER, every(Block), number=invitation),
    Try("hall:blocked", PLAYER, every(Block), outsider),
    # At home. A member with no apartment is given one, and never the host's.
    Try("home:mine", ANYONE - MEMBERS),
    Try("home:moved", NOBODY),
    Try("home:buy", MEMBERS - HOST, every(LedgerEntry), {"item": "raffia"}),
    Try("home:place", HOST, every(Table, "version"), {"table": "raffia"}),
    Try("home:pack", HOST, the_apartment),
    Try("home:door", HOST, the_apartment, {"door": "knock"}),
    Try("home:link", HOST, the_apartment),
    Try("home:invite", HOST, invitations_to_it, caller("person")),
    Try("home:let-in", HOST, every(Visit), caller("visitor"), "knocking"),
    Try("home:answer", HOST, every(Visit), stage="knocking", number=lambda world: world.caller.pk),
    Try("home:not-now", HOST, every(Request), caller("visitor"), "knocking"),
    Try("home:show-out", HOST, every(Visit), caller("visitor")),
    Try("home:knock", INSIDE & UNSUSPENDED - HOST, every(Request), stage="knocking"),
    # Accounts
    Try("accounts:account", SIGNED_IN),
    Try("accounts:read_notice", PLAYER, every(Notice), lambda world: {"notice": world.notice.pk}),
    Try("accounts:name", UNSUSPENDED - MEMBERS),
    Try("accounts:name", UNSUSPENDED - MEMBERS, every(User, "nickname"), {"name": "Chịọma"}),
    Try("accounts:signup", UNSUSPENDED - MEMBERS),
    Try("accounts:signup", UNSUSPENDED - MEMBERS, every(User, "username"), SIGN_UP),
    Try(
        "accounts:login",
        ANYONE,
        every(User, "last_login"),
        lambda world: {"username": world.caller.username, "password": PASSWORD},
    ),
    Try(
        "accounts:login",
        NOBODY,
        every(User, "last_login"),
        lambda world: {"username": world.users["suspended"].username, "password": PASSWORD},
    ),
    Try("accounts:logout", ANYONE - {"stranger"}, every(Session)),
    Try("accounts:face", SIGNED_IN),
    Try("accounts:face", SIGNED_IN, every(User, "avatar"), FACE),
    Try("accounts:password", MEMBERS),
    Try("accounts:password", MEMBERS, every(User, "password"), CONFIRMED | NEW_PASSWORD),
    Try("accounts:email", MEMBERS),
    Try(
        "accounts:email", MEMBERS, every(User, "new_email"), CONFIRMED | {"email": "a@whot.example"}
    ),
    Try("accounts:reset", ANYONE, every(Outgoing), {"email": "nobody@whot.example"}),
    Try("profiles:download", SIGNED_IN, stage="playing"),
    Try("profiles:delete", SIGNED_IN),
    Try("profiles:delete", SIGNED_IN, every(User, "pk"), CONFIRMED),
]

# The pages of each model that staff can open. Nobody else opens any page of the admin but its door.
STAFF_PAGES = {
    "auth_group": set(),
    "accounts_user": READ,
    "champions_win": READ,
    "home_furniture": READ,
    "tables_game": READ,
    "tables_houseplayer": READ,
    "tables_move": READ,
    "tables_rulepreset": READ | {"add"},
    "tables_table": READ | {"add"},
}

# Who can open each socket, and whose move it takes.
SOCKETS = {
    "tables:table": ("/ws/t/{code}/", INSIDE, PLAYER),
    "hall:lounge": ("/ws/", ANYONE, NOBODY),
    "home:room": ("/ws/h/{link}/", INSIDE, NOBODY),
}

for feature in features.ALL:
    TRIES += feature.TRIES
    STAFF_PAGES |= getattr(feature, "STAFF_PAGES", {})
    SOCKETS |= getattr(feature, "SOCKETS", {})
