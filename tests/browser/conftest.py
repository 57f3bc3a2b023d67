import pytest

from lounge.tables.models import RulePreset


@pytest.fixture
def short_games(lounge_db):
    """Browsers cut the pack, so a test cannot choose a deal that ends soon. It can deal less."""
    settings = {"hand_size": 3, "empty_market": "tender"}
    RulePreset.objects.filter(is_default=True).update(settings=settings)
