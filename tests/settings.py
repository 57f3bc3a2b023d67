"""The real settings, kept away from real data. TEST_DATABASE=postgres starts a PostgreSQL."""

import atexit
import gc
import os
import shutil
import tempfile

from tests.support import prepared
from tests.support.services import Postgres

gc.set_threshold(100_000)  # Loading and collecting make much, and free little.

for name in [name for name in os.environ if name.startswith("WHOT_")]:
    del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ.pop("DATABASE_URL", None)
os.environ["WHOT_DATA_DIR"] = tempfile.mkdtemp(prefix="whot-tests-")
os.environ["WHOT_HOUSE_PACE"] = "0"
os.environ["WHOT_PUSH_SERVICES"] = "none"
# Playwright keeps an event loop on the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
atexit.register(shutil.rmtree, os.environ["WHOT_DATA_DIR"], ignore_errors=True)

if os.environ.get("TEST_DATABASE") == "postgres":
    _postgres = Postgres(durable=False).start()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.create("lounge")

from lounge.config.settings import *  # noqa: E402, F403
from lounge.config.settings import DATABASES, WHOT_DATA_DIR  # noqa: E402

# Where `serve` would look for it, so that tests and their server share one database.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
if "DATABASE_URL" not in os.environ:
    # Like the PostgreSQL above, it need not outlast a power cut. A test's server still flushes.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
prepared.compressed_download(WHOT_DATA_DIR)

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
