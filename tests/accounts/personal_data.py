from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts import notices
from lounge.tables.notices import LetBackIn
from tests.support.members import client_of
from tests.support.personal import example
from tests.support.tables import make_user, waiting_table

NOT_THEIRS = "Somebody else may hold it, and would get into the account."
STAFF_ONLY = "No guest is on the staff."


@example("accounts.Notice.user")
def notice(user):
    notices.tell(user, notices.SuspensionOver())


@example("accounts.Notice.who", withheld="It is somebody else's notice.")
def notice_that_names_them(user):
    notices.tell(make_user(), LetBackIn(waiting_table(make_user()), user))


@example("accounts.User_groups.user", "accounts.User_user_permissions.user", not_merged=STAFF_ONLY)
def rights(user):
    user.groups.add(Group.objects.get_or_create(name="Helpers")[0])
    user.user_permissions.add(Permission.objects.first())


@example("admin.LogEntry.user", withheld="It is about other people.", not_merged=STAFF_ONLY)
def action_in_the_admin(user):
    LogEntry.objects.log_actions(user.pk, [make_user()], CHANGE)


@example("accounts.Device.user", not_merged=NOT_THEIRS)
def device(user):
    client_of(user)


@example("accounts.Passkey.user", not_merged=NOT_THEIRS)
def passkey(user):
    user.passkeys.create(credential_id=user.pk, public_key=b"", sign_count=0)


@example("accounts.Link.user", not_merged=NOT_THEIRS)
def link(user):
    user.links.create(purpose="email", digest=user.pk, email=user.email, expires_at=timezone.now())
