from lounge.ratings.models import Entry, Rating, Tally
from tests.support.personal import example
from tests.support.results import regular, result

COUNTED_AGAIN = "It is thrown away, and counted again from the games."


@example("ratings.Entry.user", "ratings.Rating.user", not_merged="Only members are rated.")
def rating(user):
    game = result(user, regular())
    at = game.ended_at
    entry = Entry.objects.create(game=game, seat=0, user=user, alias=1, at=at, day=at, rank=1)
    Rating.objects.create(user=user, latest=entry, points=1500, qualified=False, played_at=at)


@example("ratings.Tally.user", not_merged=COUNTED_AGAIN)
def tally(user):
    Tally.objects.create(user=user)


@example(
    "ratings.Tally.against",
    withheld="It only adds up games that are in the download.",
    not_merged=COUNTED_AGAIN,
)
def score_against(user):
    Tally.objects.create(user=regular(), against=user)
