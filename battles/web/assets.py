"""Stylesheets and scripts in few round trips, with no build step. A browser fetches only six files at a time."""

import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

IMPORT = re.compile(r'(?:from|import) "\./([\w-]+\.js)";')


@cache
def static_text(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


@cache
def joined_styles() -> str:
    return "\n".join(map(static_text, settings.STYLESHEETS))


@cache
def styles_url() -> str:
    """It has the static files' hash, but is outside their folder, which a proxy may serve from the disk."""
    return f"/styles/{Path(settings.STATIC_URL).name}.css"


@cache
def script(name: str) -> SafeString:
    """With hints for all that it imports, which a browser would otherwise find one level at a time."""
    modules = [name]
    for module in modules:
        modules += [found for found in IMPORT.findall(static_text(f"js/{module}")) if found not in modules]
    imported = ([static(f"js/{module}")] for module in modules[1:])
    hints = format_html_join("", '<link rel="modulepreload" href="{}">', imported)
    return format_html('<script type="module" src="{}"></script>{}', static(f"js/{name}"), hints)
