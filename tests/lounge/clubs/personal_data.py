from tests.support.clubs import counted, make_club
from tests.support.personal import example
from tests.support.tables import make_user


@example("clubs.Membership.user")
def membership(user):
    owner = make_user()
    counted(make_club(owner, user), user, owner)
