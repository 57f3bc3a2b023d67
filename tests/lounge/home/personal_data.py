from lounge.home import apartments
from lounge.home.models import Visit
from tests.support.personal import example
from tests.support.tables import dealt_table, make_user, play_out


@example("home.LedgerEntry.user")
def coins(user):
    play_out(dealt_table(user))


@example("home.Apartment.owner", not_merged="Only a member has an apartment.")
def apartment(user):
    apartments.of(user)


@example("home.Visit.user")
def visit(user):
    Visit.objects.create(apartment=apartments.of(make_user()), user=user)
