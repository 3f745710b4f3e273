"""The fields of a battle file, and the empty battlefield that they describe."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from battles.engine import limits
from battles.engine.errors import FormatError, Refusal
from battles.engine.names import Names, checked_name, fold
from battles.engine.shapes import Figure, PositiveFigure, shaped
from ground.rules.armoury import read_armoury, with_movement
from ground.rules.deck_plan import read_deck
from ground.rules.field_plan import FieldPlan, read_field
from ground.rules.state import GroundState, Options, Stage, Structure
from ground.rules.tables import LANDING, UNITS, Strength, UnitType

MOST_SIDES = 8
Tables = Annotated[list[dict[str, Any]], Meta(max_length=MOST_SIDES * limits.UNITS)]


class GroupEntry(Struct, kw_only=True, forbid_unknown_fields=True):
    type: str
    count: PositiveFigure
    side: str
    name: str | None = None  # left out, it is named for its type: see `Options.named_for_side`
    at: str = ""
    inside: str = ""
    id: str = ""


class ShipEntry(Struct, kw_only=True, forbid_unknown_fields=True):
    turbolasers: Strength
    side: str
    name: str | None = None
    id: str = ""


class Force(Struct, kw_only=True, forbid_unknown_fields=True):
    """All that one commander brings: a short way to write a side's groups and ships."""

    side: str
    name: str = ""
    id: str = ""
    group: Tables = []
    ship: Tables = []
    unit: Tables = []


class Setup(Struct, kw_only=True, forbid_unknown_fields=True):
    attacker: str
    defender: str
    options: Options = Options()
    map: str = ""
    unit: Tables = []
    armoury: dict[str, Any] = {}
    movement: dict[str, dict[str, Any]] = {}
    force: Annotated[list[Force], Meta(max_length=MOST_SIDES)] = []
    group: Tables = []


class GroundSetup(Setup, kw_only=True, forbid_unknown_fields=True):
    others: Annotated[list[str], Meta(max_length=MOST_SIDES - 2)] = []
    terrain: dict[str, str] = {}
    landing: str | list[str] = LANDING
    structure: list[dict[str, Any]] = []
    ruined: list[str] = []  # structures that earlier battles destroyed (W16)
    sdf: Figure | None = None
    ship: Tables = []


class DeckSetup(Setup, kw_only=True, forbid_unknown_fields=True):
    systems: Annotated[float, Meta(ge=0, le=100)]
    rooms: dict[str, str | list[str]]
    doors: list[str] = []


def side_name(typed: str) -> str:
    if fold(typed) == "draw":
        raise Refusal("C6", f"A side cannot be called “{typed}”, which is a result")
    return checked_name(typed, "side")


def side_names(setup: Setup) -> list[str]:
    """In turn order."""
    others = setup.others if isinstance(setup, GroundSetup) else []
    names = [side_name(typed) for typed in (setup.attacker, setup.defender, *others)]
    if len({fold(name) for name in names}) < len(names):
        raise Refusal("C6", "The attacker, the defender and any others must be different sides")
    return names


def read_units(tables: list[dict[str, Any]], place: str) -> list[tuple[str, UnitType]]:
    """Each with its folded name."""
    units = []
    for number, table in enumerate(tables, 1):
        kind = {"kind": fold(table["kind"])} if isinstance(table.get("kind"), str) else {}
        unit = shaped(table | kind, UnitType, f"{place} {number}")
        units.append((fold(unit.name), msgspec.structs.replace(unit, name=checked_name(unit.name, "unit type"))))
    return units


def unit_table(tables: list[dict[str, Any]], of_forces: Sequence[list[dict[str, Any]]]) -> dict[str, UnitType]:
    """A battle's own figures come first. Otherwise the first to bring a type fixes it, and no newcomer changes it."""
    brought: dict[str, UnitType] = {}
    for number, of_force in enumerate(of_forces, 1):
        for key, unit in read_units(of_force, f"force {number}, unit"):
            brought.setdefault(key, unit)
    stock = {fold(name): unit for name, unit in UNITS.items()}
    return stock | brought | dict(read_units(tables, "unit"))


def battlefield(setup: GroundSetup | DeckSetup) -> GroundState:
    attacker, defender, *_ = side_names(setup)
    battle = GroundState(
        options=setup.options,
        title=checked_name(setup.map, "map") if setup.map else "",
        field=FieldPlan({}, (), ()),
        deck=None,
        units=unit_table(setup.unit, [force.unit for force in setup.force]),
        armoury=with_movement(read_armoury(setup.armoury), setup.movement),
        attacker=attacker,
        defender=defender,
    )
    if isinstance(setup, GroundSetup):
        battle.field = read_field(setup.terrain, setup.landing, setup.structure, battle.armoury)
    elif setup.systems > (most := setup.options.most_systems):
        raise Refusal("D1", f"Boarding needs systems at {most}% or less, and these are at {setup.systems:g}%")
    else:
        battle.deck, battle.systems, battle.stage = read_deck(setup.rooms, setup.doors), setup.systems, Stage.READY
    for site in battle.field.sites:
        hp = Decimal(battle.armoury.structures[site.type].hp)
        battle.structures[site.name] = Structure(
            id=battle.new_id(),
            name=site.name,
            type=site.type,
            at=site.at,
            hp=hp,
            holder=defender,
            own_figures=battle.armoury.structure.get(site.type),
        )
    for typed in setup.ruined if isinstance(setup, GroundSetup) else ():
        if not (found := Names("structure", battle.structures).whole(typed)):
            raise FormatError(f"ruined: there is no structure called “{typed[:60]}”")
        battle.structures[found[0]].hp = Decimal(0)
    return battle
