"""Static files: hashed, compressed ahead of time, and gathered again only when they change."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.core.management import call_command
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

from lounge.server import packing

# Shipped by django-htmx and the admin but never asked for; compressing them would slow the start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "*/select2/i18n/[!e]*"]
ONLY_FOR_DEBUG = ["xregexp.js", "jquery.js", "*.full.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # A change takes one pass to reach each module up a chain of imports.
    max_post_process_passes = 12

    @property
    def keep_only_hashed_files(self) -> bool:
        # With DEBUG on, Django links to the plain names.
        return not settings.DEBUG

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Any:
        if settings.DEBUG or options.get("dry_run"):
            return super().post_process(paths, **options)
        ours = {
            name: Path(storage.path(path)).read_text("utf-8")
            for name, (storage, path) in paths.items()
            if name.startswith(("css/", "img/", "js/")) and name.endswith((".css", ".svg", ".js"))
        }
        packed = packing.scripts({name: ours[name] for name in ours if name.endswith(".js")})
        packed |= {
            name: packing.stylesheet(ours[name], ours) for name in ours if name.endswith(".css")
        }
        for name, text in packed.items():
            self.delete(name)
            self.save(name, ContentFile(text.encode()))
        return super().post_process(paths | {name: (self, name) for name in packed}, **options)

    def create_compressor(self, **options: Any) -> Compressor:
        return _Compressor(**options)


class _Compressor(Compressor):
    def compress(self, path: str) -> list[str]:
        # Brotli is slow, and the admin's files are most of the work but no player's data.
        if Path(path).is_relative_to(_root() / "admin"):
            return list(Compressor(use_brotli=False, quiet=True).compress(path))
        return list(super().compress(path))


def collect() -> None:
    ignored = UNUSED if settings.DEBUG else UNUSED + ONLY_FOR_DEBUG
    digest = sha256(Path(packing.__file__).read_bytes())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(ignored), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = _root() / ".sources"
    # Processes that start together take turns, and the second finds the work done.
    with Path(settings.WHOT_DATA_DIR, "static.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=ignored)
            stamp.write_text(digest.hexdigest())


def _root() -> Path:
    return Path(settings.WHOT_DATA_DIR, "static")
