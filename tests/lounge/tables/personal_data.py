from lounge.tables.models import RulePreset, SavedRules, Table, Tally
from tests.support.personal import example
from tests.support.tables import dealt_table, make_user, play_out, waiting_table


@example("tables.Player.user")
def game(user):
    play_out(dealt_table(user))


@example("tables.Seat.user", "tables.Table.host")
def seat(user):
    waiting_table(user)


@example("tables.Table.owner", not_merged="Only a member owns a table.")
def kept_table(user):
    Table.objects.create(preset=RulePreset.objects.first(), owner=user)


@example("tables.Table_barred.user")
def removal(user):
    waiting_table(make_user()).barred.add(user)


@example("tables.SavedRules.owner", not_merged="Only a member saves rules.")
def saved_rules(user):
    SavedRules.objects.create(owner=user, name="Ours", settings={})


COUNTED_AGAIN = "It is thrown away, and counted again from the games."


@example("tables.Tally.user", not_merged=COUNTED_AGAIN)
def tally(user):
    Tally.objects.create(user=user)


@example(
    "tables.Tally.against",
    withheld="It only adds up games that are in the download.",
    not_merged=COUNTED_AGAIN,
)
def score_against(user):
    Tally.objects.create(user=make_user(), against=user)
