"""Members with passwords, and guests, behind Django's test client."""

from django.contrib.auth import get_user
from django.test import Client

from accounts.passwords import QueuedHasher
from tests.support.tables import make_user

PASSWORD = "jollof and dodo"


class QuickHasher(QueuedHasher):
    memory_cost = 8
    time_cost = 1


def quick_hashing(settings):
    settings.PASSWORD_HASHERS = [f"{__name__}.QuickHasher"]


def make_member(name=None, **fields):
    return make_user(name, password=PASSWORD, **fields)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def who_is(client):
    """Who the next request from this client would come from, or None."""
    user = get_user(client)
    return user if user.is_authenticated else None


def sign_up(client, name, **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def sign_in(client, name, password=PASSWORD, path="/accounts/login/", **request):
    return client.post(path, {"username": name, "password": password}, **request)
