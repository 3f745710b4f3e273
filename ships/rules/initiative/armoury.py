"""The names and figures of the weapons, and the subsystems' names. A setup's `armoury` may change them."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine.armoury import Changes, Kinds
from battles.engine.errors import FormatError
from battles.engine.names import Names, fold
from battles.engine.shapes import shaped
from battles.engine.wording import article, plural_of
from ships.rules.initiative.figures import DRIVE, GUNS, MISSILE, PDC, RAIL, SENSORS, TUBES

LONGEST_RANGE = 40
MOST_DICE = 20
MOST_ACCURACY = 50


class Weapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    range: Annotated[int, Meta(ge=1, le=LONGEST_RANGE)]  # a missile's is its fuel
    damage_dice: Annotated[int, Meta(ge=1, le=MOST_DICE)]
    accuracy: Annotated[int, Meta(ge=-MOST_ACCURACY, le=MOST_ACCURACY)] = 0
    avoidable: bool = True  # by a defence check (I10)

    @property
    def with_article(self) -> str:
        return f"{article(self.name)} {self.name}"

    @property
    def plural(self) -> str:
        return plural_of(self.name)

    def counted(self, number: int) -> str:
        return f"{number:,} {self.name if number == 1 else self.plural}"


class Subsystem(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


WEAPONS = Kinds(
    "weapon",
    {
        RAIL: Weapon(name="rail", range=6, damage_dice=2, avoidable=False),
        PDC: Weapon(name="PDC", range=3, damage_dice=1),
        MISSILE: Weapon(name="missile", range=10, damage_dice=4),
    },
)
SUBSYSTEMS = Kinds(
    "subsystem",
    {
        DRIVE: Subsystem("drive"),
        PDC: Subsystem("PDC"),
        RAIL: Subsystem("rail"),
        TUBES: Subsystem("tubes"),
        SENSORS: Subsystem("sensors"),
    },
)


class Armoury(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It holds only what differs from the stock."""

    weapons: dict[str, Weapon] = {}
    subsystems: dict[str, Subsystem] = {}

    def weapon(self, key: str) -> Weapon:
        return self.weapons.get(key) or WEAPONS.stock[key]

    def subsystem(self, key: str) -> Subsystem:
        return self.subsystems.get(key) or SUBSYSTEMS.stock[key]

    @property
    def missile(self) -> Weapon:
        return self.weapon(MISSILE)

    def range(self, key: str) -> int:
        return self.weapon(key).range

    def heaviest_guns(self) -> list[str]:
        return sorted((RAIL, PDC), key=lambda gun: -self.weapon(gun).damage_dice)

    def is_disabled(self, key: str) -> str:
        """As in "tubes are disabled"."""
        name = self.subsystem(key).name
        return f"{name} {'are' if name.endswith('s') else 'is'} disabled"

    def weapon_word(self, key: str) -> str:
        return _word(key, self.weapon(key).name)

    def subsystem_word(self, key: str) -> str:
        return _word(key, self.subsystem(key).name)

    def names(self) -> dict[str, Names]:
        """An order may use a name or a key."""
        weapons = {key: self.weapon_word(key) for key in WEAPONS.stock}
        subsystems = {key: self.subsystem_word(key) for key in SUBSYSTEMS.stock}
        return {
            "weapon": Names("weapon", weapons.values(), weapons),
            "subsystem": Names("subsystem", subsystems.values(), subsystems),
        }

    def weapon_key(self, name: str) -> str:
        return WEAPONS.key_of(self.weapons, name)

    def subsystem_key(self, name: str, place: str = "subsystem") -> str:
        if key := SUBSYSTEMS.key_of(self.subsystems, name):
            return key
        raise FormatError(f"{place}: unknown value {name!r}")


class Tables(Struct, forbid_unknown_fields=True):
    weapons: Changes = {}
    subsystems: Changes = {}


def read_armoury(given: Mapping[str, object]) -> Armoury:
    """A gun's subsystem takes the gun's name, unless it has its own or another subsystem has that one."""
    tables = shaped(given, Tables, "armoury")
    weapons = WEAPONS.read(tables.weapons, "armoury, weapons")
    subsystems = SUBSYSTEMS.read(tables.subsystems, "armoury, subsystems")
    for gun in GUNS:
        if gun in weapons and gun not in subsystems and not SUBSYSTEMS.key_of(subsystems, weapons[gun].name):
            subsystems[gun] = Subsystem(weapons[gun].name)
    return Armoury(weapons=weapons, subsystems=subsystems)


def _word(key: str, name: str) -> str:
    """As an order is written: "pdc", where a report has "PDC"."""
    return key if fold(name) == key else name
