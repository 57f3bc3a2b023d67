from lounge.hall import follows
from lounge.hall.invitations import Place
from lounge.home import door
from lounge.tables import seating
from tests.guards.told.hall import invited
from tests.guards.told.scene import case
from tests.support.homes import furnished

LET_IN = "Ada has let you into their place."
NOT_LET_IN = "Ada could not let you in when you knocked."


def knocked(s):
    door.set_door(flat := furnished(s.ada), "knock")
    door.knock(flat, s.bayo)
    return flat


def visited(s):
    seating.sit((flat := furnished(s.ada)).table, s.chi)
    return flat


@case("home:knock")
def knocking(s):
    door.set_door(flat := furnished(s.ada), "knock")
    s.post(s.bayo, flat.link)
    return {s.ada: "Bayo is knocking at your door."}


@case("home:let-in")
def letting_in(s):
    knocked(s)
    s.post(s.ada, visitor=s.bayo.pk)
    return {s.bayo: LET_IN}


@case("home:let-in")
def letting_back_in(s):
    door.show_out(furnished(s.ada), s.bayo)
    s.post(s.ada, visitor=s.bayo.pk)
    return {s.bayo: LET_IN}


@case("home:answer")
def letting_in_from_the_notice(s):
    knocked(s)
    s.post(s.ada, s.bayo.pk)
    return {s.bayo: LET_IN}


@case("home:not-now")
def saying_not_now(s):
    knocked(s)
    s.post(s.ada, visitor=s.bayo.pk)
    return {s.bayo: NOT_LET_IN}


@case("hall:block_player")
def a_block_reads_as_an_ordinary_no(s):
    knocked(s)
    s.post(s.ada, s.bayo.pk)
    return {s.bayo: NOT_LET_IN}


@case("home:door")
def opening_the_door_to_a_knock(s):
    knocked(s)
    s.post(s.ada, door="open")
    return {s.bayo: LET_IN}


@case("home:door")
def closing_the_door(s):
    door.set_door(flat := visited(s), "knock")
    door.knock(flat, s.bayo)
    s.post(s.ada, door="closed")
    return {
        s.bayo: NOT_LET_IN,
        s.chi: "The door at Ada’s place closed, so your seat there has gone.",
    }


@case("home:link")
def changing_the_link(s):
    door.set_door(flat := visited(s), "knock")
    door.knock(flat, s.bayo)
    s.post(s.ada)
    text = "Ada changed the link to their place. To come in, ask them for the new one."
    return dict.fromkeys([s.bayo, s.chi], text)


@case("home:show-out")
def showing_out(s):
    visited(s)
    s.post(s.ada, visitor=s.chi.pk)
    return {s.chi: "Ada has shown you out of their place."}


@case("home:pack")
def packing_away(s):
    visited(s)
    s.post(s.ada)
    return {s.chi: "The table at Ada’s place has been packed away."}


@case("home:invite")
def inviting_a_friend_home(s):
    follows.follow(s.ada, s.bayo)
    s.post(s.ada, person=s.bayo.pk)
    return {s.bayo: "Ada invites you to their place."}


@case("hall:accept")
def coming_to_an_empty_room(s):
    s.post(s.bayo, invited(s, Place(furnished(s.ada).get_absolute_url())).pk)
    return {s.ada: "Bayo accepted your invitation to your place."}


@case("profiles:delete")
def the_owner_deleting_their_account(s):
    visited(s)
    s.delete_account(s.ada)
    return {s.chi: "Your seat at Table ... has gone, as its owner has left the lounge."}


@case("job:asking.expire")
def a_knock_running_out(s):
    knocked(s)
    s.let_requests_run_out()
    return {s.ada: "Bayo knocked at your door, and had no answer.", s.bayo: NOT_LET_IN}
