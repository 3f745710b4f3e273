"""Where a computer captain moves to put off missiles while its guards work (I7, I14), or to keep its defence."""

from battles.engine.squares import SIZE, Square
from ships.rules.initiative import appraisal
from ships.rules.initiative.figures import PDC, RAIL
from ships.rules.initiative.missiles import flown
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Ship

MIDDLE = Square(SIZE // 2, SIZE // 2)
SEA_ROOM = 3  # squares from an edge
LAST_ROUND = 9  # after it, a captain stands and fights, or two who dodged would take all day
ENDGAME = 5  # rounds
DYING = 2  # rounds
WORTHWHILE_DEFENCE = 25


def dodge(bridge: Bridge, quarry: Ship) -> Square | None:
    """None, if it does as well to close on its quarry."""
    view, here, reach = bridge.view, bridge.ship.at, bridge.view.armoury.range(PDC)
    speed, distance = view.options.missile_speed, here.distance(quarry.at)
    missiles = [missile for missile in view.missiles if missile.target == bridge.ship.id]
    if not missiles or (view.round > LAST_ROUND and not can_outlast(bridge, quarry)):
        return None
    # Fast missiles outstrip their ship, so a step back lets the guards work before the PDC has another target.
    if speed > 1 and reach < distance < view.armoury.range(RAIL) and _room(here) == SEA_ROOM:
        return here.away_from(quarry.at)
    near = [missile for missile in missiles if missile.at.distance(here) <= speed + 1]

    def arrivals(square: Square) -> int:
        return sum(flown(missile, square, speed).at == square for missile in near)

    def rank(square: Square) -> tuple[int, ...]:
        return arrivals(square), -_room(square), square.distance(quarry.at), square.distance(MIDDLE)

    onward = here.toward(quarry.at) if distance > 1 else here
    if not arrivals(onward):
        return None
    taken = {ship.at for ship in view.ships.values() if ship.fighting}
    in_range = [square for square in here.within(1) if square not in taken and square.distance(quarry.at) <= reach]
    best = min(in_range, key=rank, default=onward)
    return best if arrivals(best) < arrivals(onward) else None


def can_outlast(bridge: Bridge, quarry: Ship) -> bool:
    """Whether the fight should be over before a missile that is dodged can strike (I4)."""
    soon_over = min(appraisal.rounds_left(bridge.view, ship) for ship in (bridge.ship, quarry)) < ENDGAME
    return soon_over and bridge.view.options.missile_speed == 1 and len(bridge.view.enemies_of(bridge.ship)) == 1


def gives_ground(bridge: Bridge, quarry: Ship) -> bool:
    """Ships that are not adjacent have their defence, which suits whoever has fewer PDC shots this round (I10)."""
    view, ship = bridge.view, bridge.ship
    if not appraisal.is_duel(view) or ship.at.distance(quarry.at) > view.armoury.range(PDC):
        return False
    # With no rail, or little defence, it would only draw the fight out.
    if RAIL not in ship.working or ship.figures.defence < WORTHWHILE_DEFENCE:
        return False
    ours, theirs = appraisal.free_pdc_gunners(view, ship), appraisal.free_pdc_gunners(view, quarry)
    may_never_fire = quarry.initiative > ship.initiative and appraisal.rounds_left(view, ship) < DYING
    return ours < theirs or (0 < ours == theirs and may_never_fire)


def _room(square: Square) -> int:
    return min(SEA_ROOM, square.column, square.row, SIZE - 1 - square.column, SIZE - 1 - square.row)
