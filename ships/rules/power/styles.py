"""The computer's levels and plain styles. One captain plays them all."""

from dataclasses import dataclass

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN
from ships.rules.power.figures import EMITTERS, GENERATORS, TUBES


@dataclass(frozen=True, kw_only=True)
class Style:
    about: str
    is_shrewd: bool = False  # weighs its targets, its aim, its repairs and its boardings
    is_green: bool = False  # holds a part of its fire, and mends nothing that still works
    repairs_first: bool = False
    aims_at: tuple[str, ...] = ()
    boards_early: bool = False


STYLES = {
    VETERAN: Style(about="Aims, boards, shares targets with its allies, and saves a doomed ship.", is_shrewd=True),
    CADET: Style(about="Holds some of its fire, and is slow to repair. A newcomer can beat it.", is_green=True),
    ALL_GUNS: Style(about="Fires everything, and repairs with what is left."),
    TURTLE: Style(about="Repairs first, and fires with what is left.", repairs_first=True),
    BOARD_EARLY: Style(
        about="Aims at the shield generators, and boards as soon as it can.",
        aims_at=(GENERATORS,),
        boards_early=True,
    ),
    AIM_AT_WEAPONS: Style(about="Aims at the emitters, and then the tubes.", aims_at=(EMITTERS, TUBES)),
}
