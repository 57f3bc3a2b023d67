"""What `collectstatic` does here: it bundles, minifies, hashes and compresses the static files."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

from lounge.server import bundling
from lounge.server.apps import StaticFilesConfig

# Holds a digest of the sources that were last collected in full.
DIGEST_FILE = ".sources"

Sources = Mapping[str, tuple[Storage, str]]


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # A change takes one pass to reach each module up a chain of imports.
    max_post_process_passes = 12

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._urls: dict[tuple[str | None, bool], str] = {}

    def url(self, name: str | None, force: bool = False) -> str:
        """A page asks for a dozen of these, and Django parses each several times."""
        if (name, force) not in self._urls:
            self._urls[name, force] = super().url(name, force)
        return self._urls[name, force]

    def post_process(self, paths: Sources, dry_run: bool = False, **options: Any) -> Iterator[Any]:
        if dry_run:
            return
        self.delete(DIGEST_FILE)
        minified = _minified(paths)
        for name, text in minified.items():
            self.delete(name)
            self.save(name, ContentFile(text.encode()))
        yield from super().post_process({**paths, **{name: (self, name) for name in minified}})
        self._urls.clear()
        self.save(DIGEST_FILE, ContentFile(_digest(paths).encode()))

    def compress_files(self, paths: set[str]) -> Any:
        """Pages link only to the hashed names."""
        return super().compress_files(paths & set(self.hashed_files.values()))

    def create_compressor(self, **options: Any) -> Compressor:
        return _Compressor(**options)


class _Compressor(Compressor):
    def compress(self, path: str) -> list[str]:
        # Brotli is slow, and the admin's files are the largest, but no player downloads them.
        if Path(path).is_relative_to(_root() / "admin"):
            return list(Compressor(use_brotli=False, quiet=True).compress(path))
        return list(super().compress(path))


def collect_if_changed() -> None:
    sources = {
        name: (storage, name)
        for finder in finders.get_finders()
        for name, storage in finder.list(StaticFilesConfig.ignore_patterns)
    }
    collected = _root() / DIGEST_FILE
    # Of processes that start together, one collects and the others wait for it.
    with Path(settings.WHOT_DATA_DIR, "static.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not collected.exists() or collected.read_text() != _digest(sources):
            call_command("collectstatic", interactive=False, verbosity=0)


def _minified(paths: Sources) -> dict[str, str]:
    """Our own scripts and styles. SERVESTATIC_MINIFY would also rewrite htmx and the admin's."""
    ours = {
        name: Path(storage.path(path)).read_text("utf-8")
        for name, (storage, path) in paths.items()
        if name.startswith(("css/", "img/", "js/")) and name.endswith((".css", ".svg", ".js"))
    }
    scripts = bundling.scripts({name: ours[name] for name in ours if name.endswith(".js")})
    styles = {name: bundling.stylesheet(name, ours) for name in ours if name.endswith(".css")}
    return {name: jsmin(text) for name, text in scripts.items()} | {
        # Older browsers refuse an empty custom property unless it keeps its space.
        name: cssmin(text).replace(":;", ": ;")
        for name, text in styles.items()
    }


def _digest(sources: Sources) -> str:
    digest = sha256(Path(__file__).read_bytes() + Path(bundling.__file__).read_bytes())
    for name, (storage, path) in sorted(sources.items()):
        digest.update(name.encode() + Path(storage.path(path)).read_bytes())
    return digest.hexdigest()


def _root() -> Path:
    return Path(settings.STATIC_ROOT or "")
