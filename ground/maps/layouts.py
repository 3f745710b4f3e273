"""What is drawn on a map, finished or not: a planet's garrison, or a deck."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from ground.maps.regions import boxes
from ground.rules import deck_plan
from ground.rules.armoury import STOCK_ARMOURY, Armoury
from ground.rules.deck_plan import BRIDGE, DeckPlan
from ground.rules.faults import Fault
from ground.rules.garrison import garrison_faults
from ground.rules.grid import INDEX, POSITIONS, SQUARES
from ground.rules.tables import CLEAR, LANDING, TERRAINS
from ground.rules.wording import capitalised

MOST_SDF = 10
SDFS = range(MOST_SDF + 1)
BLANK = TERRAINS[CLEAR].mark
UNPAINTED = BLANK * len(SQUARES)
STOCK_LEGEND = {terrain.mark: key for key, terrain in TERRAINS.items()}


@dataclass(frozen=True)
class GroundLayout:
    kind: ClassVar = "ground"  # the rules that it is played by

    marks: str = UNPAINTED  # a terrain's mark for each square, in reading order
    structures: dict[str, str] = field(default_factory=dict)  # the type on each square
    landing: str = LANDING
    sdf: int = 1
    legend: dict[str, str] = field(default_factory=dict)  # the terrain's key, for each of its marks that is not stock

    @cached_property
    def terrain(self) -> dict[str, str]:
        """The key of each square that is not clear."""
        keys = STOCK_LEGEND | self.legend
        return {square: keys[mark] for square, mark in zip(SQUARES, self.marks, strict=True) if mark != BLANK}

    def marks_in(self, armoury: Armoury) -> str:
        """By today's letters, which a GM may have changed since it was drawn."""
        marks = {key: terrain.mark for key, terrain in armoury.terrains.items()}
        return "".join(marks.get(self.terrain.get(square, CLEAR), BLANK) for square in SQUARES)

    def names(self, armoury: Armoury) -> dict[str, str]:
        """Of the structure on each square."""
        kinds = armoury.structures
        return {square: name for key in kinds for square, name in _named(kinds[key].name, self.sites_of(key))}

    def sites_of(self, kind: str) -> list[str]:
        return sorted((square for square, built in self.structures.items() if built == kind), key=INDEX.__getitem__)

    def setup(self, armoury: Armoury = STOCK_ARMOURY) -> dict[str, Any]:
        """Its fields in a battle file."""
        painted = {mark: key for mark, key in (STOCK_LEGEND | self.legend).items() if mark != BLANK}
        terrain = {box: key for mark, key in painted.items() for box in boxes(marked(self.marks, mark))}
        names = self.names(armoury)
        sites = [{"name": name, "type": self.structures[square], "at": square} for square, name in names.items()]
        return {"sdf": self.sdf, "landing": self.landing, "terrain": terrain, "structure": sites}

    def faults(self, armoury: Armoury = STOCK_ARMOURY) -> list[Fault]:
        setup = self.setup(armoury)
        return garrison_faults(setup["terrain"], self.landing, setup["structure"], self.sdf, armoury)


@dataclass(frozen=True)
class DeckLayout:
    kind: ClassVar = "deck"

    marks: str = UNPAINTED  # a room's letter for each square, in reading order
    rooms: dict[str, str] = field(default_factory=lambda: {"A": BRIDGE, "B": "Corridor"})  # each letter's name
    doors: tuple[str, ...] = ()

    def setup(self, armoury: Armoury = STOCK_ARMOURY) -> dict[str, Any]:
        """Its fields in a battle file. Letters with one name are one room."""
        floors: dict[str, list[str]] = {}
        for letter, name in sorted(self.rooms.items()):
            floors.setdefault(name, []).extend(marked(self.marks, letter))
        return {"rooms": {name: boxes(floor) for name, floor in floors.items() if floor}, "doors": list(self.doors)}

    @cached_property
    def _survey(self) -> tuple[DeckPlan, list[Fault]]:
        return deck_plan.survey(**self.setup())

    @property
    def plan(self) -> DeckPlan:
        return self._survey[0]

    def faults(self, armoury: Armoury = STOCK_ARMOURY) -> list[Fault]:
        """A deck has no terrain, so the armoury makes no difference."""
        return self._survey[1]

    @cached_property
    def letters(self) -> dict[str, str]:
        return {name: letter for letter, name in sorted(self.rooms.items(), reverse=True)}


Layout = GroundLayout | DeckLayout
BLANKS: dict[str, Layout] = {layout.kind: layout for layout in (GroundLayout(), DeckLayout())}


def marked(marks: str, mark: str) -> list[str]:
    return [square for square, found in zip(SQUARES, marks, strict=True) if found == mark]


def in_order(doors: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return tuple("-".join(pair) for pair in sorted(doors, key=lambda pair: (INDEX[pair[0]], INDEX[pair[1]])))


def _named(name: str, squares: list[str]) -> Iterator[tuple[str, str]]:
    """Two or three of a type are told apart by the compass, and more are numbered."""
    title = re.sub(r"[^ -]+", lambda word: capitalised(word[0]), name)
    if len(squares) not in (2, 3):
        return ((square, f"{title} {number}" if squares[1:] else title) for number, square in enumerate(squares, 1))
    across, down = (max(axis) - min(axis) for axis in zip(*map(POSITIONS.__getitem__, squares), strict=True))
    first, last = ("West", "East") if across >= down else ("North", "South")
    in_line = sorted(squares, key=POSITIONS.__getitem__) if across >= down else squares
    places = (first, "Middle", last) if squares[2:] else (first, last)
    return ((square, f"{place} {title}") for square, place in zip(in_line, places, strict=True))
