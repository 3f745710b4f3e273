"""What a ship is built with."""

from typing import Annotated

from msgspec import Meta, Struct

from battles.engine import limits
from battles.engine.shapes import Figure, PositiveFigure

# The keys of the weapons and subsystems. Their names and figures are in the armoury.
DRIVE = "drive"
PDC = "pdc"
RAIL = "rail"
TUBES = "tubes"
SENSORS = "sensors"
MISSILE = "missile"
DIE_ORDER = (DRIVE, PDC, RAIL, TUBES, SENSORS)
GUNS = (PDC, RAIL)
SUBSYSTEM_OF = {PDC: PDC, RAIL: RAIL, MISSILE: TUBES}

HIGH_G = 3
MOST_SHOTS = 100
MOST_IN_FLIGHT = 500


class Figures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What anyone who sees a ship can tell of it."""

    hull: PositiveFigure
    agility: Figure = 0
    sensors: Figure = 0
    stealth: Figure = 0
    missiles: Figure = 0
    gunners: Figure = 1
    pdc: bool = True
    rail: bool = False
    perception: Figure = 50
    gunnery: Figure = 60
    defence: Figure = 30
    endurance: Figure = 60
    engineering: Figure = 50

    @property
    def subsystems(self) -> list[str]:
        fitted = {PDC: self.pdc, RAIL: self.rail, TUBES: self.missiles > 0}
        return [subsystem for subsystem in DIE_ORDER if fitted.get(subsystem, True)]


class Build(Figures, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A class's figures, with the ships and classes that it has on file."""

    registry: Annotated[tuple[str, ...], Meta(max_length=limits.UNITS)] = ()
