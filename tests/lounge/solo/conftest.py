from itertools import count

import pytest

from lounge.tables.seating import parties
from tests.support.homes import client_of
from tests.support.tables import make_user


@pytest.fixture
def ada(db):
    return make_user("Ada")


@pytest.fixture
def browser(ada):
    return client_of(ada)


@pytest.fixture(autouse=True)
def _same_deals_every_run(monkeypatch):
    secrets = map("{:064x}".format, count(1))
    monkeypatch.setattr(parties, "new_secret", lambda: next(secrets))
    monkeypatch.setattr("lounge.solo.daily.choosing.token_hex", lambda size: next(secrets))
