from lounge.hall import challenges, follows, invitations, preferences, quick_match
from lounge.hall.invitations import Place
from lounge.hall.models import Block
from tests.support.hall import in_the_room
from tests.support.personal import example
from tests.support.tables import make_user

SOMEWHERE = Place("/rules/")


@example("hall.Request.sender")
def invitation_sent(user):
    invitations.send(user, in_the_room(), SOMEWHERE)


@example("hall.Block.user")
def block_made(user):
    Block.objects.create(user=user, blocked=make_user())


@example("hall.Block.blocked", withheld="Nobody learns who blocked them.")
def block_earned(user):
    Block.objects.create(user=make_user(), blocked=user)


@example("hall.Seeker.user")
def seeking(user):
    quick_match.join(user)


@example("hall.Request.recipient")
def challenge_received(user):
    challenges.send(make_user(), user)


@example("hall.Follow.user")
def following(user):
    follows.follow(user, make_user())


@example("hall.Follow.followed", withheld="Whom a person follows is their own business.")
def followed(user):
    follows.follow(make_user(), user)


@example("hall.Preferences.user")
def choices(user):
    preferences.change(user, seats=3)
