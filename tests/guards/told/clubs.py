from datetime import timedelta

from django.utils import timezone

from lounge.clubs import people, playing, running, schedule, scoring
from lounge.clubs.models import ClubGame
from lounge.hall.models import Request
from lounge.nights import reminders
from lounge.tables.seating import dealing
from tests.guards.told.scene import case
from tests.support import nights
from tests.support.clubs import counted, make_club, part_of, set_night, turn_the_month


def ours(s):
    """Ada's, with Bayo in it."""
    return make_club(s.ada, s.bayo, name="Okafors")


def asked(s):
    club = make_club(s.ada, s.bayo, name="Okafors", approves=True)
    people.join(club, s.chi)
    return club


def with_the_house(s):
    """Bayo plays it, and Ada has not come yet."""
    dealing.start(playing.play(club := ours(s), s.bayo), s.bayo)
    return club


def in_two_days(hour):
    """As it is typed in Lagos. Houston is six or seven hours behind."""
    return f"{timezone.localdate() + timedelta(days=2)} {hour}:00"


def to_person(s, club, user, **fields):
    s.post(s.ada, club.code, part_of(club, user).pk, **fields)


@case("clubs:from_night")
def making_a_night_a_club(s):
    s.post(s.ada, nights.end(nights.after_a_round(s.bayo, s.chi, organiser=s.ada)).code)
    return dict.fromkeys([s.bayo, s.chi], "Ada has welcomed you into Friday Whot.")


@case("clubs:join")
def asking_to_join(s):
    s.post(s.chi, make_club(s.ada, s.bayo, name="Okafors", approves=True).code)
    return {s.ada: "Chi asks to join Okafors."}


@case("clubs:leave")
def the_owner_leaving(s):
    s.post(s.ada, ours(s).code)
    return {s.bayo: "The owner of Okafors has gone, so the club is now yours."}


@case("clubs:play")
def sitting_with_someone_who_is_away(s):
    playing.play(club := ours(s), s.bayo)
    s.post(s.ada, club.code)
    return {s.bayo: "Ada has come to your table at Okafors."}


@case("clubs:play")
def coming_while_someone_plays_the_house(s):
    s.post(s.ada, with_the_house(s).code)
    return {s.bayo: "Ada is here for a club game. Your game with the house would end..."}


@case("clubs:take_offer")
def leaving_the_house_for_them(s):
    club = with_the_house(s)
    playing.ask_those_with_the_house(club, s.ada, playing.play(club, s.ada))
    s.post(s.bayo, Request.objects.get().pk)
    return {s.ada: "Bayo has come to your table at Okafors."}


@case("clubs:call")
def calling_the_club(s):
    s.post(s.ada, ours(s).code)
    return {s.bayo: "Ada is calling Okafors to play."}


@case("clubs:let_in")
def letting_into_a_club(s):
    to_person(s, asked(s), s.chi)
    return {s.chi: "Ada has welcomed you into Okafors."}


@case("clubs:remove")
def barring_from_a_club(s):
    to_person(s, ours(s), s.bayo, bar="")
    return {s.bayo: "Ada removed you from Okafors, and you cannot join again."}


@case("clubs:unbar")
def lifting_a_bar(s):
    people.remove(part_of(club := ours(s), s.ada), part_of(club, s.bayo).pk, bar=True)
    to_person(s, club, s.bayo)
    return {s.bayo: "Ada says that you may join Okafors again, by its link."}


@case("clubs:role")
def naming_an_organiser(s):
    to_person(s, ours(s), s.bayo, role="organiser")
    return {s.bayo: "Ada has made you an organiser of Okafors."}


@case("clubs:strike")
def striking_a_game(s):
    game = counted(club := ours(s), s.ada, s.bayo)
    s.post(s.ada, club.code, game.pk, reason="A test")
    return {s.bayo: "Ada struck a game of yours from the table of Okafors: A test"}


@case("clubs:put_back")
def putting_a_game_back(s):
    game = counted(club := ours(s), s.ada, s.bayo)
    scoring.strike(part_of(club, s.ada), ClubGame.objects.get(), "A test")
    s.post(s.ada, club.code, game.pk)
    return {s.bayo: "Ada put a game of yours back in the table of Okafors."}


@case("clubs:settings")
def renaming_a_club(s):
    s.post(s.ada, ours(s).code, name="Cousins")
    return {s.bayo: "Ada renamed your club. It is now Cousins."}


@case("clubs:link")
def changing_a_clubs_link(s):
    s.post(s.ada, ours(s).code)
    return {s.bayo: "Ada has changed the link of Okafors. You are still in it."}


@case("clubs:nights")
def setting_a_club_night(s):
    s.post(s.ada, ours(s).code, starts=in_two_days(20))
    return {s.bayo: "Ada has set a night for Okafors, on ..., 1...:00."}


@case("clubs:move")
def moving_a_club_night(s):
    night = set_night(club := ours(s), s.ada, in_two_days(20))
    s.post(s.ada, club.code, night.pk, starts=in_two_days(21))
    return {s.bayo: "Ada moved Okafors to ..., 1...:00."}


@case("clubs:call_off")
def skipping_a_club_night(s):
    night = set_night(club := ours(s), s.ada, in_two_days(20), weekly="on")
    s.post(s.ada, club.code, night.pk)
    return {s.bayo: "Ada cancelled Okafors, which was set for ..."}


@case("clubs:back_on")
def putting_a_club_night_back(s):
    night = set_night(club := ours(s), s.ada, in_two_days(20), weekly="on")
    schedule.call_off(night, s.ada, for_good=False)
    s.post(s.ada, club.code, night.pk)
    return {s.bayo: "Ada put Okafors back on, for ..."}


@case("job:reminders.send_ahead")
def a_club_night_coming_near(s):
    set_night(ours(s), s.ada, timezone.now() + timedelta(minutes=5))
    s.begin()
    reminders.send_ahead()
    return dict.fromkeys([s.ada, s.bayo], "The night at Okafors starts at ...")


@case("job:scoring.turn_months")
def the_month_turning(s):
    club = ours(s)
    for _ in range(5):
        counted(club, s.bayo, s.ada)
    s.begin()
    turn_the_month(club)
    return dict.fromkeys([s.ada, s.bayo], "Bayo is the champion of Okafors for ...!")


@case("admin:clubs_club_change")
def staff_renaming_a_club(s):
    s.post(s.staff, ours(s).pk, name="Cousins")
    return dict.fromkeys([s.ada, s.bayo], "Staff renamed your club. It is now Cousins.")


@case("admin:clubs_club:close")
def staff_closing_a_club(s):
    s.select(asked(s))
    return dict.fromkeys([s.ada, s.bayo, s.chi], "Staff have closed your club, Okafors.")


@case("admin:clubs_club:reopen")
def staff_reopening_a_club(s):
    running.close(club := ours(s))
    s.select(club)
    return dict.fromkeys([s.ada, s.bayo], "Staff have opened Okafors again.")
