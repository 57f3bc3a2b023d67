from lounge.solo.daily import deals
from lounge.solo.ladder import climbs
from lounge.solo.ladder.stops import STOPS
from lounge.solo.lesson import lessons
from tests.support.personal import example
from tests.support.solo import send_deal
from tests.support.tables import make_user, play_out


@example("solo.Choices.user")
def choices(user):
    lessons.decline(user)


@example("solo.Climb.user")
def climb(user):
    play_out(climbs.begin(user, STOPS[0]))


@example("solo.Attempt.user")
def daily_game(user):
    play_out(deals.begin(user).table)


@example("solo.Deal.sender")
def sent_deal(user):
    send_deal(user)


@example("solo.Deal.recipient")
def received_deal(user):
    send_deal(make_user(), to=user)
