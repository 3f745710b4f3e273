"""What a post's author says themselves: a quote or a piece of code mentions nobody, and asks the GM nothing."""

import re
import unicodedata
from html import unescape

from battles.engine.questions import split_questions

# The sanitiser's output is regular enough for this: tags are balanced, and every attribute is in double quotes.
TAG_OR_TEXT = re.compile(r'<(/?)(\w+)(?:"[^"]*+"|[^">])*+>|([^<]+)')
QUOTED = ("blockquote", "code", "pre")
WITHIN_A_LINE = ("a", "b", "i", "u", "s", "em", "strong", "code", "sub", "sup", "bdi")


def own_words(html: str, leaving_out: tuple[str, ...] = QUOTED, between: str = "") -> str:
    """As lines of plain text. `between` stands where a style starts or stops."""
    pieces, depth = [], 0
    for closes, tag, text in TAG_OR_TEXT.findall(html):
        if tag in leaving_out:
            depth += -1 if closes else 1
        if tag:
            pieces.append(between if tag in WITHIN_A_LINE else "\n")
        elif not depth:
            pieces.append(unescape(text))
    return unicodedata.normalize("NFC", "".join(pieces))


def questions(html: str) -> list[str]:
    """What follows each `ask gm` (C12)."""
    if "gm" not in html.lower():
        return []
    return list(split_questions(own_words(html))[1].values())
