"""A design's survey, in words and tile by tile."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.text import capfirst, get_text_list

from battles.engine.wording import counted, plural
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import STOCK_ARMOURY
from ships.rules.tiles.design import Design, Weapon, pieces
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.parts import CLASSES, SOURCES
from ships.rules.tiles.survey import NAMED_CELLS, USUAL_ARMOR_DEPTH, faults


@dataclass
class Tile:
    cell: Cell
    part: str
    faces: tuple[Side, ...] = ()
    fault: str = ""  # the first, in words
    blast: int | None = None  # which of the report's blasts it would set off
    notes: list[str] = field(default_factory=list)

    @property
    def noun(self) -> str:
        return STOCK_ARMOURY.noun(self.part)


@dataclass(frozen=True)
class Blast:
    """Reactors and power cells that touch all go up together, whichever is hit (T9)."""

    sources: tuple[Cell, ...]
    cells: list[Cell]
    toll: str

    @property
    def name(self) -> str:
        return _names(self.sources)


class Report:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.tiles = {cell: Tile(cell, part) for cell, part in design.tiles.items()}
        self.faults = list(faults(design))
        sources = (cell for cell, part in design.tiles.items() if part in SOURCES)
        self.blasts = sorted((_blast(design, chain) for chain in pieces(sources)), key=lambda one: -len(one.cells))
        self.weapons = [(STOCK_ARMOURY.label(weapon), _bearing(design, weapon)) for weapon in design.weapons]
        self._mark_tiles()

    def _mark_tiles(self) -> None:
        for fault in self.faults:
            for cell in fault.cells:
                tile, words = self.tiles[cell], f"{capfirst(fault.problem)} ({fault.rule})."
                tile.fault = tile.fault or words
                tile.notes.append(words)
        for weapon in self.design.weapons:
            for cell in weapon.cells:
                self.tiles[cell].faces = tuple(side for side in weapon.faces if self.design.has_way_out(cell, side))
                self.tiles[cell].notes.append(f"Faces {_bearing(self.design, weapon)}.")
        for number, blast in enumerate(self.blasts):
            for cell in blast.sources:
                self.tiles[cell].blast = number
                self.tiles[cell].notes.append(f"If destroyed, it takes {blast.toll}.")

    @property
    def verdict(self) -> str:
        count = len(self.faults)
        return counted(count, "fault") if count else "Legal"

    @property
    def next_class(self) -> tuple[str, int] | None:
        """Its name, and how many more tiles it takes."""
        count = len(self.tiles)
        return next(((name, least - count) for name, least in CLASSES.items() if least > count), None)

    @property
    def power_share(self) -> int:
        """Of what the reactors give, the percentage used."""
        return min(100, 100 * len(self.design.consumers) // max(1, self.design.capacity()))

    @property
    def manifest(self) -> list[tuple[str, str, int]]:
        counts = {part: len(self.design.of(part)) for part in parts.LETTERS}
        return [(part, STOCK_ARMOURY.noun(part), count) for part, count in counts.items() if count]

    @property
    def firepower(self) -> list[tuple[Side, int]]:
        return [(side, sum(side in weapon.faces for weapon in self.design.weapons)) for side in Side]


def _blast(design: Design, chain: tuple[Cell, ...]) -> Blast:
    taken = [cell for _, cells in design.blast(chain[:1]) for cell in cells]
    lost = {design.tiles[cell] for cell in taken} - SOURCES - {parts.HULL, parts.ARMOR}
    toll = f"{len(taken)} more {plural(len(taken), 'tile')}"
    if lost:
        nouns = [STOCK_ARMOURY.noun(part) for part in parts.LETTERS if part in lost]
        toll += f", with {get_text_list([*nouns], 'and')}"
    return Blast(chain, [chain[0], *taken], toll)


def _bearing(design: Design, weapon: Weapon) -> str:
    """With a warning of `armor_depth`, which is a battle's option and so no fault of the design."""
    sides, depth = _facing(weapon.faces), design.cover(weapon)
    if depth <= USUAL_ARMOR_DEPTH:
        return sides
    return f"{sides}, over {depth} armor tiles, where most battles allow {USUAL_ARMOR_DEPTH}"


def _facing(sides: Iterable[Side]) -> str:
    return str(get_text_list(list(sides), "and")) or "no side, so it cannot fire"


def _names(cells: tuple[Cell, ...]) -> str:
    names = [cell_name(cell) for cell in cells[:NAMED_CELLS]]
    more = [f"{len(cells) - NAMED_CELLS} others"] if len(cells) > NAMED_CELLS else []
    return str(get_text_list([*names, *more], "or"))
