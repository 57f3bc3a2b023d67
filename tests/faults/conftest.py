import pytest

from tests.faults.site import running_site


def pytest_addoption(parser):
    parser.addoption(
        "--long",
        action="store_true",
        help="strike each fault five times, with whole hands, and outages longer than a turn",
    )


@pytest.fixture(scope="module")
def _two_processes(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site"), shared=True) as site:
        yield site


@pytest.fixture
def site(_two_processes):
    _two_processes.start()
    _two_processes.wait_until_healthy()
    with _two_processes.for_one_test() as site:
        yield site


@pytest.fixture
def sqlite_site(tmp_path):
    with running_site(tmp_path, shared=False) as site, site.for_one_test():
        yield site
