import re
import runpy
import sqlite3

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.server import ROOT

SETTINGS = ROOT / "lounge" / "config" / "settings.py"


@pytest.fixture
def load(monkeypatch, tmp_path):
    def with_environment(**chosen):
        for name, value in {"WHOT_DATA_DIR": tmp_path, "DATABASE_URL": "", **chosen}.items():
            monkeypatch.setenv(name, str(value))
        return runpy.run_path(SETTINGS)

    return with_environment


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WHOT_DATA_DIR", "/dev/null/data"),
        ("WHOT_URL", "whot.example"),
        ("WHOT_URL", "https://"),
        ("WHOT_URL", "https://whot.example/lounge"),
        ("WHOT_URL", "https://me:hunter2@whot.example"),
        ("WHOT_URL", "https://whot.example:port"),
        ("WHOT_HOUSE_PACE", "fast"),
        ("WHOT_HOUSE_PACE", "nan"),
        ("WHOT_HOUSE_PACE", "-1"),
        ("WHOT_WINS_PER_OPPONENT", "2.5"),
        ("WHOT_COMPRESS_SOCKETS", "maybe"),
        ("WHOT_DEBUG", "2"),
        ("WHOT_TIME_ZONE", "Africa/Wakanda"),
        ("WHOT_TIME_ZONE", "Africa"),
        ("WHOT_TRUSTED_PROXIES", "nginx"),
        ("WHOT_SECRET_KEY", "hunter2"),
        ("WHOT_METRICS_TOKEN", "hunter2"),
        ("WHOT_SMTP_PORT", "0"),
        ("WHOT_SMTP_HOST", "mail.example"),
        ("WHOT_MAIL_FROM", "the lounge"),
        ("DATABASE_URL", "mysql://me:hunter2@db/whot"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/whot"),
        ("DATABASE_URL", "postgres://me:hunter2@[db/whot"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@cache/0?colour=red"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_with_no_password(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=rf"\A{name}.*\Z") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_with_nothing_set_plain_http_works_under_any_name(load):
    settings = load()
    assert settings["ALLOWED_HOSTS"] == ["*"]
    assert not settings["DEBUG"]
    assert all(network.is_loopback for network in settings["WHOT_TRUSTED_PROXIES"])
    assert not settings.keys() & {"SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE"}


def test_the_address_is_kept_as_a_browser_writes_it(load):
    assert load(WHOT_URL="HTTPS://Whot.Example:443/")["WHOT_URL"] == "https://whot.example"


def test_the_generated_key_is_kept_and_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_no_proxy_need_be_believed(load):
    assert load(WHOT_TRUSTED_PROXIES="None")["WHOT_TRUSTED_PROXIES"] == []


@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o1777, 0o1777)])
def test_the_data_is_made_private_but_a_shared_folder_stays_shared(load, tmp_path, before, after):
    files = [tmp_path / f"lounge.sqlite3{suffix}" for suffix in ("", "-wal", "-shm")]
    for file in files:
        file.touch()
        file.chmod(0o644)
    tmp_path.chmod(before)
    load()
    assert tmp_path.stat().st_mode & 0o7777 == after
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}


def test_an_old_sqlite_is_refused_in_one_line_unless_it_is_unused(load, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    load()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"\ASQLite 3\.35 or later is needed.*\Z"):
        load()
    load(DATABASE_URL="postgres:///whot")


def test_every_setting_is_in_the_manual():
    source = SETTINGS.read_text() + SETTINGS.with_name("environment.py").read_text()
    names = set(re.findall(r'"(WHOT_[A-Z_]+|[A-Z]+_URL)"', source))
    manual = (ROOT / "docs/operators/settings.md").read_text()
    assert names == set(re.findall(r"^\| `([A-Z_]+)`", manual, re.MULTILINE))
