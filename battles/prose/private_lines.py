"""`[private=Reyes, kor]…[/private]`: lines inside a post that only the named readers get."""

import re
from collections.abc import Callable
from html import escape

from msgspec import Struct

from battles.engine.errors import Refusal
from battles.prose.own_words import TAG_OR_TEXT

MOST_PASSAGES = 20
OPENER = re.compile(r"\[private(?: ?=| to )([^\[\]\n]{1,500})\]", re.IGNORECASE)
CLOSER = re.compile(r"\[/private\]", re.IGNORECASE)
EMPTY_PARAGRAPH = re.compile(r"<p>(?:<br>|\s)*</p>\n?")


class Passage(Struct, frozen=True):
    names: str  # as they were typed
    text: str
    html: str = ""
    readers: tuple[int, ...] = ()  # fixed as it is written
    gm_readers: tuple[int, ...] = ()
    for_any_gm: bool = False  # lore is the campaign's, and passes to each new GM

    @property
    def written(self) -> str:
        return f"[private={self.names}]{self.text}[/private]"


class PrivateLines(Struct, frozen=True):
    source: str  # the whole post, for its author to edit
    layout: str  # its HTML, with a place for each passage
    stem: str  # of those places' names
    passages: tuple[Passage, ...]

    def html_for(self, reads: Callable[[Passage], bool]) -> str:
        """It shows no trace of a passage that is not read."""
        shown = {place_for(self.stem, index): _boxed(one) for index, one in enumerate(self.passages) if reads(one)}
        places = re.compile(rf"(?:<br>\n?)?({self.stem}[0-9]+x)")
        # A place may have landed inside an attribute, where no HTML can go.
        pieces = []
        for piece in re.split(r'(<(?!br>)(?:"[^"]*+"|[^">])*+>)', self.layout):
            is_tag = TAG_OR_TEXT.fullmatch(piece) and piece.startswith("<")
            pieces.append(places.sub("" if is_tag else lambda place: shown.pop(place[1], ""), piece))
        html = "".join([*pieces, *shown.values()]).replace("<p><br>\n", "<p>")
        return EMPTY_PARAGRAPH.sub("", html).strip()


def place_for(stem: str, index: int) -> str:
    return f"{stem}{index}x"


def lift(text: str, stem: str) -> tuple[str, list[Passage]]:
    """The text with a place where each passage stood. A tag with no partner is left, to be refused."""
    kept, passages, at = "", list[Passage](), 0
    while (opener := OPENER.search(text, at)) and (closer := CLOSER.search(text, opener.end())):
        if len(passages) == MOST_PASSAGES:
            raise Refusal("C10", f"A post can have {MOST_PASSAGES} private passages")
        kept += text[at : opener.start()] + place_for(stem, len(passages))
        passages.append(Passage(opener[1].strip(" \"'“”"), text[opener.end() : closer.start()]))
        at = closer.end()
    return kept + text[at:], passages


def without_places(text: str, stem: str) -> str:
    """Nor does a blank line stay behind to tell of one."""
    alone = re.sub(rf"\n*^[^\S\n]*{stem}[0-9]+x[^\S\n]*$", "", text, flags=re.MULTILINE)
    return re.sub(rf" ?{stem}[0-9]+x", "", alone).strip()


def _boxed(passage: Passage) -> str:
    names_a_gm = re.search(r"\bgms?\b", passage.names, re.IGNORECASE)
    readers = (
        f"{passage.names} and the GM"
        if set(passage.gm_readers) - set(passage.readers) and not names_a_gm
        else passage.names
    )
    return f'<div class="private-lines"><cite>Only for {escape(readers)}</cite>{passage.html}</div>'
