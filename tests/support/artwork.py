"""Draws the home-screen icons and the link preview: `python -m tests.support.artwork`.

Phones and chat apps want bitmaps, so Chromium paints them from the site's own SVG and CSS.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.server import ROOT
from tests.support.services import program

STATIC = ROOT / "static"
FAN = [("circle", 1), ("triangle", 14), ("cross", 5), ("square", 2), ("star", 8), ("whot", 20)]

# A launcher may crop an icon to a circle, so the card keeps to the middle.
ICON = """<body style="margin: 0; background: #1d2569">
<img src="img/icon.svg" style="position: fixed; inset: 6vw; width: 88vw">"""

PREVIEW = """<link rel="stylesheet" href="css/base.css"><link rel="stylesheet" href="css/cards.css">
<body class="cloth" style="height: 630px; overflow: hidden; text-align: center">
<h1 style="padding-top: 44px; font-size: 92px; font-style: italic">Whot Lounge</h1>
<p style="color: var(--mist); font-size: 36px; font-weight: 600">Come and play</p>"""

CARD = """<span class="card {shape}" style="--card: 200px; position: absolute; top: 268px;
left: 500px; rotate: {angle}deg; transform-origin: 50% 230%"><b>{number}</b><b>{number}</b>
</span>"""


def paint(browser, html, name, width, height, **options):
    page = browser.new_page(viewport={"width": width, "height": height})
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "page.html")
        source.write_text(f'<!doctype html><base href="{STATIC.as_uri()}/">{html}')
        page.goto(source.as_uri(), wait_until="networkidle")
        page.screenshot(path=STATIC / "img" / name, **options)


def main():
    cards = "".join(
        CARD.format(shape=shape, number=number, angle=(place - 2.5) * 10)
        for place, (shape, number) in enumerate(FAN)
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium", "chromium"))
        for size in (192, 512):
            paint(browser, ICON, f"icon-{size}.png", size, size)
        paint(browser, PREVIEW + cards, "preview.jpg", 1200, 630, quality=70)


if __name__ == "__main__":
    main()
