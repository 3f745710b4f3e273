"""The `@name`s in a post's own words."""

import re
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from battles.engine.names import is_username_character
from battles.prose.own_words import QUOTED, own_words

MOST_MENTIONS = 20
MENTION = re.compile(r"(?<![^\W_]|[@/])@((?:[\w.@+-]|[^\x00-\x7f\s]){1,150}+)")
PUNCTUATION = ".@+-"


def whole_mentions(md: MarkdownIt) -> None:
    md.inline.ruler.before("emphasis", "mention", _read_mention)


def _read_mention(state: StateInline, silent: bool) -> bool:
    """The underscores of `@_moth_` are part of a name. The last one of `_hello @ada_` ends the italics."""
    found = MENTION.match(state.src, state.pos, state.posMax)
    if found is None or "_" not in found[1]:
        return False
    typed = found[0].rstrip(PUNCTUATION)
    if not found[1].startswith("_") and _in_italics(state):
        typed = typed.rstrip("_")
    if not silent:
        state.pending += typed
    state.pos += len(typed)
    return True


def _in_italics(state: StateInline) -> bool:
    latest = state.delimiters[-1] if state.delimiters else None
    return latest is not None and latest.marker == ord("_") and latest.open


def mentions(html: str) -> list[str]:
    """The first few, as typed, from a post's HTML."""
    if "@" not in html:
        return []
    found: dict[str, str] = {}
    for mention in MENTION.finditer(own_words(html, leaving_out=(*QUOTED, "a"), between=" ")):
        if name := "".join(takewhile(is_username_character, mention[1])):
            found.setdefault(name.lower(), name)
        if len(found) == MOST_MENTIONS:
            break
    return list(found.values())


def readings(typed: str) -> list[str]:
    """The names that this could mean, likeliest first: a username may hold a full stop, and so may its sentence."""
    before_a_pause = re.split(r"\.\.|--", typed)[0]
    return [name for name in (typed, typed.rstrip(PUNCTUATION), before_a_pause) if name]
