"""For a server that also speaks the made-up language."""

import os
from pathlib import Path

from lounge.config.settings import *  # noqa: F403
from lounge.config.settings import LANGUAGES, LOCALE_PATHS

WHOT_CATALOGUES = Path(os.environ["MADE_UP_LANGUAGE"])
LANGUAGES = [*LANGUAGES, ("zz", "Žž")]
LOCALE_PATHS = [*LOCALE_PATHS, WHOT_CATALOGUES]
