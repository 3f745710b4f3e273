"""The order reader: lines as people type them become orders, or a refusal under C1."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import Any

from msgspec import Struct

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.grammar import Filled, Fit, Form
from battles.engine.names import Names, fold, tidy, without_joiners

BULLET = re.compile(r"^(?:[-–—*•]|[0-9]{1,3}[.)]) ?")
LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
SHOWN_CANDIDATES = 8
Reading = tuple[Form, list[Filled]]


class Order(Struct, frozen=True):
    line: int
    verb: str
    details: dict[str, Any]
    text: str  # as the controls would have written it


def split_lines(text: str) -> list[str]:
    return LINE_BREAK.split(text)


def _bare(line: str) -> str:
    return BULLET.sub("", tidy(without_joiners(line))).rstrip(". ")


def has_orders(text: str) -> bool:
    """Whether a post gives any order, or is only talk (C4)."""
    return any(_bare(line) for line in split_lines(text))


def read_orders(text: str, forms: Sequence[Form], names: Mapping[str, Names]) -> list[Order]:
    """Read a post's orders. `names` holds, by kind, only what its author may know of."""
    return list(each_order(text, forms, names))


def each_order(text: str, forms: Sequence[Form], names: Mapping[str, Names]) -> Iterator[Order]:
    """Read a line only when it is asked for, so that it can use a name that an earlier order made."""
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line and not line.isspace()]
    if len(lines) > limits.ORDER_LINES:
        raise Refusal("C1", f"A post can have {limits.ORDER_LINES} order lines, and this has {len(lines):,}")
    for number, line in lines:
        try:
            if bare := _bare(line):
                yield _read(number, bare, forms, names)
        except Refusal as refusal:
            raise refusal.on_line(number) from None


def _read(number: int, line: str, forms: Sequence[Form], names: Mapping[str, Names]) -> Order:
    if len(line) > limits.ORDER_CHARACTERS:
        raise Refusal("C1", f"An order can have {limits.ORDER_CHARACTERS} characters, and this has {len(line):,}")
    words = line.replace("×", " ×").replace(":", " : ").split()
    reading = _best(words, forms, names)
    if reading is None:
        raise Refusal("C1", f"“{line}” is not an order. The nearest is “{_nearest(words, forms, names)}”")
    form, parts = reading
    for part in parts:
        if part.fit is Fit.AMBIGUOUS:
            raise Refusal("C1", f"“{part.typed}” could be {_either(part.candidates)}")
        if part.fit is Fit.UNKNOWN:
            nearest = _written(parts, names)
            raise Refusal("C1", f"There is no {part.kind} called “{part.typed}”. The nearest order is “{nearest}”")
        if part.kind == "count" and not 1 <= int(part.value) <= limits.COUNT:
            raise Refusal("C1", f"A count runs from 1 to {limits.COUNT:,}, and this is {part.value:,}")
    return Order(number, form.verb, {part.slot: part.value for part in parts if part.slot}, _written(parts, names))


def _best(words: Sequence[str], forms: Sequence[Form], names: Mapping[str, Names]) -> Reading | None:
    def rank(reading: Reading) -> tuple[int, int, int]:
        parts = reading[1]
        unexplained = sum(len(part.typed) for part in parts if part.fit is Fit.UNKNOWN)
        in_whole_names = sum(len(part.typed) for part in parts if part.fit is Fit.WHOLE)
        return max(part.fit for part in parts), unexplained, -in_whole_names

    first = fold(words[0])
    likely = (form for form in forms if form.parts[0][1] or form.parts[0][0] == first)
    return min(((form, parts) for form in likely for parts in form.readings(words, names)), key=rank, default=None)


def _written(parts: Sequence[Filled], names: Mapping[str, Names]) -> str:
    def spell(part: Filled) -> str:
        if part.kind == "count":
            return "" if part.value == 1 else f"x{part.value}"
        return names[part.kind].nearest(part.typed) if part.fit is Fit.UNKNOWN else str(part.value)

    return " ".join(filter(None, map(spell, parts))).replace(" : ", ": ")


def _nearest(words: Sequence[str], forms: Sequence[Form], names: Mapping[str, Names]) -> str:
    keywords = sorted({keyword for form in forms for keyword in form.keywords})

    def respelt(word: str) -> str:
        if any(known.begun(word) for known in names.values()):
            return word
        return next(iter(get_close_matches(fold(word), keywords, n=1, cutoff=0.7)), word)

    mended = [respelt(word) for word in words]
    if reading := _best(mended, forms, names):
        return _written(reading[1], names)
    typed = fold(" ".join(mended))
    alike = [form for form in forms if form.parts[0][0] == fold(mended[0])] or forms
    examples = (form.example(mended, names) for form in alike)
    return max(examples, key=lambda example: SequenceMatcher(None, typed, fold(example)).ratio())


def _either(candidates: Sequence[str]) -> str:
    hidden = len(candidates) - SHOWN_CANDIDATES
    shown = [*candidates[:SHOWN_CANDIDATES], f"{hidden} more"] if hidden > 0 else list(candidates)
    return f"{', '.join(shown[:-1])} or {shown[-1]}"
