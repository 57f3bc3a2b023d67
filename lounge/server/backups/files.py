"""A backup's file is private, is written atomically, and ends in a checksum."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

# Neither database's own check notices a changed letter. Both ignore what follows a file's end.
CHECKSUM_LABEL = b"\nwhot-lounge sha256 "
CHECKSUM_BYTES = len(CHECKSUM_LABEL) + 64


class UnusableError(Exception):
    """Its text is the reason, worded to follow "Cannot restore FILE:"."""


@contextmanager
def atomic_write(file: Path) -> Iterator[Path]:
    """An empty file for its owner alone, which replaces `file` unless the block raises."""
    file = file.resolve()
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=file.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        flush(draft)
        draft.replace(file)
    flush(file.parent)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def append_checksum(file: Path) -> None:
    checksum = _checksum(file, file.stat().st_size)
    with file.open("ab") as opened:
        opened.write(checksum)


def verify_checksum(file: Path) -> None:
    """A backup made with the database's own tools has none, and passes."""
    with file.open("rb") as opened:
        length = opened.seek(max(0, file.stat().st_size - CHECKSUM_BYTES))
        ending = opened.read()
    if ending.startswith(CHECKSUM_LABEL) and ending != _checksum(file, length):
        raise UnusableError("it is damaged (its checksum does not match)")


def _checksum(file: Path, length: int) -> bytes:
    digest = sha256()
    with file.open("rb") as opened:
        while block := opened.read(min(2**20, length - opened.tell())):
            digest.update(block)
    return CHECKSUM_LABEL + digest.hexdigest().encode()
