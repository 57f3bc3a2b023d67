"""Links in the manual, and the paths to it that the source names, lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCE_FOLDERS = (".ci", "accounts", "deploy", "lounge", "static", "templates", "tests", "whot")
SOURCE_SUFFIXES = {"", ".conf", ".css", ".env", ".html", ".js", ".py", ".service", ".toml"}

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
RELATIVE_LINK = re.compile(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)')
DOCS_PATH = re.compile(r"(?<![\w/.-])docs/[\w/.#-]*\w")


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
