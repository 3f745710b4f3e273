"""Prose away from its site: a picture becomes its description, and a link says which site it means."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.conf import settings

from battles.engine.protocol import DRAW
from battles.exports.options import Options
from battles.visibility.access import Viewer
from battles.visibility.posts import VisiblePost

# Stored HTML is the sanitiser's own, so its attributes are always in double quotes.
SHOWN_PICTURE = re.compile(r'<img(?: (?!alt=)\w+="[^"]*")*(?: alt="([^"]*)")?(?: \w+="[^"]*")*>')
LOCAL_LINK = re.compile(r'(<a href=")(?=/(?!/))')


def html(stored: str) -> str:
    # Inside an attribute, the sanitiser may leave these two as they are.
    stored = SHOWN_PICTURE.sub(lambda found: (found[1] or "").replace("<", "&lt;").replace(">", "&gt;"), stored)
    return with_whole_links(stored)


def with_whole_links(stored: str) -> str:
    return LOCAL_LINK.sub(lambda found: found[1] + settings.SITE_URL, stored)


def story(entries: Iterable[VisiblePost], options: Options) -> Iterator[VisiblePost]:
    """Leaving out an aside keeps the orders that came with it."""
    for entry in entries:
        if entry.words and entry.words.out_of_character and not options.out_of_character:
            if entry.orders or entry.events:
                yield replace(entry, words=None)
        else:
            yield entry


def result(viewer: Viewer) -> str:
    """Of a battle."""
    winner = viewer.battle.winner if viewer.battle else ""
    if winner:
        return "A draw." if winner == DRAW else f"{winner} won."
    return "It was never finished." if viewer.is_archived else "The fight is still on."


def about(viewer: Viewer) -> str:
    """A line under a chapter's title."""
    thread, battle = viewer.thread, viewer.battle
    fight = f"{battle.game.title}: {' v '.join(side for side, _ in battle.sides)}. {result(viewer)}" if battle else ""
    return " · ".join(filter(None, [thread.setting, thread.story_date, fight]))
