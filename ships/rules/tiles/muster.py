"""Ships enter a battle: from the setup, as reinforcements, or back from a linked battle."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from battles.engine import endings, limits
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Throw, Weight
from battles.engine.names import Names, enlisted, tidy
from battles.engine.protocol import Fact, Step, Table
from battles.engine.resolution import Resolution
from battles.engine.shapes import PictureAddress, shaped
from ships.boarding import parties
from ships.boarding.barracks import Troops, quartered
from ships.rules.tiles.armoury import read_armoury
from ships.rules.tiles.boarders import take_result
from ships.rules.tiles.design import read_design
from ships.rules.tiles.ending import BEST_SKILL, breaking_point, leave_fight
from ships.rules.tiles.facts import apply_corrections, set_cells
from ships.rules.tiles.grid import Side
from ships.rules.tiles.officers import take_stations
from ships.rules.tiles.parts import FIGHTER
from ships.rules.tiles.plan import tile
from ships.rules.tiles.round import move_on
from ships.rules.tiles.state import Job, Officer, Options, Ship, Status, TileState
from ships.rules.tiles.stock import STOCK
from ships.rules.tiles.survey import require_armor_depth, require_legal

STOCK_DESIGNS = {stock.name: stock for stock in STOCK}


class Setup(Struct, forbid_unknown_fields=True):
    options: dict[str, Any] = {}
    armoury: dict[str, Any] = {}
    ship: Annotated[list[dict[str, Any]], Meta(max_length=limits.UNITS)] = []


class Skills(Struct, forbid_unknown_fields=True):
    engineer: int | None = None
    logistics: int | None = None
    medical: int | None = None
    gunnery: int | None = None
    pilot: int | None = None


class Scars(Struct, forbid_unknown_fields=True):
    """What earlier battles have done to a ship (W8)."""

    lost: list[str] = []
    dented: list[str] = []


class ShipSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    side: str
    design: str | list[str] = ""
    stock: str = ""
    art: PictureAddress = ""
    facing: str = "bow"
    skills: Skills | None = None
    troops: Troops = {}
    scars: Scars | None = None
    carrier: str = ""
    fighters: list[dict[str, Any]] = []  # a short way to write ships whose carrier is this one
    id: str = ""


def assemble(setup: Table, dice: Dice | None = None) -> Resolution[TileState]:
    """The ships of a setup, however few. With no dice, skills that are left out stay unrolled."""
    listed = shaped(setup, Setup)
    words = {name: value.strip().lower() if isinstance(value, str) else value for name, value in listed.options.items()}
    options = shaped(words, Options, "options")
    resolution = Resolution(TileState(options=options, armoury=read_armoury(listed.armoury), ships={}))
    _enter(resolution, [(table, f"ship {number}") for number, table in enumerate(listed.ship, 1)], dice)
    return resolution


def start(setup: Table, dice: Dice) -> Step[TileState]:
    endings.require_two_sides(ship.side for ship in assemble(setup).battle.ships.values())
    resolution = assemble(setup, dice)
    resolution.report(
        "T4", "The battle begins, and orders for round 1 are sealed as they come", EVERYONE, Weight.DECISIVE
    )
    return resolution.step()


def join(battle: TileState, table: Table, dice: Dice, now: int) -> Step[TileState]:
    if battle.winner:
        raise Refusal("C6", "The battle is over")
    _enter(Resolution(battle), [(table, "join")], None)  # so that a refusal rolls nothing
    resolution = Resolution(battle)
    ship = _enter(resolution, [(table, "join")], dice)[0]
    resolution.report("C9", f"{ship.name} joins the battle for {ship.side}", EVERYONE, Weight.NOTABLE)
    return resolution.step()


def leave(battle: TileState, unit: str, dice: Dice, now: int) -> Step[TileState]:
    resolution = Resolution(battle)
    ship = resolution.battle.ships[unit]
    if battle.winner or not ship.fighting:
        raise Refusal("C9", f"{ship.name} is not fighting, so it cannot leave for another battle")
    if boarding := parties.go_aboard(resolution.battle.ships, ship):
        resolution.events.append(boarding)
    else:
        resolution.report("C9", f"{ship.name} is out of this fight until another is decided", EVERYONE, Weight.NOTABLE)
    leave_fight(resolution, ship, Status.AWAY)
    move_on(resolution, battle, dice)
    return resolution.step()


def come_back(battle: TileState, unit: str, facts: Mapping[str, Fact], dice: Dice, now: int) -> Step[TileState]:
    resolution = Resolution(battle)
    ship = resolution.battle.ships[unit]
    if ship.status is not Status.AWAY:
        raise Refusal("C9", f"{ship.name} is not away")
    for other in resolution.battle.ships.values():
        if unit in (other.id, other.carrier) and other.status is Status.AWAY:
            other.status = Status.FIGHTING
    if party := ship.barracks.boarders:
        facts = take_result(resolution, ship, party, facts)
    else:
        resolution.report("C9", f"{ship.name} is back", EVERYONE, Weight.NOTABLE)
    apply_corrections(resolution, facts)
    move_on(resolution, battle, dice)
    return resolution.step()


def _enter(resolution: Resolution[TileState], tables: list[tuple[Table, str]], dice: Dice | None) -> list[Ship]:
    battle, entries = resolution.battle, []
    for table, place in tables:
        entry = shaped(table, ShipSpec, place)
        entries.append((entry, place))
        for number, fighter in enumerate(entry.fighters, 1):
            where = f"{place}, fighters {number}"
            # Where ships bring their own ids, a fighter must not take the number of one that comes later.
            key = {"id": f"{entry.id}-{number}"} if entry.id else {}
            entries.append(
                (shaped(key | fighter | {"side": entry.side, "carrier": entry.name}, ShipSpec, where), where)
            )
    if len(battle.ships) + len(entries) > limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} ships, fighters included")
    ships = [_build(battle, entry, place) for entry, place in entries]
    for ship, (entry, _) in zip(ships, entries, strict=True):
        if entry.carrier:
            _embark(battle, ship, entry.carrier)
        else:
            _commission(resolution, ship, entry.skills or Skills(), dice)
    _require_budget(battle)
    take_stations(battle)
    return ships


def _build(battle: TileState, entry: ShipSpec, place: str) -> Ship:
    ships = battle.ships
    name, side = enlisted(entry.name, entry.side, ((ship.name, ship.side) for ship in ships.values()))
    text = "\n".join(entry.design) if isinstance(entry.design, list) else entry.design
    if entry.stock and not text:
        found = Names("design", STOCK_DESIGNS).whole(entry.stock)
        if not found:
            raise FormatError(f"{place}, stock: no design is called {entry.stock!r}; try {', '.join(STOCK_DESIGNS)}")
        text = STOCK_DESIGNS[found[0]].text
    try:
        design = read_design(text)
    except Refusal as refusal:
        raise Refusal(refusal.rule, f"{name}’s design: {refusal.reason}") from None
    require_legal(design, name)
    if battle.options.armor_depth:
        require_armor_depth(battle.armoury, design, name, battle.options.armor_depth)
    if entry.id in ships:
        raise FormatError(f"{place}, id: {entry.id!r} is already another ship’s")
    key = entry.id or next(str(number) for number in count(len(ships) + 1) if str(number) not in ships)
    facing = shaped(entry.facing.strip().lower(), Side, f"{place}, facing")
    ships[key] = Ship(id=key, name=name, side=side, text=design.text, facing=facing, art=entry.art)
    ships[key].barracks = quartered(side, entry.troops)
    if entry.scars:
        _scar(ships[key], entry.scars)
    return ships[key]


def _scar(ship: Ship, scars: Scars) -> None:
    for kind, names in (("lost", scars.lost), ("dented", scars.dented)):
        set_cells(ship, kind, frozenset(tile(ship, name.strip().upper(), "T1") for name in names))
    if len(ship.lost) >= breaking_point(ship):
        raise Refusal("T22", f"{ship.name} has lost {len(ship.lost)} of {len(ship.design.tiles)} tiles, and is a wreck")


def _embark(battle: TileState, fighter: Ship, carrier_name: str) -> None:
    """T21."""
    found = Names("ship", (ship.name for ship in battle.ships.values())).whole(tidy(carrier_name))
    carrier = battle.named(found[0]) if found else None
    if fighter.design.class_name != FIGHTER:
        raise Refusal("T21", f"Only a fighter has a carrier, and {fighter.name} is a {fighter.design.class_name}")
    if not carrier or carrier.side != fighter.side or not carrier.fighting or carrier.design.class_name == FIGHTER:
        raise Refusal(
            "T21", f"{fighter.name}’s carrier must be a larger ship of its own side, and “{carrier_name}” is not"
        )
    if fighter.barracks.aboard:
        raise Refusal("B1", f"{fighter.name} is a carrier’s fighter, and has no room for infantry")
    fighter.carrier = carrier.id


def _commission(resolution: Resolution[TileState], ship: Ship, skills: Skills, dice: Dice | None) -> None:
    """T5."""
    floor, throws = resolution.battle.options.skill_floor, []
    ship.officers = {Job.CAPTAIN: Officer(0)}
    for job in list(Job)[1:]:
        skill = getattr(skills, job)
        if skill is not None and not 1 <= skill <= BEST_SKILL:
            raise Refusal("T5", f"Skills run from 1 to {BEST_SKILL}, and {ship.name}’s {job} skill is {skill:,}")
        if skill is None and dice:
            throws.append(Throw(10, dice.roll("skill", ship.id, 10), str(job)))
            skill = max(floor, throws[-1].value)
        ship.officers[job] = Officer(skill or floor)
    crew = ", ".join(f"{job} {officer.skill}" for job, officer in ship.officers.items() if officer.skill)
    resolution.report(
        "T5", f"{ship.name}, a {ship.design.class_name} of {ship.tiles} tiles, has {crew}", EVERYONE, throws=throws
    )


def _require_budget(battle: TileState) -> None:
    budget, totals = battle.options.tile_budget, Counter[str]()
    for ship in battle.ships.values():
        totals[ship.side] += len(ship.design.tiles)
        if budget and totals[ship.side] > budget:
            raise Refusal(
                "T1", f"A side can have {budget:,} tiles, and {ship.name} brings {ship.side} to {totals[ship.side]:,}"
            )
