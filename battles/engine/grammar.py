"""The forms that a game's orders take, and the ways in which a line's words can fit one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from msgspec import Struct

from battles.engine.names import Names, fold

NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+")
COUNT = re.compile(rf"x ?({NUMBER.pattern})")
SQUARE = re.compile(r"([a-z]{1,2}) ?-? ?([0-9]{1,2})")
SQUARES = re.compile(rf"{SQUARE.pattern}(?:(?: ?, ?| ){SQUARE.pattern})*")
LANE = re.compile(r"[a-z]{1,2}|[0-9]{1,2}")


class Fit(IntEnum):
    """How well some words fit a slot. The best reading of a line wins."""

    WHOLE = 0
    PREFIX = 1
    AMBIGUOUS = 2
    UNKNOWN = 3


class Filled(Struct, frozen=True):
    """One word or slot of a form, with what the line had in its place."""

    slot: str
    value: str | int
    fit: Fit = Fit.WHOLE
    typed: str = ""
    kind: str = ""
    candidates: Sequence[str] = ()


class Form:
    """An order's shape, such as `fire beam {power:number} at {target:ship} {count:count}`.

    A slot's kind is `number`, `square`, `squares`, `lane` (a column or a row), `count` (an optional xN, which comes
    last), `new` (a name for something that the order makes), or a kind of name.
    """

    def __init__(self, verb: str, pattern: str) -> None:
        self.verb = verb
        self.parts = [_part(word) for word in pattern.split()]
        self.keywords = [word for word, kind in self.parts if not kind]

    def readings(self, words: Sequence[str], names: Mapping[str, Names], start: int = 0) -> Iterator[list[Filled]]:
        if start == len(self.parts):
            if not words:
                yield []
            return
        slot, kind = self.parts[start]
        for length in _lengths(kind, len(words)):
            if not kind and fold(words[0]) != slot:
                continue
            # The rest goes first, because looking up a name costs more than finding that the line does not fit.
            for rest in self.readings(words[length:], names, start + 1):
                if filled := _fill(slot, kind, " ".join(words[:length]), names):
                    yield [filled, *rest]

    def example(self, typed: Sequence[str], names: Mapping[str, Names]) -> str:
        """An order of this form, made as far as possible from what was typed."""
        number = next((word for word in typed if NUMBER.fullmatch(word)), "1")
        fixed = {"number": number, "square": "D7", "squares": "D7", "lane": "C", "count": "", "new": "Bravo"}

        def guess(kind: str) -> str:
            named = (name for word in typed if fold(word) not in self.keywords for name in names[kind].begun(word))
            return next(named, None) or names[kind].nearest(typed[-1])

        def filled(kind: str) -> str:
            return fixed[kind] if kind in fixed else guess(kind)

        words = [filled(kind) if kind else word for word, kind in self.parts]
        return " ".join(word for word in words if word)


def _part(word: str) -> tuple[str, str]:
    slot, _, kind = word.strip("{}").partition(":") if word.startswith("{") else (word, "", "")
    return slot, kind


def _lengths(kind: str, most: int) -> range:
    """How many words a part of this kind can take."""
    if kind == "count":
        return range(min(2, most) + 1)
    return range(1, min({"": 1, "number": 1, "lane": 1, "square": 3}.get(kind, most), most) + 1)


def _fill(slot: str, kind: str, typed: str, names: Mapping[str, Names]) -> Filled | None:
    if not kind:
        return Filled("", slot)
    if kind == "new":
        return Filled(slot, typed.replace(" : ", ": "), kind=kind)
    folded = fold(typed)
    if kind == "number":
        return Filled(slot, int(folded.replace(",", "")), kind=kind) if NUMBER.fullmatch(folded) else None
    if kind == "count":
        if not typed:
            return Filled(slot, 1, kind=kind)
        count = COUNT.fullmatch(folded)
        return Filled(slot, int(count[1].replace(",", "")), kind=kind) if count else None
    if kind in ("square", "squares"):
        squares = " ".join(f"{column.upper()}{int(row)}" for column, row in SQUARE.findall(folded))
        pattern = SQUARE if kind == "square" else SQUARES
        return Filled(slot, squares, kind=kind) if pattern.fullmatch(folded) else None
    if kind == "lane":
        return Filled(slot, folded.upper().lstrip("0") or "0", kind=kind) if LANE.fullmatch(folded) else None
    return _name(slot, typed, names[kind])


def _name(slot: str, typed: str, names: Names) -> Filled:
    whole = names.whole(typed)
    found = whole or names.begun(typed)
    if len(found) == 1:
        return Filled(slot, found[0], Fit.WHOLE if whole else Fit.PREFIX, typed, names.kind)
    if found:
        return Filled(slot, found[0], Fit.AMBIGUOUS, typed, names.kind, found)
    return Filled(slot, "", Fit.UNKNOWN, typed, names.kind)
