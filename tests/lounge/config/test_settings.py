import re
import runpy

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
    assert not settings["WHOT_TRUSTED_PROXIES"]
    assert not settings.keys() & {"SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE"}


def test_the_address_is_kept_as_a_browser_writes_it(load):
    assert load(WHOT_URL="HTTPS://Whot.Example:443/")["WHOT_URL"] == "https://whot.example"


def test_the_generated_key_is_kept_and_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_every_setting_is_in_the_manual():
    source = SETTINGS.read_text() + SETTINGS.with_name("environment.py").read_text()
    names = set(re.findall(r'"(WHOT_[A-Z_]+|[A-Z]+_URL)"', source))
    manual = (ROOT / "docs" / "operating.md").read_text()
    assert names == set(re.findall(r"^\| `([A-Z_]+)`", manual, re.MULTILINE))
