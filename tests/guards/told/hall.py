from lounge.hall import asking, challenges, follows, invitations, jobs, offers, quick_match
from lounge.hall.kinds import QuickMatchTable
from lounge.hall.models import Request
from lounge.tables.models import RulePreset
from tests.guards.told.scene import case
from tests.support.hall import put_in_the_lounge
from tests.support.tables import dealt_table, play_out, waiting_table

NOT_NOW = "Bayo said not now to your challenge."
MOVED_ON = "Your challenge to Bayo was taken back, as you went on to another game."
REQUEUED = "Ada left just as you were matched, so you are back in the queue."


def matched(s):
    preset = RulePreset.objects.first()
    return quick_match.seat(QuickMatchTable, [s.ada, s.bayo], preset, rated=True)


def invited(s, place):
    put_in_the_lounge(s.bayo)
    invitations.send(s.ada, s.bayo, place)
    return Request.objects.get()


@case("hall:challenge")
def challenging(s):
    s.post(s.ada, s.bayo.pk)
    return {s.bayo: "Ada challenges you to a rated game."}


@case("hall:challenge")
def challenging_somebody_else(s):
    challenges.send(s.ada, s.bayo)
    s.post(s.ada, s.chi.pk)
    return {s.ada: MOVED_ON, s.chi: "Ada challenges you to a rated game."}


@case("hall:accept_challenge")
def accepting_a_challenge(s):
    challenges.send(s.ada, s.bayo)
    s.post(s.bayo, Request.objects.get().pk)
    return {s.ada: "Bayo is ready for a rated game."}


@case("hall:cancel_challenge")
def backing_out_after_accepting(s):
    challenges.send(s.ada, s.bayo)
    challenges.send(s.bayo, s.ada)
    s.post(s.bayo, s.ada.pk)
    return {s.ada: NOT_NOW}


@case("accounts:read_notice")
def pressing_later(s):
    challenges.send(s.ada, s.bayo)
    s.post(s.bayo, notice=s.bayo.notices.get().pk)
    return {s.ada: NOT_NOW}


@case("hall:allow_challenges")
def turning_challenges_off(s):
    challenges.send(s.ada, s.bayo)
    s.post(s.bayo, challenges="off")
    return {s.ada: NOT_NOW}


@case("tables:open")
def opening_a_table_with_a_challenge_out(s):
    challenges.send(s.ada, s.bayo)
    s.post(s.ada)
    return {s.ada: MOVED_ON}


@case("job:asking.expire")
def the_rival_going_into_a_game(s):
    challenges.send(s.ada, s.bayo)
    dealt_table(s.chi, s.bayo)
    s.begin()
    asking.expire()
    return {s.ada: "Bayo has gone into another game, so your challenge is over."}


@case("job:asking.expire")
def a_challenge_running_out(s):
    challenges.send(s.ada, s.bayo)
    s.let_requests_run_out()
    return {
        s.ada: "Bayo did not answer your challenge in time.",
        s.bayo: "You missed a challenge from Ada.",
    }


@case("job:asking.expire")
def an_accepted_challenge_running_out(s):
    challenges.send(s.ada, s.bayo)
    challenges.send(s.bayo, s.ada)
    s.let_requests_run_out()
    text = "You and {} were not both here in time, so no game was dealt."
    return {s.ada: text.format("Bayo"), s.bayo: text.format("Ada")}


@case("hall:invite")
def inviting_a_friend_who_is_away(s):
    follows.follow(s.ada, s.bayo)
    s.post(s.ada, waiting_table(s.ada).code, person=s.bayo.pk)
    return {s.bayo: "Ada invites you to a game of Naija Classic."}


@case("hall:accept")
def accepting_an_invitation(s):
    table = waiting_table(s.ada)
    s.post(s.bayo, invited(s, invitations.Place.at(table)).pk)
    return {s.ada: f"Your table has filled: Bayo took the last seat at {table}."}


@case("hall:decline")
def declining_an_invitation(s):
    table = waiting_table(s.ada)
    s.post(s.bayo, invited(s, invitations.Place.at(table)).pk)
    return {s.ada: f"Bayo said no to your invitation to {table}."}


@case("hall:leave_quick")
def stopping_just_after_a_match(s):
    matched(s)
    s.post(s.ada)
    return {s.bayo: REQUEUED}


@case("tables:leave")
def leaving_a_match_before_its_deal(s):
    s.post(s.ada, matched(s).code)
    return {s.bayo: REQUEUED}


@case("hall:quick")
def looking_while_somebody_plays_the_house(s):
    quick_match.join(s.bayo)
    dealt_table(s.bayo)
    s.post(s.ada)
    quick_match.poll(s.ada)
    assert offers.open_to(s.bayo.pk).exists()
    return {
        s.bayo: "Someone is here for a match. Your game with the house would end, and not count."
    }


@case("job:jobs.update_offers")
def finishing_with_the_house_while_another_seeker_plays_it(s):
    for user in (s.ada, s.bayo):
        quick_match.join(user)
        table = dealt_table(user)
    play_out(table)
    s.begin()
    jobs.update_offers()
    return {s.bayo: "Someone is here for a match."}
