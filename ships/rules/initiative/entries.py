"""A setup's tables become ships."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from battles.engine import limits
from battles.engine.errors import FormatError, Refusal
from battles.engine.names import Names, checked_name, enlisted, fold, tidy
from battles.engine.protocol import Table
from battles.engine.shapes import Figure, PictureAddress, PositiveFigure, shaped
from battles.engine.squares import read_square
from ships.boarding.barracks import Troops, quartered
from ships.rules.initiative.armoury import read_armoury
from ships.rules.initiative.deployment import station
from ships.rules.initiative.figures import Build, Figures
from ships.rules.initiative.state import InitiativeState, Options, Ship
from ships.rules.initiative.stock import STOCK

STOCK_CLASSES = {stock.name: stock for stock in STOCK}


class Setup(Struct, forbid_unknown_fields=True):
    options: dict[str, Any] = {}
    armoury: dict[str, Any] = {}
    sides: Annotated[list[str], Meta(max_length=limits.UNITS)] = []
    ship: Annotated[list[dict[str, Any]], Meta(max_length=limits.UNITS)] = []


class Scars(Struct, frozen=True, forbid_unknown_fields=True):
    """What earlier battles have left of a ship (W8). What is left out is whole."""

    hull: PositiveFigure | None = None
    missiles: Figure | None = None
    disabled: tuple[str, ...] = ()


class ShipSpec(Build, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    side: str
    at: str = ""
    class_name: str = ""
    outline: str = "frigate"
    art: PictureAddress = ""
    troops: Troops = {}
    scars: Scars = Scars()
    id: str = ""


def read_setup(setup: Table) -> tuple[InitiativeState, list[ShipSpec]]:
    """A battle with no ships yet, and the ships to enter in it."""
    listed = shaped(setup, Setup)
    words = {name: value.strip().lower() if isinstance(value, str) else value for name, value in listed.options.items()}
    sides = {fold(side): checked_name(side, "side") for side in listed.sides}
    options = shaped(words, Options, "options")
    battle = InitiativeState(options=options, armoury=read_armoury(listed.armoury), sides=tuple(sides.values()))
    return battle, [read_entry(table, f"ship {number}") for number, table in enumerate(listed.ship, 1)]


def read_entry(table: Mapping[str, Any], place: str) -> ShipSpec:
    """`class` brings a stock class's figures. A ship that has its own hull may be of any class."""
    own = {field: value for field, value in table.items() if field != "class"}
    named = shaped(table.get("class", ""), str, f"{place}, class")
    if found := Names("class", STOCK_CLASSES).whole(named):
        stock = STOCK_CLASSES[found[0]]
        own = {**to_builtins(stock.figures), "class_name": stock.name, "outline": stock.outline, **own}
    elif named and "hull" not in own:
        raise FormatError(f"{place}, class: no class is called {named!r}; try {', '.join(STOCK_CLASSES)}")
    return shaped({"class_name": named} | own, ShipSpec, place)


def enter(battle: InitiativeState, entry: ShipSpec, rivals: Iterable[Ship]) -> Ship:
    """Add a ship that only its own side sees, and whose name is none of its rivals'."""
    ships = battle.ships
    name, side = enlisted(entry.name, entry.side, ((other.name, other.side) for other in rivals))
    side = next((known for known in battle.sides if fold(known) == fold(side)), side)
    if side not in battle.sides:
        battle.sides += (side,)
    if len(ships) >= limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} ships")
    if entry.id in ships:
        raise FormatError(f"{name}, id: {entry.id!r} is already another ship’s")
    key = entry.id or next(str(number) for number in count(len(ships) + 1) if str(number) not in ships)
    scars = entry.scars
    hull, missiles = scars.hull or entry.hull, entry.missiles if scars.missiles is None else scars.missiles
    if hull > entry.hull or missiles > entry.missiles:
        raise FormatError(f"{name}, scars: the most is {entry.hull:,} hull and {entry.missiles:,} missiles")
    disabled = [battle.armoury.subsystem_key(word, f"{name}, scars, disabled") for word in scars.disabled]
    ships[key] = Ship(
        id=key,
        name=name,
        side=side,
        class_name=tidy(entry.class_name),
        outline=entry.outline,
        art=entry.art,
        figures=Figures(**{field: getattr(entry, field) for field in Figures.__struct_fields__}),
        at=read_square(entry.at, "I16") if entry.at else station(battle, side),
        hull=hull,
        lowest_hull=hull,
        missiles=missiles,
        barracks=quartered(side, entry.troops),
        disabled=tuple(subsystem for subsystem in entry.subsystems if subsystem in disabled),
    )
    battle.seen_by[key] = (side,)
    battle.registries[key] = tuple(filter(None, map(tidy, entry.registry)))
    return ships[key]
