from lounge.ratings.models import Tally
from tests.support.personal import example
from tests.support.ratings import rated
from tests.support.results import regular

COUNTED_AGAIN = "It is thrown away, and counted again from the games."


@example("ratings.Entry.user", "ratings.Rating.user", not_merged="Only members are rated.")
def rating(user):
    rated((user, {"member": True}), regular())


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
