"""The site's styles, sprites and script, for a page that has no site behind it."""

import base64
import hashlib
import re
from functools import cache

from django.conf import settings

from battles.web.assets import joined_styles, static_text

SPRITE = re.compile(rf'href="{re.escape(settings.STATIC_URL)}([\w-]+)\.svg#')
ID = re.compile(r'( id="|href="#|url\(#)')


@cache
def styles() -> str:
    """Those of every page, so that a new game's board needs nothing here."""
    return "\n".join([joined_styles(), static_text("css/offline.css")])


def allowed(source: str) -> str:
    """An inline style or script, as a content security policy names it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


class Sprites:
    """Points drawings at copies of their sprites, and remembers which are wanted."""

    def __init__(self) -> None:
        self._wanted: dict[str, None] = {}

    def inlined(self, html: str) -> str:
        self._wanted |= dict.fromkeys(SPRITE.findall(html))
        return SPRITE.sub(r'href="#\1-', html)

    def definitions(self) -> str:
        shapes = []
        for name in self._wanted:
            inner = static_text(f"{name}.svg").partition("<svg")[2].partition(">")[2].rpartition("</svg>")[0]
            shapes.append(ID.sub(rf"\g<1>{name}-", inner))
        return "".join(shapes)
