"""Every action either tells those whom it touches, as a case in told/ shows, or says why not."""

import re
from unittest.mock import Mock

import pytest
from django.contrib import admin
from django.test import RequestFactory

from accounts.models import Notice
from lounge.server.jobs import all_jobs
from tests.guards.routes import TRIES
from tests.guards.told.quiet import QUIET
from tests.guards.told.scene import CASES, Scene, job_name
from tests.guards.tries import routes
from tests.support.members import quick_hashing, who_is
from tests.support.tables import make_user

ONLY_READ = re.compile(
    r"_(changelist|history|done)$|:(index|app_list|autocomplete|jsi18n|view_on_site)$|[</]"
)


def admin_actions():
    """Each form of the admin that a superuser can send, and each action on its lists."""
    request = RequestFactory().get("/admin/")
    request.user = make_user(is_staff=True, is_superuser=True)
    found = {name for name, _ in routes() if name.startswith("admin:")}
    for model, pages in admin.site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        found |= {f"{name}:{action}" for action in pages.get_actions(request)}
        found -= {
            f"{name}_{verb}" for verb, may in pages.get_model_perms(request).items() if not may
        }
    return {name for name in found if not ONLY_READ.search(name)}


def test_every_action_has_a_case_or_a_reason_to_tell_nobody(db):
    runtime = Mock()
    jobs = [job.work for job in all_jobs(runtime, Mock()) if not isinstance(job.work, Mock)]
    posts = {attempt.route for attempt in TRIES if attempt.method == "post"}
    telling = {action for action, _ in CASES}
    actions = posts | admin_actions() | set(map(job_name, jobs))
    assert not (undeclared := actions - telling - QUIET), " ".join(sorted(undeclared))
    assert not (unknown := (telling | QUIET) - actions), " ".join(sorted(unknown))
    assert not telling & QUIET


@pytest.mark.parametrize(("action", "arrange"), CASES, ids=[one.__name__ for _, one in CASES])
def test_those_whom_it_touches_are_told_and_nobody_else(lounge_db, settings, action, arrange):
    quick_hashing(settings)
    expected = arrange(scene := Scene(action))
    told = scene.told()
    assert told.keys() == expected.keys(), told
    for person, text in expected.items():
        pattern = ".*".join(map(re.escape, text.split("...")))
        assert re.fullmatch(pattern, told[person], re.DOTALL), told[person]


def test_a_quiet_route_sends_nobody_else_a_notice(world):
    for attempt in (one for one in TRIES if one.method == "post" and one.route in QUIET):
        role = min(attempt.works_for, default="host")
        client = world.go_to(attempt.stage, role)
        before = list(Notice.objects.values_list("pk", flat=True))
        client.post(attempt.address(world), attempt.sent(world))
        sent = Notice.objects.exclude(pk__in=before)
        # Signing in and recovering tell the account that they enter, and not whoever came.
        own = [world.users.get(role), who_is(client)]
        assert all(notice.user in own for notice in sent), attempt.route
