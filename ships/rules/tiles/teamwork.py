"""What a veteran crew does for its side: it shares out the targets, and saves a ship that can do no more."""

from collections import Counter
from collections.abc import Sequence
from copy import copy

from battles.engine.captaincy import whim
from ships.rules.tiles import appraisal, foresight
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.ordering import make_plan
from ships.rules.tiles.plan import Plan
from ships.rules.tiles.state import Ship, TileState

MOST_JOINING = 2  # a larger fleet shares its fire between targets
NEAR_THE_END = 0.2  # the share left of the tiles that a ship could lose


def allies(battle: TileState, ship: Ship) -> list[Ship]:
    return [other for other in battle.crewed() if other.fighting and other.side == ship.side and other.id != ship.id]


def allied_plans(battle: TileState, ship: Ship) -> list[Plan]:
    posted = [ally for ally in allies(battle, ship) if ally.id in battle.sealed]
    return [make_plan(battle, copy(ally), battle.sealed[ally.id])[0] for ally in posted]


def ranked_enemies(battle: TileState, side: str, temper: int) -> list[Ship]:
    """The most threat for the fewest tiles comes first, so a crippled ship is left until last."""

    def urgency(ship: Ship) -> float:
        threat = foresight.threat(battle.armoury, ship, battle.ships[ship.carrier or ship.id])
        return (1 + 0.1 * whim(temper, side, ship.id)) * threat / appraisal.staying_power(ship)

    enemies = (ship for ship in battle.ships.values() if ship.fighting and ship.side != side)
    return sorted(enemies, key=urgency, reverse=True)


def quarry(enemies: Sequence[Ship], plans: Sequence[Plan]) -> Ship:
    """The first that has less damage aimed at it than tiles to lose. When all have that much, each gets more."""
    aimed = Counter[str]()
    for plan in plans:
        for attack in plan.attacks:
            aimed[attack.target.id] += attack.damage
    return min(enemies, key=lambda enemy: aimed[enemy.id] // appraisal.staying_power(enemy))


def firing_with(battle: TileState, ship: Ship, enemy: Ship, allied: Sequence[Plan]) -> list[Ship]:
    """The ship, and the allies that should share its target: all but those who have posted other orders."""
    elsewhere = {plan.ship.id for plan in allied if all(attack.target.id != enemy.id for attack in plan.attacks)}
    joining = [ally for ally in allies(battle, ship) if ally.id not in elsewhere]
    return [ship, *joining[:MOST_JOINING]]


def is_doomed(battle: TileState, ship: Ship) -> bool:
    """It is toothless for good; or nearly a wreck, with one weapon at most to be missed."""
    nearly_wrecked = appraisal.staying_power(ship) <= NEAR_THE_END * breaking_point(ship)
    armed = len(appraisal.battery(battle.armoury, ship, ship.facing)) > 1 or ship.drones or battle.fighters(ship)
    return (nearly_wrecked and not armed) or appraisal.is_beaten(battle, ship)


def should_withdraw(battle: TileState, ship: Ship, allied: Sequence[Plan]) -> bool:
    """Only if it leaves a sound ally in the fight: a side's last ship would give the battle away."""
    leaving = {plan.ship.id for plan in allied if plan.escape}
    staying = [ally for ally in allies(battle, ship) if ally.id not in leaving]
    return bool(staying) and is_doomed(battle, ship) and not all(is_doomed(battle, ally) for ally in staying)
