"""Draws the home-screen icons and the link preview: `python -m tests.support.artwork`.

Phones and chat apps want bitmaps, so Chromium paints them from the site's own SVG and CSS.
"""

import struct
import tempfile
import zlib
from functools import cache
from math import dist
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.server import ROOT
from tests.support.services import program

STATIC = ROOT / "static"
FAN = [("circle", 1), ("triangle", 14), ("cross", 5), ("square", 2), ("star", 8), ("whot", 20)]

INDIGO, CREAM, OXBLOOD = (0x1D, 0x25, 0x69), (0xF8, 0xEF, 0xD9), (0x7B, 0x14, 0x20)

# A launcher may crop an icon to a circle, so the card keeps to the middle.
ICON_PIXELS = """async ([svg, size]) => {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(size, size).getContext("2d");
  canvas.fillStyle = "#1d2569";
  canvas.fillRect(0, 0, size, size);
  canvas.drawImage(image, size * 0.06, size * 0.06, size * 0.88, size * 0.88);
  return [...canvas.getImageData(0, 0, size, size).data].join();
}"""

# It names no lounge, since one with its own name and no logo uses it too.
PREVIEW = """<html data-colours="dark"><link rel="stylesheet" href="css/base.css">
<link rel="stylesheet" href="css/cards.css">
<body class="cloth" style="height: 630px; overflow: hidden; text-align: center">
<h1 style="padding-top: 44px; font-size: 92px; font-style: italic">Whot</h1>
<p style="color: var(--text-quiet); font-size: 36px; font-weight: 600">Come and play</p>"""

CARD = """<span class="card {shape}" style="--card: 200px; position: absolute; top: 268px;
left: 500px; rotate: {angle}deg; transform-origin: 50% 230%"><b>{number}</b><b>{number}</b>
</span>"""


def icon(page, size):
    """A PNG with a small palette, because a phone fetches it unasked."""
    palette = [
        tuple(round(a + (b - a) * share / 4) for a, b in zip(ink, CREAM, strict=True))
        for ink in (INDIGO, OXBLOOD)
        for share in range(5)
    ]

    @cache
    def nearest(colour):
        return palette.index(min(palette, key=lambda shade: dist(shade, colour)))

    drawn = page.evaluate(ICON_PIXELS, [(STATIC / "img/icon.svg").read_text(), size])
    rgba = bytes(map(int, drawn.split(",")))
    shades = bytes(nearest(rgba[at : at + 3]) for at in range(0, len(rgba), 4))
    rows = b"".join(b"\0" + shades[at : at + size] for at in range(0, len(shades), size))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(map(bytes, palette)),
        b"IDAT" + zlib.compress(rows, 9),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def preview(page):
    cards = "".join(
        CARD.format(shape=shape, number=number, angle=(place - 2.5) * 10)
        for place, (shape, number) in enumerate(FAN)
    )
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "page.html")
        source.write_text(f'<!doctype html><base href="{STATIC.as_uri()}/">{PREVIEW}{cards}')
        page.goto(source.as_uri(), wait_until="networkidle")
        return page.screenshot(type="jpeg", quality=70)


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium", "chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 630}, color_scheme="dark")
        for size in (192, 512):
            (STATIC / f"img/icon-{size}.png").write_bytes(icon(page, size))
        (STATIC / "img/preview.jpg").write_bytes(preview(page))


if __name__ == "__main__":
    main()
