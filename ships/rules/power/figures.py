"""What a ship is built with, and the options of a battle."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine.shapes import Figure, PositiveFigure
from ships.boarding.barracks import BoardingOptions, Percent


class ShieldType(StrEnum):
    DEFLECTOR = "deflector"
    PLATING = "plating"


class Emitter(StrEnum):
    BEAM = "beam"
    BOLT = "bolt"


class Torpedo(StrEnum):
    SPATIAL = "spatial"
    PHOTONIC = "photonic"
    PHOTON = "photon"


class Borg(StrEnum):
    ORIGINAL = "original"
    ASSIMILATED = "assimilated"


class System(StrEnum):
    """In die order (P3)."""

    EMITTERS = "emitters"
    TUBES = "tubes"
    GENERATORS = "generators"
    ENGINES = "engines"
    TRANSPORTERS = "transporters"


class Figures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hull: PositiveFigure
    power: Figure
    crew: Figure
    min_crew: Figure = 1
    shields: Figure = 0
    shield_type: ShieldType = ShieldType.DEFLECTOR
    battery: Figure = 0
    emitters: Figure = 0
    emitter_damage: Figure = 0
    emitter_type: Emitter = Emitter.BEAM
    forward_tubes: Figure = 0
    aft_tubes: Figure = 0
    torpedoes: tuple[Torpedo, ...] = ()
    system_hp: PositiveFigure = 10
    borg: Borg | None = None
    small_craft: bool = False

    @property
    def raising_cost(self) -> int:
        """P2."""
        return self.shields // 20 if self.shield_type is ShieldType.PLATING else self.shields * 3 // 40

    @property
    def emitter_power(self) -> int:
        """The most power that one shot can take: half the damage cap, rounded up (P4)."""
        return (self.emitter_damage + 1) // 2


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
