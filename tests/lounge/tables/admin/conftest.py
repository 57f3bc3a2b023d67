import pytest

from tests.support.rules import make_staff


@pytest.fixture
def staff(db, client):
    """A client signed in as somebody whose only rights are the ready-made group's."""
    client.force_login(make_staff())
    return client
