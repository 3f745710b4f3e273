"""A ground battle or a boarding action, as it is stored."""

from copy import copy
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from battles.engine.events import Mark
from battles.engine.shapes import Figure, PositiveFigure
from ground.rules.armoury import Armoury
from ground.rules.deck_plan import DeckPlan
from ground.rules.field_plan import FieldPlan
from ground.rules.tables import (
    BUNKER,
    GUN_CONTROL,
    GUNS,
    OBJECTIVES,
    SHIELD_GENERATOR,
    STRUCTURES,
    Kind,
    StructureType,
    UnitType,
)

NONE = Decimal(0)


@lru_cache(maxsize=1024, typed=True)
def _as_written(figure: float) -> Decimal:
    return Decimal(str(figure))


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    stalemate_rounds: Figure = 20
    most_systems: Figure = 20  # D1's percentage
    named_for_side: bool = False  # a group with no name is called after its side as well as its type
    strikes_a_ship: PositiveFigure | None = None  # in the whole battle (G12)


class Stage(StrEnum):
    READY = "ready"
    LAUNCHED = "launched"
    CUTTING = "cutting"
    FIGHTING = "fighting"


class Status(StrEnum):
    FIGHTING = "fighting"
    AWAY = "away"
    ELIMINATED = "eliminated"
    SURRENDERED = "surrendered"
    WITHDRAWN = "withdrawn"


class Side(Struct, kw_only=True):
    id: str
    name: str
    force: str  # the name of what it brought
    status: Status = Status.FIGHTING
    lost: dict[str, int] = {}  # by unit type
    offers_draw: bool = False

    @property
    def is_in(self) -> bool:
        return self.status in (Status.FIGHTING, Status.AWAY)


class Group(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    side: str
    unit: UnitType
    count: int
    wound: Decimal = NONE
    at: str = ""  # empty until it is deployed
    inside: str = ""
    is_crew: bool = False
    in_transit: bool = False  # landed too late for the turn in play
    moved: bool = False
    fired: bool = False
    spent: int = 0  # of this turn's move, in its kind's ticks
    heading: str = ""  # the square that it is partway into
    progress: int = 0  # the ticks that it has paid towards that square

    @property
    def attack(self) -> Decimal:
        return _as_written(self.unit.attack) * self.count

    @property
    def hp(self) -> Decimal:
        return self.count * self.unit.hp - self.wound

    @property
    def flies(self) -> bool:
        return self.unit.kind is Kind.AIR

    @property
    def place(self) -> tuple[str, str]:
        return self.at, self.inside


class Structure(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    type: str
    at: str
    hp: Decimal
    holder: str
    fired: bool = False
    just_taken: bool = False
    own_figures: StructureType | None = None  # if the armoury has changed its type's

    @property
    def figures(self) -> StructureType:
        return self.own_figures or STRUCTURES[self.type]

    @property
    def is_gun(self) -> bool:
        return self.type in GUNS

    @property
    def targets(self) -> tuple[Kind, ...]:
        return GUNS.get(self.type, ())

    @property
    def stands(self) -> bool:
        return self.hp > 0


class Ship(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    side: str
    turbolasers: Decimal
    fired: bool = False
    strikes_left: int | None = None  # None for no limit

    @property
    def can_strike(self) -> bool:
        return not self.fired and self.strikes_left != 0


class GroundState(Struct, kw_only=True):
    options: Options
    title: str  # the map's
    field: FieldPlan  # on a deck, all clear and with no landing zone
    deck: DeckPlan | None
    units: dict[str, UnitType]
    armoury: Armoury
    attacker: str
    defender: str
    sides: dict[str, Side] = {}  # in turn order; these four are all by name
    groups: dict[str, Group] = {}
    structures: dict[str, Structure] = {}
    ships: dict[str, Ship] = {}
    serial: int = 0
    systems: float = 0
    stage: Stage = Stage.FIGHTING
    breach: str = ""
    round: int = 0  # 0 until the first turn
    turn: str = ""
    turns: int = 0  # how many have begun, deployments included
    countdown: int = 0
    countdown_began: int = 0  # in which turn
    last_change: int = 0  # the last round with a loss or a capture (C8)
    marks: tuple[Mark, ...] = ()  # of the last turn that had any
    marks_turn: int = 0
    winner: str = ""
    settled: bool = False

    def copy(self) -> "GroundState":
        """One that can be changed. The map and the tables never are."""
        twin = copy(self)
        twin.sides = {name: copy(side) for name, side in self.sides.items()}
        twin.groups = {name: copy(group) for name, group in self.groups.items()}
        twin.structures = {name: copy(structure) for name, structure in self.structures.items()}
        twin.ships = {name: copy(ship) for name, ship in self.ships.items()}
        return twin

    def new_id(self) -> str:
        self.serial += 1
        return str(self.serial)

    @property
    def is_suspended(self) -> bool:
        return any(side.status is Status.AWAY for side in self.sides.values())

    def living(self, side: str) -> list[Group]:
        return [group for group in self.groups.values() if group.side == side and group.count]

    def unplaced(self, side: str) -> list[Group]:
        """Those that it has to deploy now."""
        return [group for group in self.groups.values() if not group.at and self._is_due(group, side)]

    @staticmethod
    def _is_due(group: Group, side: str) -> bool:
        return group.side == side and group.count > 0 and not group.in_transit

    def on_map(self) -> list[Group]:
        """A side that is out of the fight has left it."""
        sides = {side.name for side in self.sides.values() if side.is_in}
        return [group for group in self.groups.values() if group.count and group.at and group.side in sides]

    def occupants(self, structure: Structure) -> list[Group]:
        name = structure.name
        inside = [group for group in self.groups.values() if group.inside == name]
        return [group for group in inside if group.count and self.sides[group.side].is_in]

    def in_bunker(self, group: Group) -> bool:
        return bool(group.inside) and self.structures[group.inside].type == BUNKER

    def of_type(self, *types: str) -> list[Structure]:
        return [structure for structure in self.structures.values() if structure.type in types]

    @property
    def objectives(self) -> list[Structure]:
        """None, on a map that lacks either kind (G14)."""
        found = self.of_type(*OBJECTIVES)
        return found if {structure.type for structure in found} == set(OBJECTIVES) else []

    @property
    def shielded(self) -> set[str]:
        """The squares under the bubble (G13)."""
        working = [
            structure
            for structure in self.of_type(SHIELD_GENERATOR)
            if structure.stands and structure.holder == self.defender
        ]
        return {structure.at for structure in working + self.of_type(*OBJECTIVES)} if working else set()

    def status_of(self, structure: Structure) -> str:
        if not structure.stands:
            return "destroyed"
        silenced = structure.is_gun and any(not control.stands for control in self.of_type(GUN_CONTROL))
        return "disabled" if silenced else "standing"
