import pytest

from tests.support.push import PushService


@pytest.fixture
def service(lounge_db, settings, tmp_path, monkeypatch):
    with PushService(tmp_path) as service:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(service.certificate))
        settings.WHOT_PUSH_SERVICES = [service.host]
        yield service
