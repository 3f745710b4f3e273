"""`[color]` picks the nearest of the site's own tones, which stay readable in both themes and need no inline style."""

import colorsys
import re
from collections.abc import Sequence
from contextlib import suppress

import webcolors

HUES = {"red": 0, "orange": 28, "amber": 52, "green": 120, "teal": 180, "blue": 225, "violet": 280, "pink": 330}
TONES = (*HUES, "grey")
RGB = re.compile(r"rgba?\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3})[0-9.,/% ]*\)")


def nearest_tone(colour: str) -> str | None:
    rgb = _rgb(colour.lower())
    if rgb is None:
        return None
    hue, saturation, _ = colorsys.rgb_to_hsv(*(part / 255 for part in rgb))
    if saturation < 0.15:
        return "grey"
    return min(HUES, key=lambda tone: abs((hue * 360 - HUES[tone] + 180) % 360 - 180))


def _rgb(colour: str) -> Sequence[int] | None:
    if found := RGB.fullmatch(colour):
        return [min(255, int(part)) for part in found.groups()]
    with suppress(ValueError):
        colour = webcolors.name_to_hex(colour)
    try:
        return list(webcolors.hex_to_rgb("#" + colour.removeprefix("#")))
    except ValueError:
        return None
