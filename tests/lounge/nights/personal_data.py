from tests.support.nights import make_night, people, play_round, started_night
from tests.support.personal import example


@example("nights.Night.organiser", not_merged="Only a member makes a night.")
def organiser(user):
    make_night(organiser=user)


@example("nights.Entrant.user")
def entrant(user):
    play_round(started_night(user, *people(1)))
