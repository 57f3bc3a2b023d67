"""Whether an accent colour can be read, by WCAG's measure of contrast."""

from PIL import ImageColor

LEAST_CONTRAST = 4.5
# The page's colour in each theme.
NIGHT, DAY = "#10143a", "#f7f0de"


def by_night(colour: str) -> str:
    return _readable_on(NIGHT, colour, mixing_in=255)


def by_day(colour: str) -> str:
    return _readable_on(DAY, colour, mixing_in=0)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable_on(background: str, colour: str, mixing_in: int) -> str:
    """The colour, with as little white or black mixed in as makes it readable."""
    channels = ImageColor.getrgb(colour)
    shades = (
        "#" + bytes(round(one + (mixing_in - one) * share / 100) for one in channels).hex()
        for share in range(101)
    )
    return next(shade for shade in shades if contrast(shade, background) >= LEAST_CONTRAST)


def _luminance(colour: str) -> float:
    red, green, blue = (
        one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4
        for one in (channel / 255 for channel in ImageColor.getrgb(colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
