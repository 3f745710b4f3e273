"""What a game tells the war: its kinds of unit, what they can do between battles, and how they go to battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms

from battles.engine.errors import Refusal

if TYPE_CHECKING:
    from battles.models import Battle, Campaign, Faction
    from battles.war.models import Errand, Place, Posting, Unit
    from battles.war.mustering import MusterContext
    from battles.war.results import Aftermath
    from battles.war.roster_editor import RosterEditor


@dataclass(frozen=True)
class WarSetting:
    """A number in a house ruling, which a GM can change."""

    key: str
    rule: str
    label: str
    usual: int
    least: int = 0
    most: int = 10_000


WarSettings = Mapping[WarSetting, int]


@dataclass(frozen=True)
class Gauge:
    label: str
    value: int
    most: int
    kind: str = "hull"

    @property
    def percent(self) -> int:
        return min(100, 100 * self.value // max(1, self.most))


@dataclass(frozen=True)
class Symbol:
    sprite: str
    name: str
    is_outline: bool = False  # a ship's, drawn round the origin; otherwise an icon


class UnitKind:
    """One kind of unit. Its `figures` and `scars` are its own business."""

    key: str
    noun: str
    section: str  # its heading in a roster
    heads_noun = ""  # for a kind whose people are counted
    can_be_secret = True

    def form(self, campaign: "Campaign", data: Any) -> forms.Form | None:
        """What a GM chooses about a new one, its `name` included."""
        return None

    def commission(self, unit: "Unit", form: Any) -> None:
        """Fill in a new unit's figures and heads."""

    def describe(self, unit: "Unit") -> str:
        """What anyone who knows of it can tell."""
        return self.noun.capitalize()

    def symbol(self, unit: "Unit") -> Symbol:
        raise NotImplementedError

    def gauges(self, unit: "Unit") -> list[Gauge]:
        return []

    def details(self, unit: "Unit") -> list[tuple[str, str]]:
        """More about how it stands, for its own side."""
        return []

    def picture(self, unit: "Unit") -> str:
        """Its drawing as it stands, for its own side."""
        return ""

    def is_stealthy(self, unit: "Unit") -> bool:
        return False

    def amendable(self, unit: "Unit") -> dict[str, forms.Field]:
        """Fields for its scars, as they stand."""
        return {}

    def amend(self, unit: "Unit", values: Mapping[str, Any]) -> None:
        """It may refuse."""

    def require_sound(self, unit: "Unit") -> None:
        """Its own game's judgement of a unit that a GM commissions or amends."""

    def saved(self, unit: "Unit") -> None:
        """For a kind that keeps rows of its own in step."""


class Vessel(UnitKind):
    """It travels, and carries the others."""

    section = "Ships"

    def engines(self, unit: "Unit", figures: WarSettings) -> int:
        """How many work. With none it needs a tow."""
        raise NotImplementedError

    def complement(self, unit: "Unit") -> int:
        """Its full crew, if its people are counted."""
        return 0

    def can_fight(self, unit: "Unit") -> bool:
        return True


class Passenger(UnitKind):
    """People, who can be carried, and taken prisoner."""

    def room(self, unit: "Unit", carrier: "Unit", figures: WarSettings) -> int:
        """How many of it a ship has berths for."""
        return unit.heads

    def require_room(self, unit: "Unit", heads: int, carrier: "Unit", figures: WarSettings) -> None:
        room = self.room(unit, carrier, figures)
        if heads > room:
            raise Refusal("W13", f"{carrier} has room for {room:,} of them, not {heads:,}")

    def aboard(self, carrier: "Unit", figures: WarSettings) -> list[tuple[str, str]]:
        """What a ship is to this kind, for the ship's details."""
        return []

    def embark(self, context: "MusterContext", units: Sequence["Unit"], table: dict[str, Any]) -> dict["Unit", int]:
        """Add those aboard a ship to its table in a battle file, and say how many of each are in the fight."""
        return {}

    def disembark(self, aftermath: "Aftermath", postings: Sequence["Posting"]) -> None:
        """Say what became of all who were in the fight, and where. The ships have been settled without them."""


class Stronghold(UnitKind):
    """It never moves, everyone knows of it, and its faction holds its place."""

    can_be_secret = False


class WarBattleAdapter:
    """How one game's battles draw on the rosters, and pay them back."""

    rules_id: str
    about: str  # for the muster
    takes_latecomers = False

    def can_be_fought_at(self, place: "Place") -> bool:
        """As far as everyone knows."""
        return True

    def defender(self, place: "Place") -> "Faction | None":
        """The faction that every such battle there is against."""
        return None

    def needed_sides(self, battle: "Battle") -> list[str]:
        """Those without which it cannot start."""
        return []

    def scenario(self, place: "Place") -> dict[str, Any]:
        """What the place brings to a battle's setup. It may refuse, for a reason that everyone knows."""
        return {}

    def fit(self, options: forms.Form) -> None:
        """Take out of the game's options whatever the place decides."""

    def opened(self, context: "MusterContext") -> None:
        """The muster is open."""

    def role(self, unit: "Unit", figures: WarSettings) -> str:
        """What a unit would bring to such a battle, in a few words; empty if it has no part in one."""
        raise NotImplementedError

    def can_attack(self, unit: "Unit", figures: WarSettings) -> bool:
        return bool(self.role(unit, figures))

    def rehearse(self, battle: "Battle", state: Any, side: str, units: Sequence["Unit"], figures: WarSettings) -> None:
        """Refuse what the game would not let a side muster now, and change nothing. A muster has no state."""
        raise NotImplementedError

    def muster(self, context: "MusterContext", units: Sequence["Unit"]) -> None:
        raise NotImplementedError

    def settle(self, aftermath: "Aftermath") -> None:
        raise NotImplementedError


class WarOrder(forms.Form):
    """Something that a unit can do between battles. It is checked and carried out with the rosters locked."""

    key: ClassVar[str]
    label: ClassVar[str]
    rule: ClassVar[str]
    icon: ClassVar[str]

    def __init__(self, unit: "Unit", figures: WarSettings, data: Any = None) -> None:
        super().__init__(data)
        self.unit, self.figures = unit, figures
        self.prepare()

    @classmethod
    def offered(cls, unit: "Unit") -> bool:
        """To a unit that is free. The answer must rest on nothing but what its faction knows."""
        raise NotImplementedError

    @classmethod
    def hindrance(cls, unit: "Unit", figures: WarSettings) -> str:
        """Why a unit to which it is offered cannot do it just now. This too must rest on what its faction knows."""
        return ""

    def prepare(self) -> None:
        """Add the fields that depend on the unit."""

    def about(self) -> str:
        raise NotImplementedError

    def carry_out(self, editor: "RosterEditor") -> None:
        raise NotImplementedError

    @classmethod
    def finish(cls, editor: "RosterEditor", errand: "Errand", units: Sequence["Unit"]) -> None:
        """For a deed that starts an errand."""


KINDS: dict[str, UnitKind] = {}
BATTLE_ADAPTERS: dict[str, WarBattleAdapter] = {}
WAR_ORDERS: dict[str, type[WarOrder]] = {}
WAR_SETTINGS: list[WarSetting] = []
CHAPTERS: list[tuple[str, Path]] = []


def register(
    *,
    chapter: tuple[str, Path],
    kinds: Sequence[UnitKind],
    war_orders: Sequence[type[WarOrder]],
    figures: Sequence[WarSetting],
    battle_adapters: Sequence[WarBattleAdapter] = (),
) -> None:
    CHAPTERS.append(chapter)
    KINDS.update({kind.key: kind for kind in kinds})
    WAR_ORDERS.update({deed.key: deed for deed in war_orders})
    WAR_SETTINGS.extend(figures)
    BATTLE_ADAPTERS.update({adapter.rules_id: adapter for adapter in battle_adapters})
