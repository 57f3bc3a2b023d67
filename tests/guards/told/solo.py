from lounge.solo.deals import sending
from lounge.solo.lineups import LUDO, Lineup
from tests.guards.told.scene import case
from tests.support.tables import play_out


def sent(s):
    """A deal that Ada has played, and has sent to Bayo."""
    game = sending.start(s.ada, Lineup("naija-classic", "normal", (LUDO,)), s.bayo)
    return play_out(game.table).attempt.deal


@case("tables:move")
def finishing_a_deal_for_a_friend(s):
    s.begin()
    sent(s)
    return {s.bayo: "Ada has sent you a deal to beat."}


@case("tables:move")
def finishing_a_friends_deal(s):
    game = sending.play(s.bayo, sent(s))
    s.begin()
    play_out(game.table)
    return {s.ada: "Bayo has played your deal. ..."}
