"""Numbers as they are written in different countries. Where one could be read two ways, it is not guessed."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from battles.spreadsheets.sheet import shown

LONGEST = 40
SPACED = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
# By decimal mark: with the other mark between thousands (or lakhs), or with none.
FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other}]\d\d)*(?:[{other}]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d\d?)?"
    )
    for mark, other in (".,", ",.")
}


def _readings(text: str) -> dict[str, Decimal]:
    """What the text is worth under each decimal mark that can read it."""
    if len(text) > LONGEST:
        return {}
    text = SPACED.sub("", unicodedata.normalize("NFKC", text.replace("²", "?").replace("³", "?")).replace("−", "-"))
    text = text.removeprefix("'")
    return {
        mark: Decimal(text.replace(other, "").replace(mark, "."))
        for mark, other in (".,", ",.")
        if FORMS[mark].fullmatch(text)
    }


def _likely(text: str, whole: bool) -> dict[str, Decimal]:
    """Nobody has 1.2 crew, so there “1,200” and “1.200” each have one reading."""
    readings = _readings(text)
    wholes = {mark: number for mark, number in readings.items() if number == int(number)}
    return wholes if whole and wholes else readings


class Notation:
    """How one sheet writes its numbers."""

    def __init__(self, numbers: Iterable[tuple[str, bool]], delimiter: str) -> None:
        """`numbers` has each text in a column of figures, and whether that column's are whole."""
        marks = {mark for text, whole in numbers if len(found := _likely(text, whole)) == 1 for mark in found}
        self._mark = marks.pop() if len(marks) == 1 else ""
        # Semicolons come from countries with decimal commas.
        by_delimiter = "," if delimiter == ";" else "."
        self._usual = "" if marks else by_delimiter

    def read(self, text: str, whole: bool) -> Decimal:
        readings = _likely(text, whole)
        values = sorted(set(readings.values()))
        if not values:
            raise ValueError(f"{shown(text)} is not a number")
        if len(values) == 1:
            return values[0]
        if self._mark:
            return readings[self._mark]
        # The separator is a weak sign: too weak to read “1.000” as 1, or a German “1.125” as over a thousand.
        if self._usual and (readings[self._usual] == values[1] if whole else self._usual == "."):
            return readings[self._usual]
        small, large = (f"{value.normalize():f}" for value in values)
        raise ValueError(f"{shown(text)} could be {small} or {large}. Write it with no mark between thousands")
