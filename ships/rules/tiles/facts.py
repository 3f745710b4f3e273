"""A battle's flat, named values, and the GM's corrections to them (C9)."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import fold
from battles.engine.protocol import Fact, Outcome, Step
from battles.engine.resolution import Resolution
from battles.engine.shapes import Figure, PositiveFigure, shaped
from ships.boarding.troops import correct_troops, is_troop_fact, require_correctable, troop_facts
from ships.rules.tiles import parts
from ships.rules.tiles.ending import is_victor, leave_fight
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.plan import tile
from ships.rules.tiles.round import move_on
from ships.rules.tiles.state import Fate, Job, Ship, Skill, Status, TileState

TALLIES = ("class", "tiles", "unpowered")


def _names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in sorted(cells)]


def ship_facts(ship: Ship) -> dict[str, Fact]:
    return {
        "class": ship.design.class_name,
        "tiles": ship.tiles,
        "lost": _names(ship.lost),
        "dented": _names(ship.dented),
        "unpowered": _names(ship.unpowered),
        "spent": _names(ship.spent),
        "facing": str(ship.facing),
        "drones": ship.drones,
        "status": str(ship.status),
        **{f"officer.{job}": str(officer.fate) for job, officer in ship.officers.items()},
        **{f"skill.{job}": officer.skill for job, officer in ship.officers.items() if job is not Job.CAPTAIN},
        **({"captor": ship.captor} if ship.status is Status.CAPTURED else {}),
        **troop_facts(ship, destroyed=ship.status is Status.DESTROYED),
    }


def facts(battle: TileState) -> dict[str, Fact]:
    named = {f"{ship.name}.{fact}": value for ship in battle.ships.values() for fact, value in ship_facts(ship).items()}
    return {"winner": battle.winner, "round": battle.round, **named}


def outcomes(battle: TileState) -> list[Outcome]:
    """A carrier's fighters share its fate, and are no units of their own."""
    spared = [ship for ship in battle.ships.values() if ship.status is not Status.DESTROYED]
    return [
        Outcome(
            unit=ship.id,
            name=ship.name,
            status=str(ship.status),
            holder="" if ship.status is Status.DESTROYED else ship.holder,
            facts={"troops": 0}
            | ship_facts(ship)
            | {"victors": [str(job) for job in Job if is_victor(battle, ship, job)]}
            | {"fighters": [cell.name for cell in spared if cell.carrier == ship.id]},
        )
        for ship in battle.crewed()
    ]


def correct(battle: TileState, changes: Mapping[str, Fact], dice: Dice, now: int) -> Step[TileState]:
    resolution = Resolution(battle)
    apply_corrections(resolution, changes)
    move_on(resolution, battle, dice)
    return resolution.step()


def apply_corrections(resolution: Resolution[TileState], changes: Mapping[str, Fact]) -> None:
    battle = resolution.battle
    known = {fold(f"{ship.name}.{fact}"): (ship, fact) for ship in battle.ships.values() for fact in ship_facts(ship)}
    for name, value in changes.items():
        try:
            if fold(name) == "round":
                battle.round = shaped(value, PositiveFigure, name)
            elif fold(name) in known:
                _set(resolution, *known[fold(name)], name, value)
            else:
                close = get_close_matches(fold(name), known, n=1)
                hint = f". The nearest is “{known[close[0]][0].name}.{known[close[0]][1]}”" if close else ""
                raise Refusal("C9", f"There is no fact called “{name}” that can be corrected{hint}")
        except FormatError as error:
            raise Refusal("C9", str(error)) from None
        shown = " ".join(value) or "none" if isinstance(value, list) else value
        resolution.report("C9", f"The GM sets {name} to “{shown}”", EVERYONE, Weight.NOTABLE)


def _set(resolution: Resolution[TileState], ship: Ship, fact: str, name: str, value: Any) -> None:
    kind, _, job = fact.partition(".")
    word = value.strip().lower() if isinstance(value, str) else value
    require_correctable(ship)
    if kind == "captor":
        raise Refusal("C9", f"Only boarders take a ship. To undo that, correct “{ship.name}.status”")
    if kind in TALLIES:
        raise Refusal("C9", f"{name} follows from the ship’s tiles; correct “{ship.name}.lost”")
    if kind in ("lost", "dented", "spent"):
        set_cells(
            ship, kind, frozenset(tile(ship, cell.strip().upper(), "C9") for cell in shaped(value, list[str], name))
        )
    elif is_troop_fact(fact):
        correct_troops(ship, fact, name, value)
    elif kind == "facing":
        ship.facing = shaped(word, Side, name)
    elif kind == "drones":
        ship.drones = shaped(value, Figure, name)
    elif kind == "officer":
        ship.officers[Job(job)] = replace(ship.officers[Job(job)], fate=shaped(word, Fate, name))
    elif kind == "skill":
        ship.officers[Job(job)] = replace(ship.officers[Job(job)], skill=shaped(value, Skill, name))
    else:
        status = shaped(word, Status, name)
        grounded = ship.carrier and status is Status.FIGHTING and not resolution.battle.ships[ship.carrier].fighting
        if status in (Status.AWAY, Status.CAPTURED) or grounded:
            raise Refusal("C9", f"{ship.name} cannot be made {status} by a correction")
        if status is Status.FIGHTING:
            ship.status = status
        else:
            leave_fight(resolution, ship, status)


def set_cells(ship: Ship, kind: str, cells: frozenset[Cell]) -> None:
    design = ship.design
    if kind == "lost":
        ship.lost, ship.dented, ship.most_lost = cells, ship.dented - cells, max(ship.most_lost, len(cells))
        ship.spent |= cells.intersection(design.of(parts.DRONE_BAY))
    elif kind == "dented":
        if wrong := _names(cells - set(design.of(parts.ARMOR)) | cells & ship.lost):
            raise Refusal("C9", f"Only surviving armor can be dented, and {ship.name}’s {wrong[0]} is not that")
        ship.dented = cells
    else:
        torpedoes = (weapon.cells for weapon in design.weapons if weapon.part == parts.TORPEDO_BAY)
        whole = {cell for bays in torpedoes if not cells.isdisjoint(bays) for cell in bays}
        ship.spent = cells.intersection(design.of(parts.DRONE_BAY)) | whole
