"""The components' names and figures. A setup's `armoury` may change them, but none that makes a design legal."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine.armoury import Changes, Kinds
from battles.engine.shapes import shaped
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.grid import cell_name

MOST_DAMAGE = 10
MOST_SHOTS = 6
MOST_SPLASH = 2  # enough for armor
MOST_ATTEMPTS = 10
WHOLE_WEAPONS = {"rail": "railgun", "torpedo bay": "torpedo"}  # what linked tiles of these stock names make


class Component(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str


class System(Component, frozen=True, kw_only=True, forbid_unknown_fields=True):
    attempts: Annotated[int, Meta(ge=1, le=MOST_ATTEMPTS)]  # a round, for each working tile


class Arm(Component, frozen=True, kw_only=True, forbid_unknown_fields=True):
    damage: Annotated[int, Meta(ge=1, le=MOST_DAMAGE)] = 1  # of one shot, for each working tile
    shots: Annotated[int, Meta(ge=1, le=MOST_SHOTS)] = 1  # a round; a drone bay's are its drones
    splash: Annotated[int, Meta(ge=0, le=MOST_SPLASH)] = 0  # to each neighbour of the tile that is struck
    pierces_armor: bool = False


# A key is a component's letter, in lower case as every table's keys are.
WEAPONS = Kinds(
    "weapon",
    {
        "l": Arm(name="laser", pierces_armor=True),
        "i": Arm(name="rail"),
        "s": Arm(name="missile pod", shots=2, splash=1),
        "t": Arm(name="torpedo bay", damage=3),
        "d": Arm(name="drone bay", shots=2),
    },
)
SYSTEMS = Kinds(
    "system",
    {
        "p": System(name="point defence", attempts=1),
        "n": System(name="engineering", attempts=5),
        "m": System(name="medbay", attempts=2),
    },
)
COMPONENTS = Kinds(
    "component",
    {
        "b": Component(name="bridge"),
        "e": Component(name="engine"),
        "r": Component(name="reactor"),
        "c": Component(name="computer core"),
        "g": Component(name="gunnery control"),
        "o": Component(name="power cell"),
        "h": Component(name="hull"),
        "a": Component(name="armor"),
    },
)
STOCK_KINDS: dict[str, Component] = {**WEAPONS.stock, **SYSTEMS.stock, **COMPONENTS.stock}


class Armoury(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It holds only what differs from the stock."""

    weapons: dict[str, Arm] = {}
    systems: dict[str, System] = {}
    components: dict[str, Component] = {}

    def __hash__(self) -> int:
        """The computer remembers what it has worked out from the weapons."""
        return hash(frozenset(self.weapons.items()))

    def arm(self, part: str) -> Arm:
        key = part.lower()
        return self.weapons.get(key) or WEAPONS.stock[key]

    def attempts(self, part: str) -> int:
        key = part.lower()
        return (self.systems.get(key) or SYSTEMS.stock[key]).attempts

    def noun(self, part: str) -> str:
        key = part.lower()
        return (self.weapons.get(key) or self.systems.get(key) or self.components.get(key) or STOCK_KINDS[key]).name

    def label(self, weapon: Weapon) -> str:
        """As in "railgun C3"."""
        noun = self.noun(weapon.part)
        return f"{WHOLE_WEAPONS.get(noun, noun)} {cell_name(weapon.cells[0])}"


STOCK_ARMOURY = Armoury()


class Tables(Struct, forbid_unknown_fields=True):
    weapons: Changes = {}
    systems: Changes = {}
    components: Changes = {}


def read_armoury(given: Mapping[str, object]) -> Armoury:
    tables = shaped(given, Tables, "armoury")
    return Armoury(
        weapons=WEAPONS.read(tables.weapons, "armoury, weapons"),
        systems=SYSTEMS.read(tables.systems, "armoury, systems"),
        components=COMPONENTS.read(tables.components, "armoury, components"),
    )
