"""`check --deploy`, and the same list on the staff's front page."""

import re
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.management import call_command

from accounts.models import User
from lounge.desk.models import Operator
from lounge.server import proxies
from lounge.server.backups import rotation
from tests.support.members import client_of
from tests.support.rules import make_staff
from tests.support.server import Server
from tests.support.services import free_port
from tests.support.visitors import Page


@pytest.fixture(autouse=True)
def _allowing_for_playwright(settings):
    settings.SILENCED_SYSTEM_CHECKS = [*settings.SILENCED_SYSTEM_CHECKS, "async.E001"]


@pytest.fixture
def staff(lounge_db, settings, tmp_path, monkeypatch):
    """At a lounge with nothing wrong."""
    settings.WHOT_DATA_DIR, settings.WHOT_URL = tmp_path, "https://whot.example"
    settings.EMAIL_HOST = "127.0.0.1"
    monkeypatch.setattr(proxies, "_warned", set())
    Operator.objects.update(phone="0800 000 0000")
    rotation.take(rotation.todays())
    return client_of(make_staff())


def said():
    call_command("check", deploy=True, stdout=(output := StringIO()), stderr=output)
    return output.getvalue()


def found():
    return re.findall(r"\(whot\.(\w+)\)", said())


def shown(staff):
    return [one["data-check"] for one in Page(staff.get("/admin/").text).all("[data-check]")]


def test_a_new_lounge_is_told_each_thing_with_its_remedy(lounge_db, settings, tmp_path):
    settings.WHOT_DATA_DIR = tmp_path
    assert found() == ["address", "backups", "contact", "mail", "staff"]
    assert said().count("HINT: ") == 5
    assert shown(client_of(make_staff())) == ["address", "mail", "backups", "contact"]


def test_the_list_goes_once_it_is_empty(staff):
    assert said().startswith("System check identified no issues")
    assert "To put right" not in staff.get("/admin/").text


@pytest.mark.parametrize(
    ("name", "value", "check"),
    [
        ("WHOT_URL", "http://whot.example", "address"),
        ("WHOT_URL", "https://localhost", "address"),
        ("DEBUG", True, "debug"),
        ("WHOT_TRUSTED_PROXIES", [], "proxy"),
        ("EMAIL_HOST", "", "mail"),
    ],
)
def test_a_wrong_setting_is_found_unless_it_is_skipped(staff, settings, name, value, check):
    setattr(settings, name, value)
    assert found() == shown(staff) == [check]
    settings.WHOT_SKIP_CHECKS = [check]
    assert found() == shown(staff) == []


def test_a_slip_in_what_is_skipped_is_found(staff, settings):
    settings.WHOT_SKIP_CHECKS = ["email"]
    assert "names no check: email" in said()


def test_a_proxy_that_is_not_believed_is_found_until_the_next_start(staff):
    headers = [(b"x-forwarded-for", b"203.0.113.9")]
    proxies.with_real_client({"type": "http", "client": ("172.18.0.2", 1), "headers": headers})
    proxies.warn_once(proxies.OTHER_ORIGIN, "https://elsewhere.example")
    assert found() == shown(staff) == ["proxy"]
    assert "from 172.18.0.2. If that is your proxy, add it to WHOT_TRUSTED_PROXIES" in said()
    proxies.forget_mistakes()
    assert found() == []


def test_a_mail_server_that_does_not_answer_is_found(staff, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_PORT = free_port()
    cache.clear()
    assert re.search(f"The mail server 127.0.0.1:{settings.EMAIL_PORT} failed: .* refused", said())


def test_suspended_staff_are_no_staff(staff):
    User.objects.update(is_active=False)
    assert found() == ["staff"]


def test_the_command_works_before_the_first_serve(tmp_path):
    done = Server(tmp_path, WHOT_URL="https://whot.example").manage("check", "--deploy")
    assert (done.returncode, "Run `whot-lounge serve`" in done.stderr) == (0, True)
    assert "security." not in done.stderr
