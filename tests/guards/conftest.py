import pytest

from tests.guards.world import World


@pytest.fixture
def world(lounge_db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.EMAIL_HOST, settings.WHOT_URL = "mail.example", "http://testserver"
    return World()
