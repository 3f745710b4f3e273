"""Names as people type them (C1)."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from difflib import get_close_matches
from functools import lru_cache

from battles.engine import limits
from battles.engine.errors import Refusal

QUOTES = "\"'"
UNSEEN = re.compile(r"[^\w -~]")
JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
LOOKALIKES = str.maketrans(dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛ʼ`", "'") | dict.fromkeys("‐‑‒–—−", "-"))


def tidy(text: str) -> str:
    """One line of visible text, singly spaced."""
    if not text.isprintable():
        text = UNSEEN.sub(_visible, text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _visible(found: re.Match[str]) -> str:
    """Joiners shape emoji, Persian and Indic letters. Anywhere else they only hide in a name."""
    character, before = found[0], found.string[max(0, found.start() - 1) : found.start()]
    if JOINERS.match(character):
        joins = not before.isascii() and (before.isprintable() or _is_flag_tag(before))
        return character if joins else ""
    category = unicodedata.category(character)
    if category in ("Cf", "Cs"):
        return ""
    return " " if category == "Cc" else character


def _is_flag_tag(character: str) -> bool:
    return "\U000e0020" <= character <= "\U000e007e"


def without_joiners(text: str) -> str:
    return text if text.isascii() else JOINERS.sub("", text)


def is_username_character(character: str) -> bool:
    """With the vowel signs and joiners that many alphabets cannot write a name without."""
    return character in "_.@+-\u200c\u200d" or unicodedata.category(character)[0] in "LMN"


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The spelling under which two names count as the same."""
    plain = unicodedata.normalize("NFKC", without_joiners(text).translate(LOOKALIKES)).casefold()
    return " ".join(plain.replace("×", " x").replace(":", " : ").split()).rstrip(". ")


def _unaccented(text: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", text) if not unicodedata.combining(part))


def checked_name(name: str, what: str) -> str:
    """A name that orders can refer to."""
    name = tidy(name)
    if not fold(name):
        raise Refusal("C1", f"A {what} needs a name")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal("C1", f"A {what}’s name can have {limits.NAME_CHARACTERS} characters, and one has {len(name)}")
    return name


class Names:
    """The things of one kind that an order may name."""

    def __init__(self, kind: str, names: Iterable[str], aliases: Mapping[str, str] = {}) -> None:
        """`aliases` are other words, each with the name that it stands for."""
        self.kind = kind
        self._folded = {fold(name): name for name in names}
        for alias, name in aliases.items():
            self._folded.setdefault(fold(alias), name)
        self._bare = [(_unaccented(folded), name) for folded, name in self._folded.items()]
        self._guesses = self._folded

    def guessing(self, likely: Collection[str]) -> "Names":
        """The same names, of which `nearest` suggests only these, if there are any."""
        names = copy(self)
        names._guesses = {folded: name for folded, name in self._folded.items() if name in likely} or self._folded
        return names

    def whole(self, typed: str) -> list[str]:
        """The names that this spells in full. Accents matter only where they tell two apart."""
        for spelling in _spellings(typed):
            if spelling in self._folded:
                return [self._folded[spelling]]
            unaccented = _unaccented(spelling)
            if found := [name for bare, name in self._bare if bare == unaccented]:
                return _once_each(found)
        return []

    def begun(self, typed: str) -> list[str]:
        """The names that start with this."""
        for spelling in _spellings(typed):
            unaccented = _unaccented(spelling)
            if found := [name for folded, name in self._folded.items() if folded.startswith(spelling)]:
                return _once_each(found)
            if found := [name for bare, name in self._bare if bare.startswith(unaccented)]:
                return _once_each(found)
        return []

    def nearest(self, typed: str) -> str:
        """The best guess at what was meant; the first name, when none is at all like it."""
        close = get_close_matches(fold(typed), self._guesses, n=1, cutoff=0.6)
        return self._folded[close[0]] if close else next(iter(self._guesses.values()), self.kind.upper())


def _once_each(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _spellings(typed: str) -> list[str]:
    folded = fold(typed)
    quoted = len(folded) > 2 and folded[0] in QUOTES and folded[-1] in QUOTES
    return [spelling for spelling in (folded, fold(folded[1:-1]) if quoted else "") if spelling]


def spelt(name: str, among: Iterable[str]) -> str:
    """A name as a control writes it. Bare, "2" could be read two ways; so could Raptor beside a "Raptor x2"."""
    runs_on = any(fold(other).startswith(f"{fold(name)} x") for other in among)
    name = name.replace("{n}", "{N}")  # the same name to the reader, and not the place for an amount
    return name if name.replace(" ", "").replace("-", "").isalpha() and not runs_on else f'"{name}"'


def enlisted(name: str, side: str, others: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """A newcomer's name and side, checked against the others'. A side keeps its first spelling."""
    name, side = checked_name(name, "ship"), checked_name(side, "side")
    if fold(side) == "draw":
        raise Refusal("C6", f"A side cannot be called “{side}”, which is a result")
    for other_name, other_side in others:
        # Orders may put quotes round any name, so quotes alone cannot tell two apart.
        if fold(fold(name).strip(QUOTES)) == fold(fold(other_name).strip(QUOTES)):
            raise Refusal("C1", f"Two ships are called “{name}”, and orders could not tell them apart")
        if fold(other_side) == fold(side):
            side = other_side
    return name, side
