"""The files that a phone stores to play offline. Each address holds a hash of the contents."""

import json
import re
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from rjsmin import jsmin
from servestatic.compress import Compressor
from servestatic.responders import StaticFile

from lounge.lib.languages import cached_by_language
from lounge.offline.building import pages
from lounge.offline.building.program import ENTRY, program

_LINKED = re.compile(r"""(?<=["'])/static/[^"'\\]+\.(?:css|js|svg)""")
_IMPORTED = re.compile(r"""(?:url\(|@import ?|from ?)["']((?!data:)[^"']+\.(?:css|js|svg))["']""")


class File:
    def __init__(self, name: str, text: str, route: str = "offline_play:file") -> None:
        self.body = text.encode()
        stem, suffix = name.split(".")
        self.name = f"{stem}.{_digest(self.body)}.{suffix}"
        self.address = reverse(route, args=[self.name])
        self.type = f"text/{'html' if suffix == 'html' else 'javascript'}; charset=utf-8"

    @cached_property
    def path(self) -> Path:
        """Stored with its compressed copies, which take seconds to make, for later processes."""
        folder = Path(settings.WHOT_DATA_DIR, "offline")
        if not (folder / self.name).exists():
            folder.mkdir(exist_ok=True)
            with TemporaryDirectory(dir=folder) as temporary:
                plain = Path(temporary, self.name)
                plain.write_bytes(self.body)
                compressed = Compressor(use_zstd=False, quiet=True).compress(plain)
                # The plain file moves last, so that its presence means that all are complete.
                for one in map(Path, [*compressed, plain]):
                    one.replace(folder / one.name)
        return folder / self.name

    @cached_property
    def responder(self) -> StaticFile:
        """Answers a request with the smallest copy that the browser accepts."""
        encodings = {"br": f"{self.path}.br", "gzip": f"{self.path}.gz"}
        return StaticFile(str(self.path), [("Content-Type", self.type)], encodings)


@cache
def runtime() -> File:
    """Brython, and the SHA-256 from its standard library. Most upgrades leave it as it is."""
    folder = files("brython") / "data"
    library = (folder / "brython_stdlib.js").read_text("utf-8")
    modules, _ = json.JSONDecoder().raw_decode(library, library.index("{"))
    parts = (folder / "brython.js").read_text("utf-8"), modules["crypto_js.rollups.sha256"][1]
    return File("brython.js", "\n;".join(parts))


@cached_by_language(None)
def worker() -> File:
    return build_worker()


def build_worker(entry: str = ENTRY) -> File:
    given = {"RUNTIME": runtime().address, "ENTRY": entry, "MODULES": program(entry)}
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in given.items())
    script = constants + jsmin(render_to_string("offline/worker.js"))
    return File("worker.js", script, "offline_play:worker")


def stored_pages() -> dict[str, File]:
    """By the address that shows each. The chooser is stored last, to mark a complete download."""
    return {
        reverse("offline"): _page("dropped.html", render_to_string("offline/dropped.html")),
        reverse("offline_play:table"): _page("table.html", pages.table(worker().address)),
        reverse("offline_play:play"): _page("play.html", pages.chooser()),
    }


def listing() -> dict[str, object]:
    """Each file's address, its key in the phone's cache, and its compressed and full sizes."""
    made = {one.address: one for one in (runtime(), worker())} | stored_pages()
    linked = {address for one in made.values() for address in _LINKED.findall(one.body.decode())}
    found = [
        (address, address, *_sizes(_static_path(address)))
        for address in sorted({needed for address in linked for needed in _with_imports(address)})
    ]
    found += [(one.address, key, *_sizes(one.path)) for key, one in made.items()]
    return {
        "version": _digest(repr(found).encode()),
        "worker": worker().address,
        "files": [dict(zip(("from", "key", "cost", "size"), one, strict=True)) for one in found],
    }


@cached_by_language(6)
def _page(name: str, html: str) -> File:
    return File(name, html)


def _with_imports(address: str) -> Iterator[str]:
    yield address
    for needed in _IMPORTED.findall(_static_path(address).read_text("utf-8")):
        yield from _with_imports(urljoin(address, needed))


def _static_path(address: str) -> Path:
    name = address.removeprefix(settings.STATIC_URL or "")
    # Only a name with no hash, as used under DEBUG, is among the sources.
    return Path(finders.find(name) or Path(settings.STATIC_ROOT or "", name))


def _sizes(path: Path) -> tuple[int, int]:
    compressed = path.with_name(f"{path.name}.br")
    return (compressed if compressed.exists() else path).stat().st_size, path.stat().st_size


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]
