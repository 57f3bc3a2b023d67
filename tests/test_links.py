"""The manual's links, paths and names lead somewhere, and so do the source's paths to it."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# The changelog also names what has been removed, so only its links are checked.
PAGES = [*MANUAL, ROOT / "CHANGELOG.md"]
SOURCE_FOLDERS = (
    ".ci",
    "accounts",
    "deploy",
    "locale",
    "lounge",
    "static",
    "templates",
    "tests",
    "whot",
)
SOURCE_SUFFIXES = {
    "",
    ".conf",
    ".css",
    ".env",
    ".html",
    ".js",
    ".jsonl",
    ".po",
    ".py",
    ".service",
    ".toml",
}
# A folder that `make run` makes, and settings of PostgreSQL and nginx.
NOT_IN_THE_SOURCE = {"arena/SEED/N", "data/", "max_connections", "mybot.py", "worker_rlimit_nofile"}

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
RELATIVE_LINK = re.compile(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)')
DOCS_PATH = re.compile(r"(?<![\w/.-])docs/[\w/.#-]*\w")
QUOTED_PATH = re.compile(r"`(\.?[a-z]\w*/[\w/.@-]*|\w+\.(?:py|js|css|html|toml))`")
QUOTED_NAME = re.compile(r"`([A-Za-z_]\w*(?:\.\w+)*)(?:\([^`]*\))?`")


def prose(page):
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, source, folder):
    path, _, anchor = link.partition("#")
    target = folder / path if path else source
    return target.exists() and (not anchor or anchor in anchors(target))


def source_files():
    nested = (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))
    for path in (ROOT / "Makefile", ROOT / "pyproject.toml", *nested):
        if path.suffix in SOURCE_SUFFIXES and "node_modules" not in path.parts and path.is_file():
            yield path


def test_every_relative_link_and_anchor_resolves():
    links = [(page, link) for page in PAGES for link in RELATIVE_LINK.findall(prose(page))]
    assert links
    assert [(page, link) for page, link in links if not resolves(link, page, page.parent)] == []


def test_every_page_that_the_source_names_exists():
    named = [
        (source, path)
        for source in (*PAGES, *source_files())
        for path in DOCS_PATH.findall(source.read_text("utf-8", errors="replace"))
    ]
    assert named
    assert [(source, path) for source, path in named if not resolves(path, source, ROOT)] == []


def quoted(pattern):
    found = {(page.name, text) for page in MANUAL for text in pattern.findall(prose(page))}
    assert found
    return sorted(found)


def test_every_path_in_the_manual_exists():
    """A path may be given from any folder, as `live/table.py` is."""
    tree = "".join(f"/{path.relative_to(ROOT).as_posix()}/\n" for path in source_files())
    paths = [one for one in quoted(QUOTED_PATH) if one[1] not in NOT_IN_THE_SOURCE]
    assert [(page, path) for page, path in paths if f"/{path.rstrip('/')}/" not in tree] == []


def test_every_name_in_the_manual_is_in_the_source():
    """All the parts of a dotted name must be in one file, counting the words of its path."""
    files = [
        set(re.findall(r"\w+", f"{path.relative_to(ROOT)} {path.read_text('utf-8', 'replace')}"))
        for path in source_files()
        if "migrations" not in path.parts and path != Path(__file__)
    ]
    assert [
        (page, name)
        for page, name in quoted(QUOTED_NAME)
        if name not in NOT_IN_THE_SOURCE and not any(map(set(name.split(".")).issubset, files))
    ] == []
