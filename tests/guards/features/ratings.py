from lounge.ratings.models import Rating
from tests.guards.tries import ANYONE, MARKUP, READ, Try
from tests.support.ratings import rated
from tests.support.results import regular

TRIES = [Try("ratings:list", ANYONE)]
STAFF_PAGES = {"ratings_entry": READ}


def arrange(world):
    rated(regular(f"Rated {MARKUP}"), regular())
    Rating.objects.update(qualified=True)
