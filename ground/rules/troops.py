"""Groups and ships enter a battle, from its setup or as reinforcements."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import Names, checked_name, fold
from battles.engine.protocol import Table
from battles.engine.resolution import Resolution
from battles.engine.shapes import shaped
from ground.rules.deployment import has_room
from ground.rules.field_plan import crew_name, name_key
from ground.rules.grid import read_square
from ground.rules.groups import enrol, names_in_use, spare_name
from ground.rules.movement import require_footing
from ground.rules.setup import Force, GroupEntry, ShipEntry
from ground.rules.state import GroundState, Group, Ship, Structure
from ground.rules.structures import relocate, require_entry
from ground.rules.tables import CREW, SQUADRON, Kind, UnitType
from ground.rules.turns import is_approaching

Entry = GroupEntry | ShipEntry


def entries(groups: Iterable[Table], ships: Iterable[Table], place: str = "") -> list[Entry]:
    return [
        *(shaped(table, GroupEntry, f"{place}group {number}") for number, table in enumerate(groups, 1)),
        *(shaped(table, ShipEntry, f"{place}ship {number}") for number, table in enumerate(ships, 1)),
    ]


def entries_of(force: Force, place: str) -> list[Entry]:
    side = {"side": force.side}
    return entries([table | side for table in force.group], [table | side for table in force.ship], f"{place}, ")


def known_side(typed: str, sides: Iterable[str]) -> str:
    sides = list(sides)
    if found := Names("side", sides).whole(typed):
        return found[0]
    raise Refusal("G1", f"There is no side called “{typed[:60]}”. The sides are {', '.join(sides)}")


def known_structure(battle: GroundState, typed: str) -> Structure:
    if found := Names("structure", battle.structures).whole(typed):
        return battle.structures[found[0]]
    raise Refusal("C1", f"There is no structure called “{typed[:60]}”")


def man_structures(battle: GroundState) -> None:
    unit = replace(battle.units[fold(CREW)], kind=Kind.INFANTRY)
    taken = names_in_use(battle)
    for structure in battle.structures.values():
        if structure.stands and (count := structure.figures.crew):
            crew = Group(
                id=battle.new_id(), name=crew_name(structure.name), side=structure.holder, unit=unit, count=count
            )
            crew.at, crew.inside, crew.is_crew = structure.at, structure.name, True
            enrol(battle, crew, taken)


def bring(resolution: Resolution[GroundState], listed: list[Entry], sides: Iterable[str]) -> list[Group | Ship]:
    """Those with names go first, so that a name that is made up never takes one of theirs."""
    spellings = {typed: known_side(typed, sides) for typed in dict.fromkeys(entry.side for entry in listed)}
    taken = names_in_use(resolution.battle)
    return [
        _group(resolution, entry, spellings[entry.side], taken)
        if isinstance(entry, GroupEntry)
        else _ship(resolution.battle, entry, spellings[entry.side])
        for entry in sorted(listed, key=lambda entry: entry.name is None)
    ]


def _unit(battle: GroundState, typed: str) -> UnitType:
    if unit := battle.units.get(fold(typed)) or battle.units.get(fold(typed).removesuffix("s")):
        return unit
    nearest = Names("unit type", (unit.name for unit in battle.units.values())).nearest(typed[:60])
    raise Refusal("G3", f"There is no unit type called “{typed[:60]}”. The nearest is {nearest}")


def _made_up(battle: GroundState, side: str, unit: UnitType, taken: dict[str, str]) -> str:
    if not battle.options.named_for_side:
        return spare_name(taken, unit.name)
    name = f"{side[: limits.NAME_CHARACTERS // 2].rstrip()} {unit.name}"
    return spare_name(taken, name[: limits.NAME_CHARACTERS].rstrip())


def _group(resolution: Resolution[GroundState], entry: GroupEntry, side: str, taken: dict[str, str]) -> Group:
    battle = resolution.battle
    unit = _unit(battle, entry.type)
    name = _made_up(battle, side, unit, taken) if entry.name is None else checked_name(entry.name, "group")
    group = Group(id=battle.new_id(), name=name, side=side, unit=unit, count=entry.count)
    if battle.deck and unit.kind is not Kind.INFANTRY:
        raise Refusal("D1", f"Only infantry fight aboard ship, and {name} is {unit.kind}")
    if group.flies and group.count != SQUADRON:
        raise Refusal("G6", f"A squadron has exactly {SQUADRON} fighters, and {name} has {group.count:,}")
    enrol(battle, group, taken)
    if entry.at or entry.inside:
        place(resolution, group, entry.at, entry.inside)
    elif not has_room(battle, group):
        ashore = "outside the landing zone" if side == battle.defender else "in the landing zone"
        zone = "aboard" if battle.deck else ashore
        raise Refusal("G1", f"{name} ({unit.kind}) could stand nowhere {zone}")
    return group


def place(resolution: Resolution[GroundState], group: Group, at: str, inside: str) -> None:
    """Where a setup or a GM says, whatever the zones."""
    battle = resolution.battle
    if is_approaching(battle, group.side):
        raise Refusal("D2", f"{group.name} enters at the breach, and cannot be placed before it")
    structure = known_structure(battle, inside) if inside else None
    square = structure.at if structure and not at else read_square(at)
    if structure and square != structure.at:
        raise Refusal("G7", f"{group.name} cannot be both at {square} and in {structure.name} at {structure.at}")
    require_footing(battle, group, square)
    if structure:
        require_entry(battle, group, structure)
    group.heading, group.progress, group.in_transit = "", 0, False
    relocate(resolution, group, square, structure.name if structure else "")


def _ship(battle: GroundState, entry: ShipEntry, side: str) -> Ship:
    if battle.deck:
        raise Refusal("D1", "No ship bombards a boarding action")
    name = checked_name(f"{side[:45]} ship {len(battle.ships) + 1}" if entry.name is None else entry.name, "ship")
    if any(name_key(other) == name_key(name) for other in battle.ships):
        raise Refusal("C1", f"Two ships are called “{name}”, and orders could not tell them apart")
    if len(battle.ships) >= limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} ships")
    turbolasers, strikes = Decimal(str(entry.turbolasers)), battle.options.strikes_a_ship
    battle.ships[name] = Ship(id=battle.new_id(), name=name, side=side, turbolasers=turbolasers, strikes_left=strikes)
    return battle.ships[name]
