import os

import pytest

from tests.languages import made_up
from tests.support.server import Server


@pytest.fixture(scope="session")
def _made_up_folder(tmp_path_factory):
    made_up.write(folder := tmp_path_factory.mktemp("made-up"))
    return folder


@pytest.fixture
def made_up_language(_made_up_folder, settings):
    """Adds it as a translator would: with one file and one line."""
    settings.WHOT_CATALOGUES = _made_up_folder
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, _made_up_folder]
    settings.LANGUAGES = [*settings.LANGUAGES, (made_up.CODE, "Žž")]
    return made_up.CODE


@pytest.fixture
def made_up_server(lounge_db, made_up_language, settings):
    with Server(
        settings.WHOT_DATA_DIR,
        DJANGO_SETTINGS_MODULE="tests.languages.settings",
        MADE_UP_LANGUAGE=settings.WHOT_CATALOGUES,
        DATABASE_URL=os.environ.get("DATABASE_URL"),
    ) as server:
        yield server
