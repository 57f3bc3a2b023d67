from lounge.home import coins
from lounge.tables.games import outcomes
from tests.support.results import result, sign_in_as_member
from tests.support.tables import make_user


def test_one_user_in_two_seats_is_paid_once_for_finishing(ada, tunde):
    guest = make_user(is_guest=True)
    game = result(tunde, guest, ada, announce=False)
    sign_in_as_member(guest, ada)
    outcomes.announce(game.pk)
    game.refresh_from_db()
    assert game.announced
    assert coins.earned_today(ada) == coins.FOR_FINISHING
