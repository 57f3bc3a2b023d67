"""Drawing the icons and the link preview from an uploaded logo."""

from io import BytesIO
from math import hypot
from statistics import mode
from typing import IO, Any

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps, ImageStat

# Counted after a JPEG has been scaled down as it is read, so any phone's photo is within it.
MOST_PIXELS = 25_000_000
WORKING_SIZE = (1024, 1024)
# Every first visit pays for the small icon.
ICON_BYTES = 1500
# A launcher may crop an icon to a circle this wide.
SAFE_CIRCLE = 0.8
LIGHT_TILE, DARK_TILE = "#f8efd9", "#1d2569"

NOT_A_PICTURE = "That file is not a JPEG, PNG or WebP picture, or it is damaged."
TOO_LARGE = f"That picture has over {MOST_PIXELS // 10**6} million pixels. Choose a smaller copy."


def pictures(upload: IO[bytes]) -> dict[str, bytes]:
    """By file name. Only pixels are copied, so a photo's place and camera are left behind."""
    logo, background = _flattened(_read(upload))

    def icon(side: int) -> Image.Image:
        return _centred(logo, side * SAFE_CIRCLE / hypot(*logo.size), (side, side), background)

    preview = _centred(logo, min(900 / logo.width, 470 / logo.height), (1200, 630), background)
    return {
        "icon-192.webp": _within_budget(icon(192)),
        "icon-192.png": _encoded(icon(192).quantize(64), "PNG"),
        "icon-512.png": _encoded(icon(512).quantize(), "PNG"),
        "preview.jpg": _encoded(preview, "JPEG", quality=75),
    }


def _read(upload: IO[bytes]) -> Image.Image:
    try:
        image: Image.Image = Image.open(upload, formats=["JPEG", "PNG", "WEBP"])
        image.draft(None, WORKING_SIZE)
        if image.width * image.height > MOST_PIXELS:
            raise ValidationError(TOO_LARGE)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            # Converting would clip sixteen-bit greys to white.
            image = image.point(lambda grey: grey / 256)
        image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(NOT_A_PICTURE) from None
    if not (drawn := image.getbbox()):
        raise ValidationError("That picture is wholly transparent.")
    if drawn != (0, 0, *image.size):
        # One clear pixel stays round it, which says that it was drawn on no background.
        image = ImageOps.expand(image.crop(drawn), 1)
    image.thumbnail(WORKING_SIZE)
    return image


def _flattened(logo: Image.Image) -> tuple[Image.Image, Any]:
    """A transparent logo goes on a colour that shows it. Any other keeps its own background."""
    background: Any
    if logo.getchannel("A").getextrema()[0] == 255:
        rim = [(x, y) for x in range(logo.width) for y in (0, logo.height - 1)]
        background = mode(map(logo.getpixel, rim))
    else:
        (brightness,) = ImageStat.Stat(logo.convert("L"), logo.getchannel("A")).mean
        background = DARK_TILE if brightness > 140 else LIGHT_TILE
    flat = Image.alpha_composite(Image.new("RGBA", logo.size, background), logo)
    return flat.convert("RGB"), background


def _centred(logo: Image.Image, scale: float, size: tuple[int, int], colour: Any) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in logo.size)
    canvas = Image.new("RGB", size, colour)
    canvas.paste(logo.resize((width, height)), ((size[0] - width) // 2, (size[1] - height) // 2))
    return canvas


def _within_budget(icon: Image.Image) -> bytes:
    for quality in range(90, -1, -5):
        if len(data := _encoded(icon, "WEBP", quality=quality)) <= ICON_BYTES:
            break
    return data


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()
