"""A planetary map, read from a battle file's `terrain`, `landing` and `[[structure]]`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from battles.engine.errors import Refusal
from battles.engine.names import QUOTES, checked_name, fold
from battles.engine.shapes import shaped
from ground.rules.armoury import Armoury
from ground.rules.faults import Fault, noting, require_none
from ground.rules.grid import SQUARES, read_box, read_square
from ground.rules.tables import CLEAR, STRUCTURES

MOST_STRUCTURES = 100
Boxes = str | Sequence[str]


class Site(Struct, frozen=True, forbid_unknown_fields=True):
    """A `[[structure]]`."""

    name: str
    type: str
    at: str


class FieldPlan(Struct, frozen=True):
    terrain: dict[str, str]  # the key of each square that is not clear, in reading order
    landing: tuple[str, ...]
    sites: tuple[Site, ...]

    def terrain_at(self, square: str) -> str:
        return self.terrain.get(square, CLEAR)


def crew_name(structure: str) -> str:
    return f"{structure} crew"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Orders may put quotes round any name, so quotes alone cannot tell two apart."""
    return fold(fold(name).strip(QUOTES))


def survey(
    terrain: Mapping[str, str], landing: Boxes, structures: Sequence[Mapping[str, str]], armoury: Armoury
) -> tuple[FieldPlan, list[Fault]]:
    """As much of a map as makes sense, and every fault for which the referee would refuse it."""
    faults: list[Fault] = []
    painted = _read_terrain(terrain, armoury, faults)
    plan = FieldPlan(painted, _read_landing(landing, faults), _read_sites(structures, armoury, faults))
    return plan, faults


def read_field(
    terrain: Mapping[str, str], landing: Boxes, structures: Sequence[Mapping[str, str]], armoury: Armoury
) -> FieldPlan:
    plan, faults = survey(terrain, landing, structures, armoury)
    require_none(faults)
    return plan


def _read_terrain(terrain: Mapping[str, str], armoury: Armoury, faults: list[Fault]) -> dict[str, str]:
    """Where boxes overlap the smaller wins, since a stored table does not keep its order."""
    boxes = []
    for box, typed in terrain.items():
        with noting(faults):
            squares = read_box(box, "G4")
            if key := armoury.terrain_key(typed):
                boxes.append((squares, key))
            else:
                known = ", ".join(armoury.terrains)
                reason = f"{squares[0]} has the terrain “{typed[:40]}”, which is not one of {known}"
                faults.append(Fault("G4", squares[0], reason))
    painted: dict[str, str] = {}
    for squares, key in sorted(boxes, key=lambda box: (-len(box[0]), box[1])):
        painted |= dict.fromkeys(squares, key)
    return {square: painted[square] for square in SQUARES if painted.get(square, CLEAR) != CLEAR}


def _read_landing(landing: Boxes, faults: list[Fault]) -> tuple[str, ...]:
    zone: set[str] = set()
    boxes = [landing] if isinstance(landing, str) else landing
    for box in boxes:
        with noting(faults):
            zone.update(read_box(box))
    if not boxes:
        faults.append(Fault("G1", "", "The map needs a landing zone"))
    return tuple(square for square in SQUARES if square in zone)


def _read_sites(structures: Sequence[Mapping[str, str]], armoury: Armoury, faults: list[Fault]) -> tuple[Site, ...]:
    if len(structures) > MOST_STRUCTURES:
        faults.append(
            Fault("C10", "", f"A map can have {MOST_STRUCTURES} structures, and this has {len(structures):,}")
        )
    sites, taken = [], set[str]()
    for number, table in enumerate(structures[:MOST_STRUCTURES], 1):
        typed, square = shaped(table, Site, f"structure {number}"), ""
        try:
            square = read_square(typed.at, "G8")
            site = Site(checked_name(typed.name, "structure"), armoury.structure_key(typed.type), square)
            if not site.type:
                known = ", ".join(STRUCTURES)
                raise Refusal("G8", f"{site.name} at {square} is a “{typed.type[:40]}”, which is not one of {known}")
            names = {name_key(site.name), name_key(crew_name(site.name))}
            if names & taken:
                raise Refusal("C1", f"{site.name} at {square} has another structure’s name, or its crew’s")
        except Refusal as refusal:
            faults.append(Fault(refusal.rule, square, refusal.reason))
            continue
        sites.append(site)
        taken |= names
    return tuple(sites)
