"""Every colour has a name, declared once, so that a theme has only to give the names new values."""

import re
from collections import Counter

import pytest

from tests.support.prepared import ROOT
from tests.support.visitors import Page

STYLESHEETS = sorted(ROOT.glob("static/css/*.css"))
MARKUP = sorted([*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/js/**/*.js")])

COLOUR = re.compile(
    r"(?<![&\w])(?:#|%23)(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})(?![\w-])"
    r"|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\(",
    re.IGNORECASE,
)
KEYWORD = r"(?<![\w/-])(?:white|black|gr[ae]y|red|green|blue|yellow|orange|purple|gold)(?![\w-])"
PALETTE = re.compile(r":root$|^::backdrop$|^\.look-[\w-]+$")


def declarations(css):
    for selector, body in re.findall(r"([^{};]*)\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", css)):
        for name, value in re.findall(r"([\w-]+):([^;]+)", body):
            yield selector.strip(), name, value.strip()


def unnamed_colours(css):
    return [
        f"{selector} {{ {name}: {value} }}"
        for selector, name, value in declarations(css)
        if (COLOUR.search(value) or re.search(KEYWORD, value))
        and not (name.startswith("--") and PALETTE.search(selector))
        # A card's shape is a picture, and `.basic` is for browsers with no custom properties.
        and name != "--shape"
        and not selector.startswith(".basic")
    ]


@pytest.mark.parametrize(
    "css",
    [
        "a { color: #FFF }",
        "@media print { a { box-shadow: 0 0 1px rgb(0 0 0 / 50%); } }",
        "a { border: 1px solid white; }",
        "a { --glow: #ffc81e40; }",
        ":root { color: #123456; }",
        "a { --icon: url(\"data:image/svg+xml,%3Csvg stroke='%23f8efd9'\"); }",
    ],
)
def test_a_colour_written_where_it_is_used_is_found(css):
    assert len(unnamed_colours(css)) == 1


def test_stylesheets_use_colours_only_by_name():
    assert [found for path in STYLESHEETS for found in unnamed_colours(path.read_text())] == []


def test_templates_and_scripts_use_colours_only_by_name():
    written = re.compile(f'{COLOUR.pattern}|(?:fill|stroke|color)="{KEYWORD}', re.IGNORECASE)
    assert [path.name for path in MARKUP if written.search(path.read_text())] == []


def test_each_colour_is_declared_once_and_used():
    css = "".join(path.read_text() for path in STYLESHEETS)
    declared = Counter(
        name
        for selector, name, value in declarations(css)
        if selector == ":root" and COLOUR.search(value)
    )
    assert "--page" in declared
    assert [name for name, times in declared.items() if times > 1] == []
    assert [name for name in declared if f"var({name})" not in css] == []


def test_each_name_that_is_used_is_declared():
    # The admin's pages also use the names that Django declares.
    paths = [path for path in STYLESHEETS + MARKUP if "admin" not in str(path.relative_to(ROOT))]
    text = "".join(path.read_text() for path in paths)
    declared = re.findall(r'(--[\w-]+)[:"]', text)
    assert set(re.findall(r"var\((--[\w-]+)\)", text)) - set(declared) == set()


def told(client, path="/about/"):
    """The colours that a page is in before any script runs, and those of the browser's own bar."""
    page = Page(client.get(path).text)
    bar = [tag["content"] for tag in page.all("[name=theme-color]")]
    return page.all("html")[0].get("data-colours"), bar


def test_a_page_follows_the_phone_until_somebody_chooses(lounge_db, client):
    following = None, ["#f7f0de", "#10143a"]
    assert told(client) == following
    assert client.get("/manifest.webmanifest").json()["theme_color"] == "#10143a"
    assert client.get("/colours/?to=light&next=/rules/").url == "/rules/"
    assert told(client) == told(client, "/nowhere/") == ("light", ["#f7f0de"])
    assert client.get("/colours/?to=dark&next=//example.org/").url == "/"
    # This page is rendered without its request.
    assert told(client, "/?%00") == ("dark", ["#10143a"])
    client.get("/colours/")
    assert told(client) == following
    client.cookies["colours"] = "pink"
    assert told(client) == following
