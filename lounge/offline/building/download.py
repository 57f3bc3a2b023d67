"""Every file that a phone keeps, each at an address that only its own contents can have."""

from __future__ import annotations

import gzip
import json
import os
import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from urllib.parse import urljoin

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse

from lounge.offline.building import pages
from lounge.offline.building.program import ENTRY, program

_COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)
_LINKED = re.compile(r"""(?<=["'])/static/[^"'\\]+\.(?:css|js|svg)""")
_NEEDED = re.compile(r"""(?:url\(|@import |from )["']((?!data:)[^"']+\.(?:css|js|svg))["']""")


class File:
    def __init__(self, name: str, text: str, route: str = "offline_play:file") -> None:
        self.body = text.encode()
        stem, suffix = name.split(".")
        self.name = f"{stem}.{_digest(self.body)}.{suffix}"
        self.address = reverse(route, args=[self.name])
        self.type = f"text/{'html' if suffix == 'html' else 'javascript'}; charset=utf-8"

    @cached_property
    def as_brotli(self) -> bytes:
        """The runtime takes seconds to compress, so later processes find it done."""
        path = Path(settings.WHOT_DATA_DIR, "offline", f"{self.name}.br")
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(brotli.compress(self.body))
            unfinished.replace(path)
        return path.read_bytes()

    @cached_property
    def as_gzip(self) -> bytes:
        return gzip.compress(self.body)


@cache
def runtime() -> File:
    """Brython, and the SHA-256 from its standard library. Most upgrades leave it as it is."""
    folder = files("brython") / "data"
    library = (folder / "brython_stdlib.js").read_text("utf-8")
    modules, _ = json.JSONDecoder().raw_decode(library, library.index("{"))
    parts = (folder / "brython.js").read_text("utf-8"), modules["crypto_js.rollups.sha256"][1]
    return File("brython.js", "\n;".join(parts))


@cache
def worker(entry: str = ENTRY) -> File:
    given = {"RUNTIME": runtime().address, "ENTRY": entry, "MODULES": program(entry)}
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in given.items())
    script = constants + _COMMENT.sub("", render_to_string("offline/worker.js"))
    return File("worker.js", script, "offline_play:worker")


def stored_pages() -> dict[str, File]:
    """By the address that the phone shows each at. The chooser, last, marks a download whole."""
    return {
        reverse("offline"): _page("dropped.html", pages.dropped()),
        reverse("offline_play:table"): _page("table.html", pages.table(worker().address)),
        reverse("offline_play:play"): _page("play.html", pages.chooser()),
    }


def listing() -> dict[str, object]:
    """What to fetch, where to keep it, and its bytes on the wire and once unpacked."""
    made = {one.address: one for one in (runtime(), worker())} | stored_pages()
    linked = {address for one in made.values() for address in _LINKED.findall(one.body.decode())}
    found = [
        (address, address, *_static_sizes(address))
        for address in sorted({needed for address in linked for needed in _with_needs(address)})
    ]
    found += [(one.address, key, len(one.as_brotli), len(one.body)) for key, one in made.items()]
    return {
        "version": _digest(repr(found).encode()),
        "worker": worker().address,
        "files": [dict(zip(("from", "key", "cost", "size"), one, strict=True)) for one in found],
    }


@lru_cache(maxsize=6)
def _page(name: str, html: str) -> File:
    return File(name, html)


def _with_needs(address: str) -> Iterator[str]:
    yield address
    for needed in _NEEDED.findall(_static_path(address).read_text("utf-8")):
        yield from _with_needs(urljoin(address, needed))


def _static_path(address: str) -> Path:
    name = address.removeprefix(settings.STATIC_URL or "")
    gathered = Path(settings.STATIC_ROOT or "", name)
    return gathered if gathered.exists() else Path(finders.find(name) or gathered)


def _static_sizes(address: str) -> tuple[int, int]:
    path = _static_path(address)
    packed = path.with_name(f"{path.name}.br")
    return (packed if packed.exists() else path).stat().st_size, path.stat().st_size


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]
