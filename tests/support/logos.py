"""Logos, as people have them."""

import random
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw

RED, BLUE = (200, 30, 30), (30, 30, 200)


def encoded(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def photo_on_its_side(size=(4000, 3000)):
    """Held upright, it is red above and blue below."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Tecno"
    return encoded(image, "JPEG", exif=exif)


def transparent(ink):
    image = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(image).rectangle((20, 20, 120, 120), ink)
    return encoded(image, "PNG")


def noise(side):
    return Image.frombytes("RGB", (side, side), random.randbytes(3 * side * side))
