"""Static files: hashed, compressed ahead of time, and gathered again only when they change."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

# Shipped by django-htmx and the admin but never asked for; compressing them would slow the start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "i18n", "xregexp.js", "jquery.js", "*.full.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True

    def create_compressor(self, **options: Any) -> Compressor:
        return _Compressor(**options)


class _Compressor(Compressor):
    def compress(self, path: str) -> list[str]:
        # Brotli is slow, and the admin's files are the bulk of the work but no player's data.
        for_staff = Path(path).is_relative_to(Path(settings.WHOT_DATA_DIR, "static", "admin"))
        compress = (
            Compressor(use_brotli=False, quiet=True).compress if for_staff else super().compress
        )
        return list(compress(path))


def collect() -> None:
    digest = sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.WHOT_DATA_DIR, "static", ".sources")
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(digest.hexdigest())
