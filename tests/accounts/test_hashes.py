import pytest
from argon2 import Type, extract_parameters
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from accounts.models import User
from lounge.config import settings as real
from tests.support.members import PASSWORD, client_of, make_member, sign_in, who_is


@pytest.fixture(autouse=True)
def _real_hashing(_quick_and_steady, settings, db):
    settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS


@pytest.fixture
def old_member():
    member = make_member("Ada")
    member.password = PBKDF2PasswordHasher().encode(PASSWORD, "a" * 22, iterations=1000)
    member.save()
    return member


def test_a_new_hash_meets_owasps_minimum():
    cost = extract_parameters(make_member().password.removeprefix("argon2"))
    assert cost.type == Type.ID
    assert cost.memory_cost >= 19 * 1024
    assert cost.time_cost >= 2


def test_an_old_hash_opens_to_its_password_only_and_is_then_replaced(old_member):
    assert sign_in(Client(), "Ada", "not it").status_code == 200
    for _ in range(2):
        sign_in(client := Client(), "Ada")
        assert who_is(client) == old_member
        assert User.objects.get().password.startswith("argon2$argon2id$")


def test_confirming_a_password_with_an_old_hash_keeps_the_browser_signed_in(old_member):
    client = client_of(old_member)
    client.post("/accounts/email/", {"email": "ada@example.org", "old_password": PASSWORD})
    assert who_is(client).new_email == "ada@example.org"
    assert who_is(client).password != old_member.password
