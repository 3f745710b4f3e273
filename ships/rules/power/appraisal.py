"""How the computer captain sizes ships up."""

from collections import defaultdict

from battles.engine.captaincy import whim
from ships.rules.power.boarding import boarding_party, can_be_taken, defenders_of, infantry_against
from ships.rules.power.figures import Emitter
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.weapons import ACCURACY, TORPEDO_DAMAGE, TORPEDO_POWER


def firepower(ship: Ship) -> float:
    """About what it does in a turn, with every system working."""
    figures = ship.figures
    torpedo = max((TORPEDO_DAMAGE[kind] for kind in figures.torpedoes), default=0)
    loading = figures.forward_tubes * max((TORPEDO_POWER[kind] for kind in figures.torpedoes), default=0)
    emitted = 2 * max(figures.power - loading, 1) if figures.emitters and figures.emitter_damage else 0
    if figures.emitter_type is Emitter.BEAM:
        emitted = min(emitted, figures.emitters * figures.emitter_damage)
    return (figures.forward_tubes * torpedo * ACCURACY["torpedo"] + emitted * ACCURACY[figures.emitter_type]) / 20


def staying_power(ship: Ship) -> int:
    return ship.hull + ship.shields if ship.raised else ship.hull


def ranked_enemies(battle: PowerState, side: str, temper: int) -> list[Ship]:
    """The most harm for the least hull comes first, and the strongest side's before a weaker one's.

    Every captain of a side ranks them alike, which concentrates their fire.
    """
    enemies = [ship for ship in battle.ships.values() if ship.fighting and ship.side != side]
    might: dict[str, float] = defaultdict(float)
    for ship in enemies:
        might[ship.side] += ((1 + firepower(ship)) * staying_power(ship)) ** 0.5

    def urgency(ship: Ship) -> float:
        grudge = (1 + 2 * whim(temper, side, ship.side)) * (1 + 0.3 * whim(temper, side, ship.id))
        return grudge * might[ship.side] ** 2 * (1 + firepower(ship)) / staying_power(ship)

    return sorted(enemies, key=urgency, reverse=True)


def left_after_boarding(ship: Ship, prize: Ship) -> int:
    """How many of a ship's crew would stay behind; none, if it could not board."""
    if not can_be_taken(prize, ship.side):
        return 0
    resisting = defenders_of(prize, ship.side) + infantry_against(prize, ship.side)
    return max(0, ship.crew - boarding_party(resisting, prize.borg))


def is_worth_boarding(ship: Ship, enemy: Ship, is_last: bool) -> bool:
    """While there are others to fight, not if it would leave a skeleton crew."""
    is_open = not enemy.raised and enemy.status is not Status.WARP and ship.status is Status.ENGAGED
    return is_open and left_after_boarding(ship, enemy) > (0 if is_last else ship.figures.min_crew)


def needs_shields(ship: Ship, enemies: list[Ship]) -> bool:
    """Before anything is spent on fire: if they would stop more than they cost, or keep boarders out."""
    return ship.shields > 2 * ship.figures.raising_cost or any(left_after_boarding(enemy, ship) for enemy in enemies)


def prize_crew(ship: Ship, prize: Ship) -> int:
    """Enough to fight it, if the ship can spare as many; otherwise none."""
    people = 2 * max(prize.figures.min_crew, 1)
    return people if ship.crew - people >= 2 * max(ship.figures.min_crew, 1) else 0
