"""What a muster offers its reader: only what would pass."""

from dataclasses import dataclass

from battles.engine.captaincy import captains_of
from battles.games import Front
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle


@dataclass(frozen=True)
class MusterButtons:
    take: list[str]  # sides
    withdraw: set[str]  # units
    computer: bool
    has_levels: bool
    start: bool


def muster_buttons(viewer: Viewer, visible: VisibleBattle, front: Front | None) -> MusterButtons:
    """A friendly battle has no front, and bars nobody from a side."""
    sides = front.acts_for if front else list(visible.colours)
    fights_for = set() if viewer.role.is_gm else {seen.seat.side for seen in visible.my_seats}

    units = {seen.seat.unit for seen in visible.seats if seen.seat.side in sides}
    if not viewer.runs_muster:
        held_by_others = {row.key for row in viewer.all_seats if row.player_id not in (None, viewer.user_id)}
        units &= {seen.seat.unit for seen in visible.my_seats}
        units -= {seen.seat.unit for seen in visible.seats if seen.seat.key in held_by_others}

    short = {seen.seat.side for seen in visible.vacant}.union(visible.short_handed)
    mustered = {seen.seat.side for seen in visible.seats}.union(visible.mustered_unseen)
    needed = front.needed_sides if front else []
    return MusterButtons(
        take=[side for side in sides if fights_for <= {side}],
        withdraw=units,
        computer=viewer.runs_muster and bool(short) and short.issubset(sides),
        has_levels=bool(viewer.battle and captains_of(viewer.battle.rules)),
        start=viewer.runs_muster and visible.is_contested and not short and mustered.issuperset(needed),
    )
