"""Ships enter a battle: from the setup, as reinforcements, or back from a linked battle."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, to_builtins

from battles.engine import endings, limits
from battles.engine.armoury import Changes
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import Names, enlisted, tidy
from battles.engine.protocol import Fact, Seat, Step, Table
from battles.engine.resolution import Resolution
from battles.engine.shapes import Figure, PictureAddress, PositiveFigure, shaped
from ships.boarding import parties
from ships.boarding.barracks import Troops, quartered
from ships.rules.power.armoury import read_armoury
from ships.rules.power.boarders import take_result
from ships.rules.power.corrections import apply_corrections
from ships.rules.power.damage import take_stock
from ships.rules.power.figures import GENERATORS, SYSTEMS, Figures, Options
from ships.rules.power.fitting import fitted
from ships.rules.power.pacing import is_awaited, move_on
from ships.rules.power.state import Command, PowerState, Ship, Status, seat_key
from ships.rules.power.stock import STOCK

CLASSES = {stock.name: stock for stock in STOCK}
CLASS_NAMES = Names("class", CLASSES)
WORD_FIELDS = {"shield_type", "emitter_type", "torpedoes", "borg", "pacing", "repairs", "accuracy"}


class Setup(Struct, forbid_unknown_fields=True):
    options: dict[str, Any] = {}
    armoury: dict[str, Changes] = {}
    ship: Annotated[list[dict[str, Any]], Meta(max_length=limits.UNITS)] = []


class Scars(Struct, kw_only=True, forbid_unknown_fields=True):
    """What earlier battles have left of a ship (W8). What is left out is whole."""

    hull: PositiveFigure | None = None
    crew: Figure | None = None
    systems: dict[Literal["emitters", "tubes", "generators", "engines", "transporters"], Figure] = {}


class ShipSpec(Struct, kw_only=True):
    """What a setup says of a ship, besides its figures."""

    name: str
    side: str
    id: str = ""
    stock: str = field(default="", name="class")
    class_name: str = ""
    outline: str = ""
    art: PictureAddress = ""
    armoury: dict[str, Changes] = {}  # kinds that it needs, if the battle lacks them
    enter_raised: bool = False
    troops: Troops = {}
    scars: Scars | None = None


def keeps_secrets(setup: Table) -> bool:
    return _lowered(setup.get("options", {})).get("pacing") == "sealed"


def assemble(setup: Table) -> Resolution[PowerState]:
    """The ships of a setup, however few."""
    listed = shaped(setup, Setup)
    options = shaped(_lowered(listed.options), Options, "options")
    resolution = Resolution(PowerState(options=options, armoury=read_armoury(listed.armoury), ships={}))
    for number, table in enumerate(listed.ship, 1):
        _enter(resolution, table, f"ship {number}")
    return resolution


def start(setup: Table, dice: Dice) -> Step[PowerState]:
    resolution = assemble(setup)
    endings.require_two_sides(ship.side for ship in resolution.battle.ships.values())
    battle = resolution.battle
    on_the_clock = f"on the {battle.options.step_minutes}-minute clock"
    pace = {"clock": on_the_clock, "rounds": "in rounds", "sealed": "in sealed rounds"}[battle.options.pacing]
    resolution.report(battle.pacing_rule, f"The battle begins, {pace}", EVERYONE, Weight.DECISIVE)
    resolution.dice = dice
    move_on(resolution)
    return resolution.step()


def join(battle: PowerState, table: Table, dice: Dice, now: int) -> Step[PowerState]:
    if battle.winner:
        raise Refusal("C6", "The fight is over")
    if len(battle.ships) >= limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} ships")
    resolution = Resolution(battle, now, dice)
    ship = _enter(resolution, table, "join")
    resolution.report("C9", f"{ship.name} joins the battle for {ship.side}", EVERYONE, Weight.NOTABLE)
    return resolution.step()


def leave(battle: PowerState, unit: str, dice: Dice, now: int) -> Step[PowerState]:
    resolution = Resolution(battle, now, dice)
    ship = resolution.battle.ships[unit]
    if battle.winner or not ship.fighting:
        raise Refusal("C9", f"{ship.name} is not fighting, so it cannot leave for another battle")
    if boarding := parties.go_aboard(resolution.battle.ships, ship):
        resolution.events.append(boarding)
    else:
        resolution.report("C9", f"{ship.name} is out of this fight until another is decided", EVERYONE, Weight.NOTABLE)
    ship.status, ship.pursuing = Status.AWAY, ""
    move_on(resolution)
    return resolution.step()


def come_back(battle: PowerState, unit: str, facts: Mapping[str, Fact], dice: Dice, now: int) -> Step[PowerState]:
    resolution = Resolution(battle, now, dice)
    ship = resolution.battle.ships[unit]
    if ship.status is not Status.AWAY:
        raise Refusal("C9", f"{ship.name} is not away")
    ship.status = Status.ENGAGED
    if party := ship.barracks.boarders:
        facts = take_result(resolution, ship, party, facts)
    else:
        resolution.report("C9", f"{ship.name} is back", EVERYONE, Weight.NOTABLE)
    apply_corrections(resolution, facts)
    take_stock(resolution, ship)
    move_on(resolution)
    return resolution.step()


def seats(battle: PowerState) -> list[Seat]:
    on_the_clock = not battle.by_rounds and not battle.stands_still
    return [
        Seat(
            key=seat_key(ship.id, number),
            name=ship.name,
            unit=ship.id,
            unit_name=ship.name,
            side=command.side,
            active=number == len(ship.commands),
            awaited=number == len(ship.commands) and is_awaited(battle, ship),
            heir_of=command.sent_by,
            power=ship.power if number == len(ship.commands) and on_the_clock else None,
            full_power=ship.figures.power,
        )
        for ship in battle.ships.values()
        for number, command in enumerate(ship.commands, 1)
    ]


def _enter(resolution: Resolution[PowerState], table: Table, place: str) -> Ship:
    """P1 and P2."""
    ships = resolution.battle.ships
    entry = shaped(table, ShipSpec, place)
    if entry.armoury:
        resolution.battle.armoury = resolution.battle.armoury.adding(entry.armoury, f"{place}, armoury")
    figures, class_name, outline = built(table, place)
    figures = fitted(figures, resolution.battle.armoury, place)
    name, side = enlisted(entry.name, entry.side, ((ship.name, ship.side) for ship in ships.values()))
    if entry.id in ships:
        raise FormatError(f"{place}, id: {entry.id!r} is already another ship’s")
    ship = Ship(
        id=entry.id or next(key for number in count(len(ships) + 1) if (key := str(number)) not in ships),
        name=name,
        class_name=class_name,
        outline=outline,
        art=entry.art,
        figures=figures,
        commands=(Command(side),),
        status=Status.ENGAGED if figures.crew else Status.DERELICT,
        borg=figures.borg,
        power=figures.power,
        battery=figures.battery,
        shields=figures.shields,
        hull=figures.hull,
        systems=dict.fromkeys(SYSTEMS, figures.system_hp),
        crew=figures.crew,
        lowest_hull=figures.hull,
        counted_crew=figures.crew,
        counted_hull=figures.hull,
        barracks=quartered(side, entry.troops),
        spent_at=resolution.now,
    )
    if entry.scars:
        _scar(ship, entry.scars, place)
    ships[ship.id] = ship
    resolution.report("P1", f"{name} enters with {figures.power:,} power and {figures.battery:,} in reserve", EVERYONE)
    if entry.enter_raised and figures.shields and ship.fighting and ship.works(GENERATORS):
        cost = resolution.battle.armoury.raising_cost(figures)
        if cost > ship.power:
            raise Refusal("P2", f"To enter with shields up, {name} needs {cost:,} power, has {ship.power:,}")
        ship.power, ship.raised = ship.power - cost, True
        resolution.report("P2", f"{name} enters with shields up, for {cost:,} power", EVERYONE)
    return ship


def _scar(ship: Ship, scars: Scars, place: str) -> None:
    figures = ship.figures
    if (scars.hull or 0) > figures.hull or any(points > figures.system_hp for points in scars.systems.values()):
        raise FormatError(f"{place}, scars: the most is {figures.hull:,} hull, and {figures.system_hp:,} for a system")
    ship.hull = ship.lowest_hull = scars.hull or figures.hull
    ship.systems.update(scars.systems.items())
    ship.recount(figures.crew if scars.crew is None else scars.crew)
    ship.entered_with = ship.hull, ship.crew
    ship.status = Status.ENGAGED if ship.crew else Status.DERELICT


def built(table: Table, place: str) -> tuple[Figures, str, str]:
    """A ship's figures, class name and outline. Its own fields override those of its stock class."""
    entry = shaped(table, ShipSpec, place)
    own = _lowered({name: value for name, value in table.items() if name not in ShipSpec.__struct_encode_fields__})
    class_name = tidy(entry.class_name)[: limits.NAME_CHARACTERS]
    if not entry.stock:
        return shaped(own, Figures, place), class_name, entry.outline
    found = CLASS_NAMES.whole(entry.stock)
    if not found:
        raise FormatError(f"{place}, class: no stock class is called {entry.stock!r}; try {', '.join(CLASSES)}")
    stock = CLASSES[found[0]]
    figures = shaped(to_builtins(stock.figures) | own, Figures, place)
    return figures, class_name or stock.name, entry.outline or stock.outline


def _lowered(table: Table) -> dict[str, Any]:
    """The game's own words may be written in any case."""

    def lower(value: Any) -> Any:
        if isinstance(value, list):
            return [lower(word) for word in value]
        return (value.strip().lower() or None) if isinstance(value, str) else value

    return {name: lower(value) if name in WORD_FIELDS else value for name, value in table.items()}
