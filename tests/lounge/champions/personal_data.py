from lounge.champions import wins
from tests.support.personal import example
from tests.support.results import regular, result
from tests.support.tables import make_user, waiting_table


@example("champions.Win.user", "champions.WinCount.user")
def win(user):
    result(user, regular())


@example("champions.Introduction.user")
def quick_match(user):
    wins.introduce(waiting_table(make_user()), {user.pk: wins.network_of("192.0.2.1")})
