"""A notice or a request that can no longer be acted on goes away, and its button does no harm."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts import events, suspensions
from accounts.models import Notice
from lounge.clubs import people, playing, running
from lounge.hall import asking, blocks, challenges, follows, invitations, quick_match
from lounge.hall.invitations import Place
from lounge.home import door, furnishing
from lounge.nights import attendance, organising, reminders, repeats, telling
from lounge.nights.changes import changing
from lounge.profiles.erasure import erase
from lounge.solo.deals import sending
from lounge.tables import actions, seating
from lounge.tables.seating import dealing
from tests.guards.told import clubs, hall, home, nights, solo
from tests.guards.told.scene import Scene
from tests.support.clubs import part_of, set_night
from tests.support.database import restore, rows
from tests.support.homes import furnished
from tests.support.members import client_of
from tests.support.tables import dealt_table, play_out, waiting_table

# Each of these gives somebody something to act on. It returns them, and the ways that it can end.
OFFERS = {}


def offers(*kinds):
    """`kinds` are the kind of event and of request that it shows."""

    def register(function):
        OFFERS[function] = kinds
        return function

    return register


def sender_goes(s, sender):
    return {
        "suspended": lambda: suspensions.suspend(sender, "Stalling", None),
        "deleted": lambda: erase(sender),
        "ran out": s.let_requests_run_out,
    }


@offers("challenge")
def a_challenge(s):
    challenges.send(s.ada, s.bayo)
    return s.bayo, sender_goes(s, s.ada) | {
        "taken back": lambda: challenges.take_back(s.ada, s.bayo),
        "sender sat down": lambda: waiting_table(s.chi, s.ada),
        "reader dealt in": lambda: dealt_table(s.chi, s.bayo),
    }


@offers("invitation")
def an_invitation_to_a_table(s):
    hall.invited(s, Place.at(table := waiting_table(s.ada, s.chi, seats=3)))
    return s.bayo, sender_goes(s, s.ada) | {
        "closed": lambda: actions.close_table(table),
        "filled": lambda: seating.sit(table, s.staff),
        "sender left": lambda: actions.leave(s.ada),
    }


@offers("invited")
def an_invitation_to_a_friend_who_is_away(s):
    follows.follow(s.ada, s.bayo)
    invitations.send(s.ada, s.bayo, Place((flat := furnished(s.ada)).get_absolute_url()))
    return s.bayo, sender_goes(s, s.ada) | door_shuts(s, flat)


@offers("invitation")
def an_invitation_to_an_apartment(s):
    hall.invited(s, Place((flat := furnished(s.ada)).get_absolute_url()))
    return s.bayo, door_shuts(s, flat)


@offers("invitation")
def an_invitation_to_an_apartments_table(s):
    seating.sit((flat := furnished(s.ada)).table, s.ada)
    hall.invited(s, Place.at(flat.table))
    return s.bayo, door_shuts(s, flat) | {"packed away": lambda: furnishing.pack_away(flat)}


def door_shuts(s, flat):
    return {
        "new link": lambda: door.change_link(flat),
        "door closed": lambda: door.set_door(flat, "closed"),
        "shown out": lambda: door.show_out(flat, s.bayo),
    }


@offers("knock")
def a_knock(s):
    flat = home.knocked(s)
    opened = {"door opened": lambda: door.set_door(flat, "open")}
    return s.ada, sender_goes(s, s.bayo) | door_shuts(s, flat) | opened


@offers("let-in")
def a_welcome(s):
    door.let_in(flat := home.knocked(s), s.bayo)
    came = {"came in": lambda: client_of(s.bayo).get(flat.get_absolute_url())}
    return s.bayo, door_shuts(s, flat) | came


@offers("visitor-came")
def a_visitor(s):
    asking.accept([hall.invited(s, Place(address := furnished(s.ada).get_absolute_url()))])
    return s.ada, {"came home": lambda: client_of(s.ada).get(address)}


@offers("match-offered", "match_offer")
def a_match(s):
    quick_match.join(s.bayo)
    dealt_table(s.bayo)
    quick_match.join(s.ada)
    quick_match.poll(s.ada)
    return s.bayo, {
        "rival left": lambda: quick_match.leave(s.ada),
        "ran out": s.let_requests_run_out,
    }


@offers("match-called-off")
def the_queue(s):
    hall.matched(s)
    quick_match.stop_looking(s.ada)
    return s.bayo, {"stopped looking": lambda: quick_match.stop_looking(s.bayo)}


@offers("deal-sent", "deal_offer")
def a_deal(s):
    deal = solo.sent(s)
    return s.bayo, sender_goes(s, s.ada) | {
        "played": lambda: sending.play(s.bayo, deal),
        "declined": lambda: sending.decline(s.bayo, deal),
        "blocked": lambda: blocks.add(s.bayo.pk, s.ada.pk),
    }


@offers("deal-played")
def a_result_to_see(s):
    play_out(sending.play(s.bayo, deal := solo.sent(s)).table)
    return s.ada, {"seen": lambda: sending.play(s.ada, deal), "deleted": lambda: erase(s.bayo)}


@offers("let-back-to-table")
def a_seat(s):
    seating.remove(table := waiting_table(s.ada, s.bayo), s.ada, 1)
    seating.let_back(table, s.ada, s.bayo.pk)
    return s.bayo, {
        "closed": lambda: actions.close_table(table),
        "emptied": lambda: actions.leave(s.ada),
        "sat down": lambda: seating.sit(table, s.bayo),
    }


def host_not_needed(s, table, host):
    return {
        "dealt": lambda: dealing.start(table, host),
        "closed": lambda: actions.close_table(table),
        "host left": lambda: actions.leave(host),
        "host came back": lambda: client_of(host).get(table.get_absolute_url()),
    }


@offers("table-filled")
def a_full_table(s):
    actions.sit(table := waiting_table(s.ada, s.chi, seats=3), s.bayo)
    return s.ada, host_not_needed(s, table, s.ada) | {"one left": lambda: actions.leave(s.chi)}


@offers("sat-down")
def company(s):
    actions.sit(table := waiting_table(s.ada, seats=3), s.bayo)
    return s.ada, {
        "they left": lambda: actions.leave(s.bayo),
        "dealt": lambda: dealing.start(table, s.ada),
    }


@offers("now-host")
def a_table_to_host(s):
    table = waiting_table(s.ada, s.bayo)
    actions.leave(s.ada)
    return s.bayo, host_not_needed(s, table, s.bayo)


@offers("game-started")
def a_game_to_play(s):
    actions.start(table := waiting_table(s.ada, s.bayo), s.ada)
    return s.bayo, {
        "came": lambda: client_of(s.bayo).get(table.get_absolute_url()),
        "left": lambda: actions.leave(s.bayo),
        "reset": lambda: actions.reset_table(table),
    }


def night_not_waiting(s, night):
    def put_off():
        with changing(night) as current:
            repeats.move(current, nights.START, with_later_ones=False)
            telling.of_edit(night, current, s.staff)

    return {
        "cancelled": lambda: organising.cancel(night, s.ada),
        "moved": put_off,
        "left": lambda: attendance.withdraw(night, s.bayo),
        "removed": lambda: organising.remove(night, night.entrants.get().pk, s.ada),
    }


@offers("night-starting-soon")
def a_night_about_to_start(s):
    night = nights.coming(s, at=timezone.now() + timedelta(minutes=5))
    reminders.send_ahead()

    def start():
        for user in (s.ada, s.chi):
            attendance.join(night, user)
        organising.start(night, by=s.ada)

    came = {"came": lambda: client_of(s.bayo).get(night.get_absolute_url()), "started": start}
    return s.bayo, night_not_waiting(s, night) | came


@offers("night-waiting", "night_reminder")
def a_night_that_waits(s):
    night = nights.coming(s, at=timezone.now())
    dealt_table(s.bayo)
    reminders.send_ahead()
    return s.bayo, night_not_waiting(s, night)


def club_not_open(s, club):
    return {
        "left the club": lambda: people.leave(part_of(club, s.bayo)),
        "club closed": lambda: running.close(club),
    }


@offers("club-calling")
def a_call(s):
    playing.play(club := clubs.ours(s), s.ada)
    playing.call(club, s.ada)
    return s.bayo, club_not_open(s, club) | {
        "came": lambda: playing.play(club, s.bayo),
        "caller left": lambda: actions.leave(s.ada),
    }


@offers("club-sat-down")
def company_at_a_club(s):
    table = playing.play(club := clubs.ours(s), s.bayo)
    playing.play(club, s.ada)
    return s.bayo, {
        "they left": lambda: actions.leave(s.ada),
        "dealt": lambda: dealing.start(table, s.ada),
    }


@offers("club-game-offered", "club_offer")
def a_club_game(s):
    table = playing.play(club := clubs.with_the_house(s), s.ada)
    playing.ask_those_with_the_house(club, s.ada, table)
    return s.bayo, club_not_open(s, club) | {
        "they left": lambda: actions.leave(s.ada),
        "dealt": lambda: dealing.start(table, s.ada),
    }


@offers("club-night-soon")
def a_club_night_about_to_start(s):
    night = set_night(club := clubs.ours(s), s.ada, timezone.now() + timedelta(minutes=5))
    reminders.send_ahead()
    return s.bayo, club_not_open(s, club) | {
        "came": lambda: client_of(s.bayo).get(club.get_absolute_url()),
        "cancelled": lambda: organising.cancel(night, s.ada),
    }


def buttons_for(person, kinds):
    """Where the offer's button posts, or "" if it only has a link. Empty once it has gone."""
    shown = Notice.objects.unread().filter(user=person, kind__in=kinds)
    invited = invitations.awaiting_answer().filter(recipient=person)
    return [one.action for one in shown] + [f"/invitations/{one.pk}/accept/" for one in invited]


def test_everything_that_can_be_acted_on_is_tried():
    def is_an_offer(kind):
        has_link = kind.link is not events.Event.link
        return kind.button is not events.Event.button or (has_link and kind.lasts)

    # Nothing sends a `written` notice any more.
    kinds = {key for key, kind in events.KINDS.items() if is_an_offer(kind)} - {"written"}
    assert {kind for tried in OFFERS.values() for kind in tried} == kinds | asking.KINDS.keys()


@pytest.mark.parametrize("offer", OFFERS)
def test_it_goes_away_however_it_ends(lounge_db, offer):
    empty = rows()
    for name in offer(Scene())[1]:
        cache.clear()
        restore(empty)
        reader, endings = offer(Scene())
        asking.expire()
        [button] = buttons_for(reader, OFFERS[offer])
        endings[name]()
        asking.expire()
        assert not buttons_for(reader, OFFERS[offer]), name
        if button:
            assert client_of(reader).post(button).status_code < 400, name
