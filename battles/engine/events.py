"""What a report is made of, and who may read it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final

from msgspec import Struct

Audience = tuple[str, ...] | None
"""The sides that may know a thing. What all sides know is for EVERYONE, which includes spectators."""

EVERYONE: Final = None


class Knowledge(Struct, frozen=True):
    """Whose secrets a viewer shares. The default is a spectator's."""

    sides: frozenset[str] = frozenset()
    everything: bool = False

    def admits(self, audience: Audience) -> bool:
        return audience is EVERYONE or self.everything or not self.sides.isdisjoint(audience)


def widest(audiences: Iterable[Audience]) -> Audience:
    """All who are in any of these audiences."""
    sides: set[str] = set()
    for audience in audiences:
        if audience is EVERYONE:
            return EVERYONE
        sides.update(audience)
    return tuple(sorted(sides))


class Weight(IntEnum):
    """How much an event deserves a place in the report's first sentence."""

    DETAIL = 0
    ROUTINE = 1
    NOTABLE = 2
    DECISIVE = 3


class Throw(Struct, frozen=True, omit_defaults=True):
    """A die as the report shows it, with its target number if it had one."""

    sides: int
    value: int
    outcome: str = ""
    at_most: int | None = None
    at_least: int | None = None

    @property
    def passed(self) -> bool | None:
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    @property
    def needs(self) -> str:
        if self.at_most is not None:
            return f"≤ {self.at_most}"
        return "" if self.at_least is None else f"≥ {self.at_least}"


class Mark(Struct, frozen=True, omit_defaults=True):
    """Something for the board to draw: a shot, a move, damage. Each game names its own kinds and places."""

    kind: str
    source: str = ""
    target: str = ""
    amount: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    """One line of a report. Its text is a clause, with no closing full stop."""

    rule: str
    text: str
    weight: Weight = Weight.ROUTINE
    throws: tuple[Throw, ...] = ()
    marks: tuple[Mark, ...] = ()
    audience: Audience = EVERYONE
