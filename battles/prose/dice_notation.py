"""Dice as the common rollers write them: `2d20kh1 + 3 [dex] to hit`. What could be read two ways is refused."""

import re
from dataclasses import dataclass
from math import prod
from typing import NamedTuple, NoReturn

from msgspec import Struct

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.records import FREE

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_TOTAL = 10**9
FATE_FACES = {-1: "−", 0: "0", 1: "+"}
SIGNS = str.maketrans(dict.fromkeys("−–—‑", "-"))

DICE = re.compile(r" ?([0-9]*)d([0-9]+|%|f)", re.IGNORECASE)
KEEP = re.compile(
    r" ?(?P<short>k[hl]?|[dp][hl])(?:(?P<short_count>[0-9]+)|(?![a-z]))"
    r"|(?P<roll20>d)(?P<roll20_count>[0-9]+)"
    r"|,? (?P<verb>keep|drop)(?: the)? (?P<end>highest|lowest|best|worst)(?: (?P<long_count>[0-9]+))?\b",
    re.IGNORECASE,
)
NUMBER = re.compile(r" ?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![0-9]|(?!x ?[0-9d(])[a-z])", re.IGNORECASE)
OPERAND = r"(?=[ (+-]*(?:[0-9]+(?![0-9a-ce-wyz])|d(?:[0-9%]|f\b)))"
PLUS_OR_MINUS = re.compile(rf" ?(\+|-|plus\b|minus\b){OPERAND}", re.IGNORECASE)
TIMES = re.compile(rf" ?(?:[*×x]|times\b){OPERAND}", re.IGNORECASE)
OPENING = re.compile(r" ?\(")
CLOSING = re.compile(r" ?\)")
BRACKETED_LABEL = re.compile(r" ?(?:\[([^\[\]]*)\]|\(([^()0-9]*)\))")
# Bare words name a term only when another term follows, as in "1d6 fire + 2d6 cold".
WORDS_LABEL = re.compile(rf" ((?:[^\W\d]|['’ ])+?)(?= ?\+{OPERAND}| (?:-|plus |minus ){OPERAND})", re.IGNORECASE)

# A label that matches either of these was probably meant to change the total.
SUM_AT_START = re.compile(
    r"[0-9+*×/÷^!<>=%{}\])]|-\S"
    r"|(?:r[roa]?|i[er]|c[sf]|[kdp][hl]|m[ia]|min|max|[etfbkdp])[0-9]+\b"
    r"|(?:keep|drop)\b.{0,5}(?:[0-9]|high|low)|explod|re-?roll(?:ing)? (?:[0-9]|ones)|(?:plus|minus|halved|doubled)\b"
    r"|(?:twice|thrice|half|double|triple)$"
)
SUM_WITHIN = re.compile(
    r"\b[0-9]*d(?:[0-9]+|%)|\b[0-9]+df\b|[+*×÷] ?[0-9]|(?:^|[\s(\[])(?:[-/x]|plus|minus|times) ?[0-9]+\b", re.IGNORECASE
)
ADVANTAGE = re.compile(r"[(\[]?(?:with |at )?(?:adv|dis|disadv|(?:dis)?advantage)\b", re.IGNORECASE)


class FreeRoll(Struct, frozen=True):
    expression: str
    label: str
    working: str
    total: int


class Result(NamedTuple):
    total: int
    working: str


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def largest(self) -> int:
        return self.value

    def roll(self, dice: Dice) -> Result:
        return Result(self.value, str(self.value))


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, of which the highest or lowest few may be kept."""

    count: int
    sides: int
    kept: int
    keeps_highest: bool = True
    is_fate: bool = False

    def __str__(self) -> str:
        dice = f"{self.count}dF" if self.is_fate else f"{self.count}d{self.sides}"
        if self.kept == self.count:
            return dice
        return f"{dice}{'kh' if self.keeps_highest else 'kl'}{self.kept}"

    def largest(self) -> int:
        return self.kept * self.sides

    def roll(self, dice: Dice) -> Result:
        values = [dice.roll(FREE, "", self.sides) for _ in range(self.count)]
        if self.is_fate:
            values = [value - 2 for value in values]
        ranked = sorted(range(self.count), key=values.__getitem__, reverse=self.keeps_highest)
        kept = set(ranked[: self.kept])
        faces = [FATE_FACES[value] if self.is_fate else str(value) for value in values]
        shown = [face if place in kept else f"({face})" for place, face in enumerate(faces)]
        return Result(sum(values[place] for place in kept), f"[{', '.join(shown)}]")


@dataclass(frozen=True)
class Brackets:
    inside: "Sum"

    def __str__(self) -> str:
        return f"({self.inside})"

    def largest(self) -> int:
        return self.inside.largest()

    def roll(self, dice: Dice) -> Result:
        total, working = self.inside.roll(dice)
        return Result(total, f"({working})")


Factor = Number | Pool | Brackets


@dataclass(frozen=True)
class Term:
    sign: int
    factors: tuple[Factor, ...]


@dataclass(frozen=True)
class Sum:
    """Its `str` and its working are stored, and `verify` must come to the same from every released file."""

    terms: tuple[Term, ...]

    def __str__(self) -> str:
        written = ""
        for term in self.terms:
            written += "-" if term.sign < 0 else "+"
            written += "×".join(map(str, term.factors))
        return written.removeprefix("+")

    def largest(self) -> int:
        return sum(prod(factor.largest() for factor in term.factors) for term in self.terms)

    def roll(self, dice: Dice) -> Result:
        total, working = 0, ""
        for term in self.terms:
            results = [factor.roll(dice) for factor in term.factors]
            total += term.sign * prod(result.total for result in results)
            working += " − " if term.sign < 0 else " + "
            working += " × ".join(result.working for result in results)
        return Result(total, working.removeprefix(" +").strip())


@dataclass(frozen=True)
class RollRequest:
    """What a `/roll` line asks for."""

    sum: Sum
    label: str

    @property
    def expression(self) -> str:
        return str(self.sum)

    def roll(self, dice: Dice) -> FreeRoll:
        total, working = self.sum.roll(dice)
        return FreeRoll(self.expression, self.label, working, total)


def read_call(typed: str) -> RollRequest:
    """`typed` is one tidy line, after its `/roll`."""
    notation, _, comment = typed.partition("#")
    reader = _Reader(notation.strip(), typed)
    expression = reader.read_sum()
    if not reader.pools:
        reader.refuse("is not a roll. Write it like “/roll 2d6+1”, with any label after it")
    reader.read_last_label()
    if (count := sum(pool.count for pool in reader.pools)) > MOST_DICE:
        reader.refuse(f"is too many: a roll can have {MOST_DICE} dice, and this has {count:,}", "C10")
    if expression.largest() > LARGEST_TOTAL:
        reader.refuse(f"is too large: a total can be {LARGEST_TOTAL:,} at most", "C10")
    labels = [label for label in (*reader.labels, comment.strip()) if label]
    return RollRequest(expression, ", ".join(labels))


def looks_like_a_sum(words: str) -> bool:
    return bool(SUM_WITHIN.search(words.translate(SIGNS)))


class _Reader:
    def __init__(self, notation: str, typed: str) -> None:
        self.notation, self.typed = notation, typed
        self.text = notation.translate(SIGNS)  # letter for letter, so that labels can keep their own dashes
        self.at = 0
        self.labels: list[str] = []
        self.pools: list[Pool] = []

    def refuse(self, reason: str, rule: str = "") -> NoReturn:
        line = f"/roll {self.typed}".strip()
        raise Refusal(rule, f"“{line}” {reason}")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def read_sum(self) -> Sum:
        terms = [self.read_term()]
        while PLUS_OR_MINUS.match(self.text, self.at):
            terms.append(self.read_term())
        return Sum(tuple(terms))

    def read_term(self) -> Term:
        sign = 1
        while operator := self.take(PLUS_OR_MINUS):
            if operator[1].lower() in ("-", "minus"):
                sign = -sign
        factors = [self.read_factor()]
        while self.take(TIMES):
            factors.append(self.read_factor())
        if not PLUS_OR_MINUS.match(self.text, self.at) and (words := self.take(WORDS_LABEL)):
            self.add_label(words[1])
        return Term(sign, tuple(factors))

    def read_factor(self) -> Factor:
        factor: Factor
        if dice := self.take(DICE):
            factor = self.read_pool(dice)
        elif number := self.take(NUMBER):
            factor = Number(int(number[1].replace(",", "")))
            if factor.value > limits.FIGURE:
                self.refuse(f"is too large: a number can be {limits.FIGURE:,} at most", "C10")
        elif self.take(OPENING):
            factor = Brackets(self.read_sum())
            if not self.take(CLOSING):
                self.refuse("is not a roll: a bracket is left open, or has more than a sum in it")
        else:
            self.refuse("is not a roll. Write it like “/roll 2d6+1”, with any label after it")
        while label := self.take(BRACKETED_LABEL):
            self.add_label(self.notation[label.start() : label.end()].strip()[1:-1])
        return factor

    def read_pool(self, dice: re.Match[str]) -> Pool:
        count = int(dice[1] or 1)
        is_fate = dice[2].lower() == "f"
        sides = 3 if is_fate else int(dice[2].replace("%", "100"))
        if count < 1 or not 2 <= sides <= MOST_SIDES:
            self.refuse(f"cannot be rolled: roll at least one die, of 2 to {MOST_SIDES:,} sides", "C10")
        keep = self.take(KEEP)
        kept, keeps_highest = _kept(count, keep) if keep else (count, True)
        if not 1 <= kept <= count:
            self.refuse(f"cannot be rolled: it must keep from 1 to {count:,} of its dice")
        self.pools.append(Pool(count, sides, kept, keeps_highest, is_fate))
        return self.pools[-1]

    def read_last_label(self) -> None:
        rest = self.notation[self.at :]
        if rest and rest[0] not in " .,:;":
            self.refuse_label(rest)
        self.add_label(re.sub(r"^[ .,:;]*(?:[-–—] )?", "", rest))

    def add_label(self, label: str) -> None:
        label = label.strip()
        if ADVANTAGE.match(label) and all(pool.kept == pool.count for pool in self.pools):
            self.refuse("would roll no extra die. For advantage write 2d20kh1, and for disadvantage 2d20kl1")
        if SUM_AT_START.match(label.translate(SIGNS)) or looks_like_a_sum(label):
            self.refuse_label(label)
        self.labels.append(label)

    def refuse_label(self, words: str) -> NoReturn:
        self.refuse(f"is not a roll: “{words}” is not understood. If that is only a label, put # before it")


def _kept(count: int, keep: re.Match[str]) -> tuple[int, bool]:
    """How many dice count, and whether the highest. A bare `k` keeps the highest; a bare `d` drops the lowest."""
    how_many = int(keep["short_count"] or keep["roll20_count"] or keep["long_count"] or 1)
    if keep["verb"]:
        drops = keep["verb"].lower() == "drop"
        highest = keep["end"].lower() in ("highest", "best")
    else:
        letters = (keep["short"] or keep["roll20"]).lower()
        drops = not letters.startswith("k")
        highest = letters == "k" or letters.endswith("h")
    if drops:
        return count - how_many, not highest
    return how_many, highest
