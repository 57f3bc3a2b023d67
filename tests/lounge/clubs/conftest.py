import pytest

from tests.support.clubs import make_club
from tests.support.tables import make_user


@pytest.fixture
def family(db):
    return [make_user(name) for name in ("Ada", "Bayo", "Chidi", "Dupe", "Emeka")]


@pytest.fixture
def club(family):
    """Ada owns it."""
    return make_club(*family)
