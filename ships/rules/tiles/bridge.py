"""The captain's orders (T16, T17, T21), and the medical officer's (T20)."""

from battles.engine.errors import Refusal
from ships.rules.tiles import parts
from ships.rules.tiles.plan import Attack, Plan, lane_number
from ships.rules.tiles.state import Job, Ship

GIVES = {
    "lock on": "no turning; one miss a weapon is rolled again",
    "all power to engines": "no firing; a half turn, or an escape",
    "evasive action": "no firing; hits on the ship are rolled again",
    "brace": "no firing or turning; hits are rolled again, and land where they do less",
    "ram": "no firing; each ship loses a d10 of tiles",
}


def can_command(ship: Ship) -> bool:
    return ship.serving(Job.CAPTAIN) and bool(ship.working(parts.BRIDGE))


def require_command(plan: Plan) -> None:
    if not plan.ship.serving(Job.CAPTAIN):
        raise Refusal("T16", f"{plan.ship.name}’s captain is dead, and gives no orders")
    plan.require_working(parts.BRIDGE, "T16", "for a captain’s order")


def command(plan: Plan, order: str) -> None:
    require_command(plan)
    if plan.command:
        raise Refusal("T16", f"A captain gives one order a round, and has given “{plan.command}”")
    plan.command, plan.note = order, GIVES[order]


def ram(plan: Plan, target: str, lane: str) -> None:
    require_command(plan)
    plan.require_working(parts.ENGINE, "T17", "to ram")
    enemy = plan.enemy(target, "T17")
    attack = Attack("ram", plan.ship, enemy, enemy.facing, lane_number(enemy, enemy.facing, lane, "T17"), skill=0)
    command(plan, "ram")
    plan.ram = attack


def direct_fighters(plan: Plan, target: str = "", hold: bool = False) -> None:
    require_command(plan)
    if not plan.battle.fighters(plan.ship):
        raise Refusal("T21", f"{plan.ship.name} has no fighters")
    plan.fighters_attack, plan.fighters_hold = plan.enemy(target, "T21").id if target else "", hold
    plan.note = "stands until changed"


def dismiss(plan: Plan, job: str) -> None:
    """It takes effect as it is posted; see `posting`."""
    ship = plan.ship
    if not ship.serving(Job.CAPTAIN):
        raise Refusal("T21", f"{ship.name}’s captain is dead, and can dismiss nobody")
    if job == Job.CAPTAIN or not ship.serving(Job(job)):
        raise Refusal("T21", f"{ship.name} has no {job} officer to dismiss")
    plan.note = "at once; you give their orders, at skill 3"


def treat(plan: Plan, job: str) -> None:
    if job == Job.MEDICAL:
        raise Refusal("T20", "Nobody can save the medical officer")
    if not plan.ship.serving(Job(job)):
        raise Refusal("T20", f"{plan.ship.name}’s {job} officer is {plan.ship.officers[Job(job)].fate}")
    if job not in plan.treat_first:
        plan.treat_first += (Job(job),)
