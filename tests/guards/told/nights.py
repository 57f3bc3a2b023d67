from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from lounge.nights import attendance, organising, progress, reminders
from lounge.nights.models import Night
from tests.guards.told.scene import case
from tests.support import nights
from tests.support.nights import go_away, make_night, play_round, started_night
from tests.support.tables import dealt_table

HOUSTON = ZoneInfo("America/Chicago")
# Early on a Saturday in Lagos, and Friday evening in Houston.
START = datetime(2100, 3, 6, 1, 0, tzinfo=UTC)
IN_LAGOS, IN_HOUSTON = "Saturday 6 March 2100, 02:00", "Friday 5 March 2100, 19:00"


def coming(s, at=START, **fields):
    """Ada's, which Bayo has joined."""
    night = make_night(s.bayo, organiser=s.ada, **fields)
    Night.objects.update(starts_at=at, due_at=at)
    go_away(night, s.bayo)
    return nights.fresh(night)


def running(s, **fields):
    return started_night(s.bayo, s.chi, organiser=s.ada, **fields)


def edit(s, night, **changes):
    at = timezone.localtime(changes.pop("at", night.starts_at))
    fields = {"name": night.name, "rounds": night.rounds, "time_limit": "00:10:00"}
    start = {"starts_at_0": f"{at:%Y-%m-%d}", "starts_at_1": f"{at:%H:%M}"}
    s.post(s.staff, night.pk, **fields | start | changes)


@case("nights:cancel")
def cancelling_a_coming_night(s):
    s.post(s.ada, coming(s).code)
    return {s.bayo: f"Ada cancelled Friday Whot, which was set for {IN_HOUSTON}."}


@case("nights:cancel")
def cancelling_a_night_with_no_time(s):
    s.post(s.ada, coming(s, at=None).code)
    return {s.bayo: "Ada cancelled Friday Whot."}


@case("nights:cancel")
def cancelling_in_a_round(s):
    s.post(s.ada, running(s).code)
    return dict.fromkeys([s.bayo, s.chi], "Ada cancelled Friday Whot.")


@case("admin:nights_night:cancel")
def staff_cancelling(s):
    s.select(coming(s))
    text = "Staff cancelled Friday Whot, which was set for {}."
    return {s.ada: text.format(IN_LAGOS), s.bayo: text.format(IN_HOUSTON)}


@case("admin:nights_night_change")
def moving(s):
    at = (timezone.now() + timedelta(days=2)).replace(hour=1, minute=0)
    edit(s, coming(s), at=at)
    lagos, houston = (at.astimezone(zone) for zone in (timezone.get_default_timezone(), HOUSTON))
    return {
        user: f"Staff moved Friday Whot to {day:%A} {day.day} {day:%B}..., {day:%H:%M}."
        for user, day in [(s.ada, lagos), (s.bayo, houston)]
    }


@case("admin:nights_night_change")
def renaming_and_unlisting(s):
    edit(s, coming(s, listed="on"), name="Games")
    text = (
        "Staff renamed the night “Friday Whot” to “Games”. "
        "Staff took Games off the lounge’s list. Its link still works."
    )
    return dict.fromkeys([s.ada, s.bayo], text)


@case("admin:nights_night_change")
def changing_its_terms(s):
    edit(s, coming(s), rounds=1, rated="on")
    return dict.fromkeys([s.ada, s.bayo], "Staff changed Friday Whot. It has 1 round. It is rated.")


@case("admin:nights_night_change")
def saving_it_unchanged(s):
    edit(s, coming(s))
    return {}


@case("nights:start")
def starting_early(s):
    night = coming(s)
    for user in (s.ada, s.chi):
        attendance.join(night, user)
    s.post(s.ada, night.code)
    return dict.fromkeys([s.bayo, s.chi], "Ada started Friday Whot early.")


@case("nights:start")
def starting_without_somebody(s):
    go_away(night := make_night(s.ada, s.bayo, s.chi, organiser=s.ada), s.bayo)
    s.post(s.ada, night.code)
    return {s.bayo: "Round 1 of Friday Whot was dealt while you were away."}


@case("nights:pause")
def pausing(s):
    go_away(night := running(s), s.bayo)
    s.post(s.ada, night.code)
    return {s.bayo: "Ada paused Friday Whot."}


@case("nights:resume")
def resuming(s):
    organising.set_paused(night := running(s), True)
    go_away(night, s.bayo)
    s.post(s.ada, night.code)
    return {s.bayo: "Ada ended the pause in Friday Whot. Open its page to be seated."}


@case("nights:end")
def ending_with_no_final(s):
    s.post(s.ada, running(s).code)
    return dict.fromkeys([s.bayo, s.chi], "Ada cut Friday Whot short at round 1, with no final.")


@case("nights:end")
def staff_going_to_the_final(s):
    s.post(s.staff, running(s).code, final="")
    text = "Staff cut Friday Whot short: the final comes after round 1."
    return dict.fromkeys([s.ada, s.bayo, s.chi], text)


@case("nights:remove")
def removing(s):
    night = coming(s)
    s.post(s.ada, night.code, night.entrants.get().pk)
    return {s.bayo: "Ada removed you from Friday Whot."}


@case("nights:let_back")
def letting_back(s):
    night = coming(s)
    organising.remove(night, entrant := night.entrants.get().pk, s.ada)
    s.post(s.ada, night.code, entrant)
    return {s.bayo: "Ada let you back into Friday Whot."}


@case("profiles:delete")
def the_organiser_deleting_their_account(s):
    coming(s)
    s.delete_account(s.ada)
    return {s.bayo: "The organiser of Friday Whot has left the lounge. It goes on without them."}


@case("job:reminders.send_ahead")
def starting_soon_is_said_once(s):
    attendance.join(coming(s, at=timezone.now() + timedelta(minutes=9)), s.chi)
    s.begin()
    reminders.send_ahead()
    first = s.bayo.notices.get()
    reminders.send_ahead()
    assert s.bayo.notices.get() == first
    return {s.bayo: "Friday Whot starts soon, at .... Have its page open to be seated."}


@case("job:reminders.send_ahead")
def being_at_another_table(s):
    coming(s, at=timezone.now())
    dealt_table(s.bayo)
    s.begin()
    reminders.send_ahead()
    text = "It is time for Friday Whot, which cannot seat you while you are at another table."
    return {s.bayo: text}


@case("job:jobs.advance_due")
def too_few_coming(s):
    coming(s, at=timezone.now() - progress.WAIT_TO_START)
    s.begin()
    nights.advance()
    text = "Friday Whot, set for ..., was cancelled, as fewer than two players came."
    return dict.fromkeys([s.ada, s.bayo], text)


@case("job:jobs.advance_due")
def never_being_started(s):
    coming(s, at=None)
    Night.objects.update(made_at=timezone.now() - progress.NEVER_STARTED)
    s.begin()
    nights.advance()
    return dict.fromkeys([s.ada, s.bayo], "Friday Whot was cancelled, as nobody started it.")


@case("job:jobs.advance_due")
def too_few_staying(s):
    go_away(night := play_round(running(s)), s.bayo)
    nights.pass_time(night, progress.WAIT_TO_GO_ON)
    s.begin()
    nights.advance()
    text = "Friday Whot ended after round 1, as fewer than two players were there."
    return dict.fromkeys([s.ada, s.bayo, s.chi], text)


@case("job:jobs.advance_due")
def missing_the_final(s):
    go_away(play_round(started_night(s.ada, s.bayo, s.chi, rounds=1)), s.bayo)
    s.begin()
    nights.advance()
    return {s.bayo: "The final of Friday Whot was dealt while you were away."}
