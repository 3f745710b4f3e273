"""The stock tables: units, movement, terrain and structures, in the shapes that a battle file has them."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine import limits
from battles.engine.shapes import Figure, PositiveFigure

Strength = Annotated[float, Meta(ge=0, le=limits.FIGURE)]
Percent = Annotated[int, Meta(ge=0, le=1000)]  # 0 is impassable


class Kind(StrEnum):
    INFANTRY = "infantry"
    WALKER = "walker"
    WHEELED = "wheeled"
    REPULSOR = "repulsor"
    AIR = "air"


class Look(StrEnum):
    """Each is a texture in static/maps.svg."""

    CLEAR = "clear"
    LIGHT_FOREST = "light-forest"
    HEAVY_FOREST = "heavy-forest"
    HILLS = "hills"
    WATER = "water"
    SNOW = "snow"
    DESERT = "desert"
    CITY = "city"
    SWAMP = "swamp"
    LAVA = "lava"


class UnitType(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    attack: Strength
    range: Figure
    hp: PositiveFigure
    kind: Kind
    move: Strength | None = None  # None for its kind's


class Movement(Struct, frozen=True, forbid_unknown_fields=True):
    name: Kind  # reports and spreadsheets use it, so it cannot change
    move: Strength


class Terrain(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    look: Look = Look.CLEAR
    mark: str = ""  # in a map's text
    infantry: Percent = 100
    walker: Percent = 100
    wheeled: Percent = 100
    repulsor: Percent = 100
    air: Percent = 100

    def percent(self, kind: Kind) -> int:
        return int(getattr(self, kind))


class StructureType(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hp: PositiveFigure
    crew: Figure
    attack: Figure = 0
    range: Figure = 0


def exact(figure: float) -> Fraction:
    """A figure as it was written: 0.1 is a tenth."""
    return Fraction(str(figure))


VEHICLES = (Kind.WALKER, Kind.WHEELED, Kind.REPULSOR)
CREW = "Standard Infantry"
SQUADRON = 12

UNITS = {
    unit.name: unit
    for unit in (
        UnitType("Droid Infantry", 1.5, 1, 2, Kind.INFANTRY),
        UnitType("Droid Speeder", 3, 2, 10, Kind.REPULSOR),
        UnitType("AT-PT", 5, 2, 25, Kind.WALKER),
        UnitType("Chariot Battle Tank", 15, 3, 30, Kind.REPULSOR),
        UnitType("Battle Tank", 25, 3, 75, Kind.WHEELED),
        UnitType("Republic Walker", 35, 4, 125, Kind.WALKER),
        UnitType("Sith Warrior", 2, 0, 5, Kind.INFANTRY),
        UnitType("Personal Body Suit", 5, 1, 25, Kind.WALKER),
        UnitType("Tank Droid", 15, 3, 30, Kind.WHEELED),
        UnitType("Dark Wings", 25, 4, 70, Kind.REPULSOR),
        UnitType("Sith Battle Crawler", 40, 3, 100, Kind.WHEELED),
        UnitType(CREW, 1, 1, 2, Kind.INFANTRY),
        UnitType("Fighter", 5, 0, 10, Kind.AIR),
    )
}

MOVEMENT: dict[str, Movement] = {
    Kind.INFANTRY.value: Movement(Kind.INFANTRY, 2),
    Kind.WALKER.value: Movement(Kind.WALKER, 3),
    Kind.WHEELED.value: Movement(Kind.WHEELED, 4),
    Kind.REPULSOR.value: Movement(Kind.REPULSOR, 5),
    Kind.AIR.value: Movement(Kind.AIR, 2),
}

CLEAR = "clear"  # what every square is, until it is painted
TERRAINS = {
    CLEAR: Terrain("clear", Look.CLEAR, ".", 100, 100, 100, 100, 100),
    "light-forest": Terrain("light forest", Look.LIGHT_FOREST, "L", 100, 75, 50, 50, 100),
    "heavy-forest": Terrain("heavy forest", Look.HEAVY_FOREST, "F", 50, 50, 0, 0, 100),
    "hills": Terrain("hills", Look.HILLS, "H", 50, 75, 50, 75, 100),
    "water": Terrain("water", Look.WATER, "W", 0, 0, 0, 100, 100),
}

COMMAND_CENTER = "command-center"
POWER_GENERATOR = "power-generator"
SHIELD_GENERATOR = "shield-generator"
GUN_CONTROL = "gun-control"
BUNKER = "bunker"
ANTI_AIR_GUN = "anti-air-gun"
OBJECTIVES = (COMMAND_CENTER, POWER_GENERATOR)
GUNS = {"anti-infantry-gun": (Kind.INFANTRY,), "anti-vehicle-gun": VEHICLES, ANTI_AIR_GUN: (Kind.AIR,)}  # and targets
GUN_HOLDERS = 5

STRUCTURES = {
    COMMAND_CENTER: StructureType("command center", 5000, 25),
    POWER_GENERATOR: StructureType("power generator", 4000, 25),
    SHIELD_GENERATOR: StructureType("shield generator", 500, 20),
    GUN_CONTROL: StructureType("gun control", 7000, 30),
    BUNKER: StructureType("bunker", 750, 0),
    "anti-infantry-gun": StructureType("anti-infantry gun", 500, 5, 50, 4),
    "anti-vehicle-gun": StructureType("anti-vehicle gun", 500, 5, 100, 4),
    ANTI_AIR_GUN: StructureType("anti-air gun", 500, 5, 50, 4),
}

LANDING = "A19:T20"
