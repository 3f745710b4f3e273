"""The computer's levels and plain styles. Each is a few settings for the one crew of `captain.py`."""

from dataclasses import dataclass

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN
from ships.rules.tiles import aiming


@dataclass(frozen=True)
class Style:
    about: str
    prize: aiming.Prize = aiming.vitals  # what a plain gunner aims for
    seasoned: bool = False  # it aims with `foresight`, and fights with `teamwork`
    boards_at: float | None = None  # the boarders that it wants for each defender; with none, it never boards
    shelters: bool = False  # it braces while its engineer has components to rebuild
    timid: bool = False  # it fires one shot a round, and never locks on or rams
    repairs: int | None = None  # the most tiles that it tries in a round, if not all that it can


STYLES = {
    VETERAN: Style(
        "Aims to silence your guns, shares targets with its allies, boards, and saves a doomed ship.",
        seasoned=True,
        boards_at=1.5,
    ),
    CADET: Style(
        "Fires one shot a round, mostly at armor, and repairs slowly.", prize=aiming.plating, timid=True, repairs=1
    ),
    ALL_GUNS: Style("Locks on, and fires everything at the shallowest reactor or power cell."),
    TURTLE: Style("Braces until its components are repaired, and only then fires.", shelters=True),
    BOARD_EARLY: Style(
        "Shoots to cripple, and sends boarders as soon as it may, whatever the odds.", prize=aiming.systems, boards_at=0
    ),
    AIM_AT_WEAPONS: Style("Locks on, and fires everything at your weapons.", prize=aiming.weapons),
}
