"""What was typed into the search box. None of it reaches a database as syntax."""

import re
from dataclasses import dataclass

from battles.engine.names import tidy
from battles.search.words import words_of

MOST_CHARACTERS = 200
MOST_TERMS = 12
SHORTEST_PREFIX = 3
QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
TERM = re.compile(r'(-?)(?:"([^"]*)"?|([^\s"]+))')


@dataclass(frozen=True)
class Term:
    """Words that must stand together, in this order."""

    words: tuple[str, ...]
    is_prefix: bool  # the last may run on, so that "torpedo" finds "torpedoes"
    is_unwanted: bool

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    @property
    def spaced(self) -> str:
        """As it stands among stored words."""
        return f" {self.phrase}" if self.is_prefix else f" {self.phrase} "


def read_terms(typed: str) -> list[Term]:
    terms = []
    for minus, quoted, bare in TERM.findall(tidy(typed).translate(QUOTES)):
        if words := tuple(words_of(quoted or bare)):
            terms.append(Term(words, bool(bare) and len(words[-1]) >= SHORTEST_PREFIX, bool(minus)))
    return list(dict.fromkeys(terms))
