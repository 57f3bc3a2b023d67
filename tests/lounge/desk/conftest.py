import pytest

from tests.support.members import client_of, quick_hashing
from tests.support.rules import make_staff


@pytest.fixture(autouse=True)
def _quick_hashing(settings):
    quick_hashing(settings)


@pytest.fixture
def warden(db):
    return make_staff("Warden")


@pytest.fixture
def staff(warden):
    return client_of(warden)
