"""What a ship is built with, and the options of a battle."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine.shapes import Figure, PositiveFigure
from ships.boarding.barracks import BoardingOptions, Percent

SHIELDS, HULL = "shields", "hull"
# The systems' keys, in die order (P3).
SYSTEMS = EMITTERS, TUBES, GENERATORS, ENGINES, TRANSPORTERS = (
    "emitters",
    "tubes",
    "generators",
    "engines",
    "transporters",
)
MOST_BANKS = 3


class Borg(StrEnum):
    ORIGINAL = "original"
    ASSIMILATED = "assimilated"


class Bank(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Emitters of one kind."""

    emitters: Figure
    emitter_damage: Figure
    emitter_type: str


class Figures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The kinds of shield, emitter and torpedo are keys of the armoury."""

    hull: PositiveFigure
    power: Figure
    crew: Figure
    min_crew: Figure = 1
    shields: Figure = 0
    shield_type: str = "deflector"
    battery: Figure = 0
    emitters: Figure = 0
    emitter_damage: Figure = 0
    emitter_type: str = "beam"
    more_emitters: Annotated[tuple[Bank, ...], Meta(max_length=MOST_BANKS - 1)] = ()
    forward_tubes: Figure = 0
    aft_tubes: Figure = 0
    torpedoes: tuple[str, ...] = ()
    system_hp: PositiveFigure = 10
    borg: Borg | None = None
    small_craft: bool = False

    @property
    def banks(self) -> list[Bank]:
        """Those that can fire."""
        first = Bank(emitters=self.emitters, emitter_damage=self.emitter_damage, emitter_type=self.emitter_type)
        return [bank for bank in (first, *self.more_emitters) if bank.emitters and bank.emitter_damage]

    def kinds(self) -> dict[str, list[str]]:
        """Those that it names, by the armoury's table."""
        emitters = [self.emitter_type, *(bank.emitter_type for bank in self.more_emitters)]
        return {"shield": [self.shield_type], "emitter": emitters, "torpedo": list(self.torpedoes)}


class Options(BoardingOptions, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pacing: Literal["clock", "rounds", "sealed"] = "clock"
    step_minutes: PositiveFigure = 15
    repairs: Literal["table", "prose"] = "table"
    accuracy: Literal["dice", "always"] = "dice"
    repair_cap: Annotated[int, Meta(ge=0, le=1000)] | None = None
    stalemate_rounds: Figure = 20
    shot_limit: PositiveFigure | None = None
    deck_battles: bool = False
    aimed_shots: bool = False
    slow_restarts: bool = False
    transporter_hull: Percent = 100
