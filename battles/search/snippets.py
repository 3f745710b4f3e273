"""The part of a post that matched, with the words marked."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import accumulate, chain

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.search.terms import Term
from battles.search.words import fold_character

BEFORE, LENGTH = 70, 260
INLINE_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|code|sub|sup|bdi)\b[^>]*>")


def as_text(html: str) -> str:
    """For a post's own HTML, which has been through the sanitiser."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", INLINE_TAG.sub("", html))).split())


def snippet(html: str, source: str, terms: Sequence[Term]) -> SafeString:
    """From the post as it reads; or as it was typed, if what matched is only there, like a link's address.

    A spoiler can be found, but is not given away.
    """
    folded = _without_spoilers(html)
    readings = [as_text(folded)]
    if folded == html:
        readings.append(" ".join(source.split()))
    for written in readings:
        text = unicodedata.normalize("NFC", written)
        matches = _matches(text, terms)
        if first := next(matches, None):
            matches = chain([first], matches)
            break
    start = _start(text, first[0] if first else 0)
    end = len(text) if len(text) <= start + LENGTH else max(text.rfind(" ", 0, start + LENGTH), start + LENGTH - 30)
    parts, done = [], start
    for match_start, match_end in matches:
        if match_start >= end:
            break
        parts.append((text[done:match_start], text[match_start : min(match_end, end)]))
        done = match_end
    marked = format_html_join("", "{}<mark>{}</mark>", parts)
    return format_html("{}{}{}{}", "… " if start else "", marked, text[done:end], " …" if end < len(text) else "")


def _without_spoilers(html: str) -> str:
    kept, depth = [], 0
    for piece in re.split("(</?details>)", html):
        if piece == "<details>":
            kept.append("" if depth else " [spoiler] ")
            depth += 1
        elif piece == "</details>":
            depth -= 1
        elif not depth:
            kept.append(piece)
    return "".join(kept)


def _start(text: str, first_match: int) -> int:
    if first_match <= BEFORE:
        return 0
    space = text.find(" ", first_match - BEFORE, first_match)
    return space + 1 if space >= 0 else first_match - BEFORE // 2


def _matches(text: str, terms: Sequence[Term]) -> Iterator[tuple[int, int]]:
    """Where each starts and ends in the text."""
    folded = list(map(fold_character, text))
    ends = list(accumulate(map(len, folded)))
    phrases = []
    for term in terms:
        if not term.is_unwanted:
            phrase = " +".join(map(re.escape, term.words))
            phrases.append(phrase + r"\S*" if term.is_prefix else phrase)
    for found in re.finditer(rf"(?<!\S)(?:{'|'.join(phrases)})(?!\S)", "".join(folded)):
        yield bisect_right(ends, found.start()), bisect_left(ends, found.end()) + 1
