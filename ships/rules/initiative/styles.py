"""The computer's levels and plain styles, as settings of one captain."""

from dataclasses import dataclass
from enum import Enum, auto

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN


class Calls(Enum):
    """Which shots are called (I11)."""

    NONE = auto()
    WEAPONS = auto()
    TO_CRIPPLE = auto()  # while it has boarders to send
    THAT_PAY = auto()


class Launches(Enum):
    ALL = auto()
    ONE = auto()  # in the whole battle
    LAST_WHEN_RIPE = auto()  # and the others from afar, while the gunners are idle


class Boards(Enum):
    NEVER = auto()
    AT_ONCE = auto()
    TO_WIN = auto()


@dataclass(frozen=True, kw_only=True)
class Style:
    about: str
    most_gunners: int = 20  # orders enough for any stock ship, and a short post for a monster
    guards: int = 1  # gunners for each missile
    stands_off: bool = False  # at the PDC's range
    calls: Calls = Calls.NONE
    launches: Launches = Launches.ALL
    boards: Boards = Boards.NEVER
    dodges: bool = False
    reads_allies: bool = False  # their sealed orders
    withdraws: bool = False  # a hurt ship gives ground, and a doomed one leaves


STYLES = {
    VETERAN: Style(
        about="Dodges missiles, chooses its range, calls its shots, boards when it would win, and saves a doomed ship.",
        calls=Calls.THAT_PAY,
        launches=Launches.LAST_WHEN_RIPE,
        boards=Boards.TO_WIN,
        dodges=True,
        reads_allies=True,
        withdraws=True,
    ),
    CADET: Style(
        about="Closes, fires one weapon a round, and never guards.",
        most_gunners=1,
        guards=0,
        launches=Launches.ONE,
    ),
    ALL_GUNS: Style(about="Closes and fires everything, with a guard for each missile."),
    TURTLE: Style(
        about="Closes no nearer than PDC range, repairs, and puts two guards on each missile.",
        guards=2,
        stands_off=True,
    ),
    BOARD_EARLY: Style(
        about="If it has troops, shoots to cripple and boards at the first chance.",
        calls=Calls.TO_CRIPPLE,
        boards=Boards.AT_ONCE,
    ),
    AIM_AT_WEAPONS: Style(about="Calls every shot at a weapon that still works.", calls=Calls.WEAPONS),
}
