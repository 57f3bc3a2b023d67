"""The engine as one file that Python can run, for checking and reviewing records at home."""

from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import whot

MAIN = "import sys\n\nfrom whot.__main__ import main\n\nsys.exit(main())\n"


@cache
def archive() -> bytes:
    """Entries are sorted and undated, so that every process serves the same bytes."""
    package = Path(whot.__file__).parent
    sources = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".json"))
    contents = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in sources}
    with ZipFile(made := BytesIO(), "w") as zipped:
        for name, content in (contents | {"__main__.py": MAIN.encode()}).items():
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return made.getvalue()
