from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from lounge.ratings import views
from lounge.ratings.lookup import ratings_of
from lounge.ratings.models import Entry, Rating
from tests.support.members import client_of
from tests.support.ratings import points, rated
from tests.support.results import regular
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def rows(client):
    found = Page(client.get("/ratings/").text).all("[data-player]")
    return [(row["data-player"], int(row["data-rating"])) for row in found]


def established(count=6, **options):
    """Members who have all met, the strongest first."""
    people = [regular() for _ in range(count)]
    for _ in range(6):
        rated(*people, **options)
    return people


def test_the_list_has_the_established_and_active_strongest_first(client):
    people = established()
    lapsed = established(at=timezone.now() - timedelta(days=31))
    too_few_met = established(5)
    provisional = [regular() for _ in range(6)]
    rated(*provisional)
    User.objects.filter(pk=people.pop(1).pk).update(is_active=False)

    assert rows(client) == list(zip([one.name for one in people], points(*people), strict=True))
    assert f'href="{people[0].get_absolute_url()}"' in client.get("/ratings/").text
    for user, told in (
        (people[1], "You are 2nd."),
        (lapsed[0], "get back on the list"),
        (too_few_met[0], "Meet 1 more opponent to"),
        (provisional[0], "It is provisional"),
        (regular(), "Play a rated game"),
        (make_user(is_guest=True), "Ratings are for members"),
    ):
        assert told in " ".join(client_of(user).get("/ratings/").text.split())


def test_a_rating_is_provisional_for_about_twenty_games_head_to_head(settings):
    settings.WHOT_WINS_PER_OPPONENT = 100
    pair = [regular(), regular()]
    while ratings_of([pair[0].pk])[pair[0].pk].provisional:
        pair.reverse()
        rated(*pair)
        assert Entry.objects.count() <= 2 * 24
    assert Entry.objects.count() >= 2 * 18


def test_your_own_place_is_shown_below_the_top_in_a_fixed_number_of_queries(monkeypatch):
    monkeypatch.setattr(views, "ROWS", 8)
    last = established()[-1]
    client = client_of(last)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/ratings/")
        return len(made)

    few = queries()
    established()
    assert queries() == few
    assert [name for name, _ in rows(client)][8:] == [last.name]
    assert "You are 11th." in client.get("/ratings/").text
    assert Rating.objects.filter(points=points(last)[0]).count() == 2, "There is a tie to break"


def test_the_champions_pages_lead_to_the_list_and_to_profiles(client):
    ada = regular()
    rated(ada, regular())
    page = client.get("/champions/").text
    assert 'href="/ratings/"' in page
    assert f'href="{ada.get_absolute_url()}"' in page
