"""Prose away from its site: a picture becomes its description, and a link says which site it means."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.conf import settings

from battles.exports.options import Options
from battles.visibility.export import BattleExport
from battles.visibility.posts import VisiblePost

WRITTEN_PICTURE = re.compile(r"!\[([^\[\]\n]{0,1000})\]\(/pictures/[^\s()]{1,100}\)")
# Stored HTML is the sanitiser's own, so its attributes are always in double quotes.
SHOWN_PICTURE = re.compile(r'<img(?: (?!alt=)\w+="[^"]*")*(?: alt="([^"]*)")?(?: \w+="[^"]*")*>')
LOCAL_LINK = re.compile(r'(<a href=")(?=/(?!/))')


def text(written: str) -> str:
    return WRITTEN_PICTURE.sub(lambda found: found[1], written)


def html(stored: str) -> str:
    # Inside an attribute, the sanitiser may leave these two as they are.
    stored = SHOWN_PICTURE.sub(lambda found: (found[1] or "").replace("<", "&lt;").replace(">", "&gt;"), stored)
    return LOCAL_LINK.sub(lambda found: found[1] + settings.SITE_URL, stored)


def story(export: BattleExport, options: Options) -> Iterator[VisiblePost]:
    """Leaving out an aside keeps the orders that came with it."""
    for entry in export.entries():
        if entry.words and entry.words.out_of_character and not options.out_of_character:
            if entry.orders or entry.events:
                yield replace(entry, words=None)
        else:
            yield entry


def result(export: BattleExport) -> str:
    winner = export.battle.winner
    if winner:
        return "A draw." if winner == "draw" else f"{winner} won."
    return "It was never finished." if export.viewer.is_archived else "The fight is still on."
