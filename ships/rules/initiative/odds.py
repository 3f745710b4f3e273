"""The chances of a draft's orders, in words. They take every other ship to stay where it is."""

from fractions import Fraction

from battles.engine.squares import Square
from battles.engine.wording import counted
from ships.rules.initiative.armoury import Armoury, Weapon
from ships.rules.initiative.damage import is_defensible
from ships.rules.initiative.detection import NOTICED_WITHIN
from ships.rules.initiative.figures import HIGH_G, MISSILE
from ships.rules.initiative.gunnery import needed, rating
from ships.rules.initiative.movement import course
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Plan, Ship, Shot


def destination(bridge: Bridge, plan: Plan) -> Square:
    return course(bridge.ship, plan.move, bridge.view.ships)[-1]


def chance_to_land(armoury: Armoury, ship: Ship, shot: Shot, target: Ship, distance: int) -> Fraction:
    """For a missile, that is from the firing solution on, if it arrives and nobody guards."""
    gunnery = needed(armoury, ship, shot)
    if shot.weapon == MISSILE:
        hits = Fraction(sum(rating(armoury, margin) for margin in range(gunnery)), 100 * 100)
    else:
        hits = Fraction(gunnery, 100)
    if is_defensible(armoury.weapon(shot.weapon), distance <= 1):
        return hits * Fraction(100 - target.needs("defence"), 100)
    return hits


def shot_odds(bridge: Bridge, start: Square, shot: Shot) -> tuple[str, str]:
    """The chance that a shot lands, and a note on its range."""
    armoury, target = bridge.view.armoury, bridge.view.ships[shot.target]
    distance, reach = start.distance(target.at), armoury.range(shot.weapon)
    chance = f"{round(100 * chance_to_land(armoury, bridge.ship, shot, target, distance))}%"
    if shot.weapon != MISSILE:
        short = distance - reach
        if short > 0:
            return chance, f"range {distance}, only if it closes by {short}"
        return chance, f"range {distance}"
    rounds = -(-distance // bridge.view.options.missile_speed)
    flight = f"{counted(rounds, 'round')} in flight" if distance <= reach else "beyond its fuel unless it closes"
    return chance, f"range {distance}, {flight}"


def damage_of(weapon: Weapon) -> str:
    return f"{weapon.damage_dice}d10"


def price(bridge: Bridge, squares: int) -> str:
    """I6."""
    if squares == 1:
        return "costs nothing"
    strain = f"no weapons or action; {100 - bridge.ship.needs('endurance')}% strain"
    return f"{strain}; d6 damage" if squares == HIGH_G else strain


def exposure(bridge: Bridge, plan: Plan) -> str:
    """Whether the orders would give a hidden ship away (I1)."""
    if bridge.ship.id not in bridge.view.unseen or not bridge.ship.figures.stealth:
        return ""
    there = destination(bridge, plan)
    near = any(there.distance(enemy.at) <= NOTICED_WITHIN for enemy in bridge.view.enemies_of(bridge.ship))
    if plan.hails or plan.burn == HIGH_G or (plan.move and plan.move.kind != "withdraw" and near):
        return "reveals you"
    if plan.boarders:
        return "boarding reveals you"
    return "firing reveals you" if plan.shots else "you stay hidden"
