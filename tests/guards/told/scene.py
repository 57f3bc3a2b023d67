"""A case arranges a scene, takes its action last, and returns what each person is told of it.

In what it returns, `...` stands for any text.
"""

from datetime import timedelta

from django.db.models import F, Max
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice
from lounge.hall import asking
from lounge.hall.models import Request
from tests.support.members import PASSWORD, client_of
from tests.support.tables import make_user

CASES = []


def case(action):
    def register(function):
        CASES.append((action, function))
        return function

    return register


def job_name(work):
    """A job is named for its function, or for the batch that `until_done` repeats."""
    function = getattr(work, "func", work)
    if function.__name__ == "until_done":
        function = work.args[-1]
    return f"job:{function.__module__.rpartition('.')[2]}.{function.__name__}"


class Scene:
    """Nobody has a page open. Bayo lives in Houston, and the others in Lagos."""

    def __init__(self, action=""):
        self.action, self.before = action, None
        self.ada = make_user("Ada", time_zone="Africa/Lagos")
        self.bayo = make_user("Bayo", time_zone="America/Chicago")
        self.chi = make_user("Chi", time_zone="Africa/Lagos")
        self.staff = make_user("Manager", is_staff=True, is_superuser=True)

    def post(self, user, *arguments, status=302, **fields):
        """Take the action as this person. `arguments` are the parts of its address."""
        self.begin()
        response = client_of(user).post(reverse(self.action, args=arguments), fields)
        assert response.status_code == status, response.text

    def select(self, row, **fields):
        """Take the action on a row of one of the admin's lists."""
        page, _, action = self.action.rpartition(":")
        fields |= {"action": action, "_selected_action": row.pk, "sure": "yes"}
        self.begin()
        assert client_of(self.staff).post(reverse(f"{page}_changelist"), fields).status_code == 302

    def delete_account(self, user):
        user.set_password(PASSWORD)
        user.save()
        self.post(user, old_password=PASSWORD)

    def begin(self):
        """What comes after this is the action, and what came before only arranged it."""
        self.before = Notice.objects.aggregate(last=Max("pk", default=0))["last"]

    def let_requests_run_out(self):
        past = F("sent_at") - timedelta(minutes=5)
        Request.objects.update(sent_at=past, expires_at=timezone.now())
        self.begin()
        asking.expire()

    def told(self):
        found = {}
        for notice in Notice.objects.unread().filter(pk__gt=self.before):
            found[notice.user] = f"{found.get(notice.user, '')} {notice.text}".strip()
        return found
