"""The kinds of weapon and shield, the prices of repairs and the systems' names. The stock ones are the source's."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from battles.engine.armoury import Changes, Kinds
from battles.engine.errors import FormatError
from battles.engine.shapes import PositiveFigure
from ships.rules.power.figures import HULL, SHIELDS, SYSTEMS, Bank, Figures

D20 = Annotated[int, Meta(ge=1, le=20)]


class _Kind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str


class Torpedo(_Kind, frozen=True, kw_only=True):
    noun: Annotated[str, Meta(pattern=r"\A[^\W\d_]{1,20}\Z")] = "torpedo"
    damage: PositiveFigure
    power: PositiveFigure
    hits_on: D20 = 14

    @property
    def title(self) -> str:
        return self.name if self.name.casefold().endswith(self.noun.casefold()) else f"{self.name} {self.noun}"


class Emitter(_Kind, frozen=True, kw_only=True):
    """It does `damage` for each `power` that a shot takes."""

    damage: PositiveFigure = 2
    power: PositiveFigure = 1
    hits_on: D20 = 17
    rapid: bool = False  # it fires as often as there is power (P5), and not once a turn (P4)

    @property
    def rule(self) -> str:
        return "P5" if self.rapid else "P4"

    @property
    def look(self) -> str:
        return "bolt" if self.rapid else "beam"

    def power_for(self, damage: int) -> int:
        return -(-damage * self.power // self.damage)

    def damage_at(self, power: int, bank: Bank) -> int:
        return min(power * self.damage // self.power, bank.emitter_damage)


class Shield(_Kind, frozen=True, kw_only=True):
    raising_percent: Annotated[float, Meta(ge=0, le=100)] = 7.5  # of its full strength, in power
    repair_power: PositiveFigure = 1  # for a point


class Repair(_Kind, frozen=True, kw_only=True):
    points: PositiveFigure = 1
    power: PositiveFigure

    def cost(self, points: int) -> int:
        return -(-points * self.power // self.points)

    def bought_with(self, power: int) -> int:
        return power * self.points // self.power


class System(_Kind, frozen=True, kw_only=True):
    plural: bool = True

    @property
    def are(self) -> str:
        return f"{self.name} are" if self.plural else f"{self.name} is"


TORPEDOES = Kinds(
    "torpedo",
    {
        "spatial": Torpedo(name="spatial", damage=10, power=3),
        "photonic": Torpedo(name="photonic", damage=15, power=4),
        "photon": Torpedo(name="photon", damage=25, power=5),
    },
    is_open=True,
    reserved=("aft",),
)
EMITTER_KINDS = Kinds(
    "emitter", {"beam": Emitter(name="beam"), "bolt": Emitter(name="bolt", hits_on=12, rapid=True)}, is_open=True
)
SHIELD_KINDS = Kinds(
    "shield",
    {"deflector": Shield(name="deflector"), "plating": Shield(name="plating", raising_percent=5, repair_power=2)},
    is_open=True,
)
REPAIRS = Kinds(
    "repair",
    {
        "hull": Repair(name="hull", power=4),
        "system": Repair(name="system", points=2, power=1),
        "restart": Repair(name="restart", power=5),
    },
)
SYSTEM_NAMES = Kinds("system", {key: System(name=key) for key in SYSTEMS}, reserved=(SHIELDS, HULL))
TABLES: dict[str, Kinds[Any]] = {
    "torpedo": TORPEDOES,
    "emitter": EMITTER_KINDS,
    "shield": SHIELD_KINDS,
    "repair": REPAIRS,
    "system": SYSTEM_NAMES,
}


class Armoury(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a battle has changed of the stock tables."""

    torpedo: dict[str, Torpedo] = {}
    emitter: dict[str, Emitter] = {}
    shield: dict[str, Shield] = {}
    repair: dict[str, Repair] = {}
    system: dict[str, System] = {}

    @property
    def torpedoes(self) -> Mapping[str, Torpedo]:
        return TORPEDOES.with_changes(self.torpedo)

    @property
    def emitters(self) -> Mapping[str, Emitter]:
        return EMITTER_KINDS.with_changes(self.emitter)

    @property
    def shields(self) -> Mapping[str, Shield]:
        return SHIELD_KINDS.with_changes(self.shield)

    @property
    def repairs(self) -> Mapping[str, Repair]:
        return REPAIRS.with_changes(self.repair)

    @property
    def systems(self) -> Mapping[str, System]:
        return SYSTEM_NAMES.with_changes(self.system)

    def name_of(self, part: str) -> str:
        """Of the shields, the hull or a system."""
        return self.system[part].name if part in self.system else part

    def raising_cost(self, figures: Figures) -> int:
        """P2."""
        return figures.shields * round(100 * self.shields[figures.shield_type].raising_percent) // 10_000

    def best_torpedo(self, figures: Figures) -> str:
        """Empty if it carries none."""
        torpedoes = self.torpedoes
        return max(figures.torpedoes, key=lambda key: torpedoes[key].damage, default="")

    def used_by(self, figures: Figures) -> dict[str, Changes]:
        """The kinds that a ship needs and the stock lacks, so that it can bring them to any battle."""
        used = {}
        for table, keys in figures.kinds().items():
            changes = to_builtins(self).get(table, {})
            if own := {key: changes[key] for key in keys if key not in TABLES[table].stock}:
                used[table] = own
        return used

    def adding(self, brought: Mapping[str, Changes], place: str) -> "Armoury":
        """A kind that the battle has already stays as it is."""
        held = to_builtins(self)
        for table, changes in to_builtins(read_armoury(brought, place)).items():
            new = {key: kind for key, kind in changes.items() if key not in TABLES[table].stock}
            held[table] = new | held.get(table, {})
        return read_armoury(held, place)


STOCK_ARMOURY = Armoury()


def read_armoury(given: Mapping[str, Changes], place: str = "armoury") -> Armoury:
    for table in given.keys() - TABLES.keys():
        raise FormatError(f"{place}: unknown field `{table}`; try {', '.join(TABLES)}")
    return Armoury(**{table: TABLES[table].read(changes, f"{place}, {table}") for table, changes in given.items()})
