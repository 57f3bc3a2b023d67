from functools import partial

from lounge.home import coins
from lounge.solo.daily import deals
from lounge.solo.ladder import climbs
from lounge.solo.ladder.stops import STOPS
from lounge.solo.lesson import lessons
from lounge.solo.models import Deal
from lounge.tables.models import Game
from tests.support.processes import at_once
from tests.support.tables import make_user


def test_two_taps_at_once_deal_one_game(lounge_db):
    for begin in (lessons.begin, deals.begin, partial(climbs.begin, stop=STOPS[0])):
        ada = make_user()
        first, second = at_once(*[partial(begin, ada)] * 2)
        assert first == second
        assert ada.plays.count() == 1


def test_the_first_people_of_the_day_all_get_one_secret(lounge_db):
    at_once(*[partial(deals.begin, make_user()) for _ in range(3)])
    assert list(Game.objects.values_list("secret", flat=True)) == [Deal.objects.get().secret] * 3


def test_two_processes_pay_a_prize_once(lounge_db):
    ada = make_user(is_guest=True)
    assert sorted(at_once(*[partial(coins.award, ada.pk, "a feat", 10)] * 2)) == [False, True]
    assert coins.balance(ada) == 10
