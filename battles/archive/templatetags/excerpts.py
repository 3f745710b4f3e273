from django import template
from django.utils.text import Truncator

from battles.search.snippets import as_text
from battles.visibility.posts import VisiblePost

register = template.Library()
GIST_CHARACTERS = 140


@register.filter
def gist(entry: VisiblePost) -> str:
    """A post in a line: what happened, or else what was said."""
    said = as_text(entry.words.html)[: 2 * GIST_CHARACTERS] if entry.words else ""
    ordered = "Orders are in." if entry.orders else ""
    return Truncator(entry.lead or said or ordered).chars(GIST_CHARACTERS)


@register.filter
def compact(number: int) -> str:
    """A round number, short enough for a chart's margin."""
    for size, letter in ((10**9, "bn"), (10**6, "m"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return str(number)
