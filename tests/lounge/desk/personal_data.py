from django.contrib.admin.models import CHANGE, LogEntry

from accounts import held_names
from lounge.desk import reports
from lounge.desk.models import Note, Report
from tests.support.personal import example
from tests.support.tables import make_user


@example("desk.Report.reporter")
def report_sent(user):
    reports.send(user, make_user(), "name", None, "")


@example("desk.Report.player")
def report_received(user):
    reports.send(make_user(), user, "name", None, "")
    reports.close(Report.objects.all(), Report.Outcome.ACTED)


@example("desk.Note.player")
def note(user):
    Note.objects.create(player=user, text=f"{user.name} was warned.")
    LogEntry.objects.log_actions(make_user().pk, [user], CHANGE, "Added a note")


@example("desk.Note.author", withheld="It is about another.", not_merged="No guest is staff.")
def note_written(user):
    Note.objects.create(player=make_user(), author=user, text="Warned.")


@example("accounts.HeldName.taken_from", withheld="It is a digest. The staff's log has the name.")
def name_taken_away(user):
    held_names.hold("Foul", taken_from=user)
