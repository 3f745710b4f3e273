"""The stock tables: units, movement and structures. A battle file's `[[unit]]` and `movement` have these shapes."""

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


class Terrain(StrEnum):
    CLEAR = "clear"
    LIGHT_FOREST = "light-forest"
    HEAVY_FOREST = "heavy-forest"
    HILLS = "hills"
    WATER = "water"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


class UnitType(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    attack: Strength
    range: Figure
    hp: PositiveFigure
    kind: Kind


class Movement(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """One kind's row of the movement table: its rating, and its percentage in each terrain."""

    move: Strength
    clear: Percent
    light_forest: Percent
    heavy_forest: Percent
    hills: Percent
    water: Percent

    def percent(self, terrain: Terrain) -> int:
        match terrain:
            case Terrain.CLEAR:
                return self.clear
            case Terrain.LIGHT_FOREST:
                return self.light_forest
            case Terrain.HEAVY_FOREST:
                return self.heavy_forest
            case Terrain.HILLS:
                return self.hills
            case Terrain.WATER:
                return self.water


class StructureType(Struct, frozen=True):
    name: str
    label: str
    hp: int
    crew: int
    attack: int = 0
    range: int = 0
    targets: tuple[Kind, ...] = ()

    @property
    def is_gun(self) -> bool:
        return bool(self.targets)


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

MOVEMENT = {
    Kind.INFANTRY: Movement(2, 100, 100, 50, 50, 0),
    Kind.WALKER: Movement(3, 100, 75, 50, 75, 0),
    Kind.WHEELED: Movement(4, 100, 50, 0, 50, 0),
    Kind.REPULSOR: Movement(5, 100, 50, 0, 75, 100),
    Kind.AIR: Movement(2, 100, 100, 100, 100, 100),
}

COMMAND_CENTER = "command-center"
POWER_GENERATOR = "power-generator"
SHIELD_GENERATOR = "shield-generator"
GUN_CONTROL = "gun-control"
BUNKER = "bunker"
OBJECTIVES = (COMMAND_CENTER, POWER_GENERATOR)

STRUCTURES = {
    structure.name: structure
    for structure in (
        StructureType(COMMAND_CENTER, "command center", 5000, 25),
        StructureType(POWER_GENERATOR, "power generator", 4000, 25),
        StructureType(SHIELD_GENERATOR, "shield generator", 500, 20),
        StructureType(GUN_CONTROL, "gun control", 7000, 30),
        StructureType(BUNKER, "bunker", 750, 0),
        StructureType("anti-infantry-gun", "anti-infantry gun", 500, 5, 50, 4, (Kind.INFANTRY,)),
        StructureType("anti-vehicle-gun", "anti-vehicle gun", 500, 5, 100, 4, VEHICLES),
        StructureType("anti-air-gun", "anti-air gun", 500, 5, 50, 4, (Kind.AIR,)),
    )
}

LANDING = "A19:T20"
