"""Text as words, for the index and for a search alike. No database does any of this, so all of them agree."""

import re
import unicodedata
from functools import lru_cache

LONGEST_WORD = 100
# Marks that writers often leave out: accents, Hebrew's and Arabic's vowels, and the selectors of a glyph's variant.
OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
# Letters that Unicode does not take apart, and those that Arabic and Persian keyboards write differently.
PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ي": "ی", "ك": "ک"}
)
OWN_LETTERS = "й"  # it only looks like an accented one
# Where no space parts words, or endings are joined on, each character counts as a word and a search as a phrase.
UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    folded = text.translate({ord(character): fold_character(character) for character in set(text)})
    return [word[:LONGEST_WORD] for word in folded.split()]


def spaced(text: str) -> str:
    """As it is stored, with a space before and after each word."""
    return f" {' '.join(words_of(text))} "


@lru_cache(maxsize=8192)
def fold_character(character: str) -> str:
    """What stands for it in a search: plain small letters, a space if it parts words, or nothing."""
    if unicodedata.category(character) == "Cf":
        return " " if character == "\u200b" else ""
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    lower = unicodedata.normalize("NFKC", character).casefold()
    if lower in OWN_LETTERS:
        return lower
    bare = OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", lower))
    letters = unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS)
    return "".join(map(_spaced, letters))


def _spaced(letter: str) -> str:
    if unicodedata.category(letter)[0] not in "LMN":
        return " "
    return f" {letter} " if unicodedata.name(letter, "").startswith(UNSPACED_SCRIPTS) else letter
