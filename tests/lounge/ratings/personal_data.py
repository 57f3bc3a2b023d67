from tests.support.personal import example
from tests.support.ratings import rated
from tests.support.results import regular


@example("ratings.Entry.user", "ratings.Rating.user", not_merged="Only members are rated.")
def rating(user):
    rated((user, {"member": True}), regular())
