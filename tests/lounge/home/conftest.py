import pytest

from tests.support.homes import client_of, furnished
from tests.support.tables import make_user


@pytest.fixture
def ada(db):
    return make_user("Ada")


@pytest.fixture
def tunde(db):
    return make_user("Tunde")


@pytest.fixture
def flat(ada):
    return furnished(ada)


@pytest.fixture
def owner(ada):
    return client_of(ada)


@pytest.fixture
def visitor(tunde):
    return client_of(tunde)
