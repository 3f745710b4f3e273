"""What is wrong with a design, tile by tile (T1 to T3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from battles.engine.errors import Refusal
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import STOCK_ARMOURY, Armoury
from ships.rules.tiles.design import Design, pieces
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.parts import CLASSES, FIGHTER, TILES_A_REACTOR

NAMED_CELLS = 6
USUAL_ARMOR_DEPTH = 4  # the deepest of any stock design


@dataclass(frozen=True)
class Fault:
    rule: str
    problem: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        names = [cell_name(cell) for cell in self.cells]
        more = f" and {len(names) - NAMED_CELLS} more" if len(names) > NAMED_CELLS else ""
        return f"{', '.join(names[:NAMED_CELLS])}{more}: {self.problem}" if names else self.problem


def faults(design: Design) -> Iterator[Fault]:
    for part in (parts.BRIDGE, parts.REACTOR, parts.ENGINE, parts.ENGINEERING):
        if not design.of(part) and not (part == parts.ENGINEERING and len(design.tiles) < CLASSES["Support Frigate"]):
            yield Fault("T2", f"it has no {STOCK_ARMOURY.noun(part)}")
    if not design.class_name:
        yield Fault("T1", f"a ship has at least {CLASSES[FIGHTER]} tiles, and this has {len(design.tiles)}")
    for piece in sorted(pieces(design.tiles), key=len, reverse=True)[1:]:
        yield Fault("T2", "not joined to the rest of the ship", piece)
    for rail in pieces(design.of(parts.RAIL)):
        if len({row for row, _ in rail}) > 1 and len({column for _, column in rail}) > 1:
            yield Fault("T2", "rails that touch must form one straight line", rail)
    if buried := tuple(cell for cell in design.of(parts.ARMOR) if not any(design.has_way_out(cell, s) for s in Side)):
        yield Fault("T2", "armor needs a straight way out, over nothing but armor and empty cells", buried)
    fed, powered = design.fed(), design.powered()
    if cut_off := tuple(sorted(cell for cell in design.consumers if cell not in fed)):
        yield Fault("T3", "needs power, and touches no reactor or power cell", cut_off)
    if short := tuple(sorted(cell for cell in design.consumers if cell in fed and cell not in powered)):
        needs = f"{len(design.consumers)} tiles need it, and the reactors power {design.capacity()}"
        yield Fault("T3", f"left without power: {needs}, at {TILES_A_REACTOR} each", short)


@lru_cache(maxsize=512)
def first_fault(design: Design) -> Fault | None:
    """A muster is checked whole at each change, so each design is surveyed only once."""
    return next(faults(design), None)


def require_legal(design: Design, name: str) -> None:
    """Wanting power breaks T2 as the other faults do; T3 says why."""
    if fault := first_fault(design):
        raise Refusal("T1" if fault.rule == "T1" else "T2", f"{name} is not a legal design: {fault}")


def require_armor_depth(armoury: Armoury, design: Design, name: str, most: int) -> None:
    """The option `armor_depth`."""
    for weapon in design.weapons:
        if (depth := design.cover(weapon)) > most:
            cover = f"{depth} {armoury.noun(parts.ARMOR)} tiles"
            raise Refusal("T2", f"{name}’s {armoury.label(weapon)} fires over {cover}, and this battle allows {most}")
