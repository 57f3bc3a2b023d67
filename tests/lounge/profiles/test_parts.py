"""What the other apps put on a profile."""

from django.urls import reverse

from lounge.nights.models import Night
from lounge.solo.daily import deals
from lounge.solo.ladder import climbs
from lounge.solo.ladder.stops import STOPS
from lounge.solo.models import Climb
from lounge.tables import actions
from tests.support.members import client_of
from tests.support.nights import people, play_night, started_night
from tests.support.results import regular
from tests.support.tables import dealt_table, play_out


def seen(player, visitor):
    return " ".join(client_of(visitor).get(player.get_absolute_url()).text.split())


def test_others_can_challenge_and_report_you_and_you_can_review_your_games(lounge_db):
    ada, bisi = regular(), regular()
    game = play_out(dealt_table(ada, bisi))
    own, theirs = seen(ada, ada), seen(ada, bisi)
    for route in "hall:challenge", "desk:report":
        assert reverse(route, args=[ada.pk]) in theirs
        assert reverse(route, args=[ada.pk]) not in own
    assert reverse("reviews:review", args=[game.key]) in own


def test_a_nights_winner_has_a_line_that_gives_away_no_unlisted_link(lounge_db):
    night = play_night(started_night(*people(2), rounds=1))
    winner, visitor = night.entrants.filter(place=1).first().user, regular()
    for listed in True, False:
        Night.objects.update(listed=listed)
        page = seen(winner, visitor)
        assert night.name in page
        assert "2 players" in page
        assert (night.get_absolute_url() in page) == listed


def test_honours_show_the_ladder_and_todays_deal(lounge_db):
    ada = regular()
    assert "Honours" not in seen(ada, ada)
    play_out(climbs.begin(ada, STOPS[0]))
    Climb.objects.update(won=True, unaided=True, feat=False)
    actions.leave(ada)
    play_out(deals.begin(ada).table)
    page = seen(ada, regular())
    assert "★ 2" in page
    assert "day in a row" in page
