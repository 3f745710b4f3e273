"""The orders of the game, whose they are, and how a ship's become one plan."""

from collections.abc import Callable, Iterable
from functools import partial

from battles.engine.errors import Refusal
from battles.engine.grammar import Form
from battles.engine.names import Names
from battles.engine.orders import Order, read_orders
from ships.boarding import parties
from ships.rules.tiles import boarders, bridge, engineering, gunnery
from ships.rules.tiles.grid import Side
from ships.rules.tiles.plan import Plan
from ships.rules.tiles.state import Job, Sealed, Ship, TileState


def _nothing(plan: Plan) -> None:
    """For orders that need no check, or that act as they are posted."""


AT = "at {target:ship} lane {lane:lane} {count:count}"
ORDERS: dict[str, tuple[str, Job | None, Callable[..., None]]] = {
    "hold": ("hold", None, _nothing),
    **{order: (order, Job.CAPTAIN, partial(bridge.command, order=order)) for order in bridge.GIVES if order != "ram"},
    "ram": ("ram {target:ship} lane {lane:lane}", Job.CAPTAIN, bridge.ram),
    "fighters attack": ("fighters attack {target:ship}", Job.CAPTAIN, bridge.direct_fighters),
    "fighters hold": ("fighters hold", Job.CAPTAIN, partial(bridge.direct_fighters, hold=True)),
    "fighters free": ("fighters free", Job.CAPTAIN, bridge.direct_fighters),
    "boarders all": (parties.SEND_ALL, Job.CAPTAIN, boarders.send),
    "boarders some": (parties.SEND_SOME, Job.CAPTAIN, boarders.send),
    "dismiss": ("dismiss {job:officer}", Job.CAPTAIN, bridge.dismiss),
    "surrender": ("surrender", Job.CAPTAIN, _nothing),
    "draw": ("offer draw", Job.CAPTAIN, _nothing),
    "fire": (f"fire {{cell:square}} {AT}", Job.GUNNERY, gunnery.fire),
    "present": ("present {side:side}", Job.ENGINEER, engineering.present),
    "escape": ("escape", Job.ENGINEER, engineering.escape),
    "repair auto": ("repair auto", Job.ENGINEER, engineering.repair_auto),
    "repair": ("repair {cells:squares}", Job.ENGINEER, engineering.repair),
    "shut down": ("shut down {cells:squares}", Job.ENGINEER, engineering.shut_down),
    "launch": ("launch drones", Job.LOGISTICS, gunnery.launch_drones),
    "drones": (
        "drones at {target:ship} {side:side} lane {lane:lane} {count:count}",
        Job.LOGISTICS,
        gunnery.send_drones,
    ),
    "intercept": ("intercept {ordnance:ordnance} first", Job.LOGISTICS, gunnery.intercept),
    "treat": ("treat {job:officer} first", Job.MEDICAL, bridge.treat),
    "fighter fire": (f"{{fighter:ship}} : fire {{cell:square}} {AT}", Job.PILOT, gunnery.fighter_fire),
    "fighter present": ("{fighter:ship} : present {side:side}", Job.PILOT, engineering.fighter_present),
}
AT_ONCE = ("dismiss", "surrender", "draw")  # these are not sealed
FORMS = {verb: Form(verb, pattern) for verb, (pattern, _, _) in ORDERS.items()}
FIXED_NAMES = {
    "side": Names("side", map(str, Side)),
    "officer": Names("officer", map(str, Job)),
    "ordnance": Names("ordnance", gunnery.ORDNANCE),
}


def job_of(verb: str) -> Job | None:
    return ORDERS[verb][1]


def read(battle: TileState, ship: Ship, text: str) -> list[Order]:
    # Enemies come first, so that the order suggested for an unknown name is aimed at one.
    ships = sorted(battle.ships.values(), key=lambda other: (other.side == ship.side, not other.fighting))
    return read_orders(text, list(FORMS.values()), FIXED_NAMES | {"ship": Names("ship", (ship.name for ship in ships))})


def apply(plan: Plan, verb: str, details: dict[str, str | int]) -> None:
    """Every order checks all that it needs before it changes the plan."""
    plan.note = ""
    ORDERS[verb][2](plan, **details)


def make_plan(
    battle: TileState, ship: Ship, sealed: Sealed, final: bool = False
) -> tuple[Plan, list[tuple[Order, str | Refusal]]]:
    """Check a ship's orders together, which sets its `shut_down`. Each comes back with its note, or why it fails."""
    waiting = not final and bridge.can_command(ship)  # a captain who has held may still post again (C5)
    plan = Plan(battle, ship, waiting, fighters_hold=ship.fighters_hold, fighters_attack=ship.fighters_attack)
    results: list[tuple[Order, str | Refusal]] = []
    for order in _in_turn(order for job in Job for order in sealed.get(job, ())):
        try:
            apply(plan, order.verb, order.details)
            results.append((order, plan.note))
        except Refusal as refusal:
            results.append((order, refusal))
    return plan, results


def _in_turn(orders: Iterable[Order]) -> list[Order]:
    """Step 1 decides what the others may do, wherever its lines stand (T4)."""
    return sorted(orders, key=lambda order: (order.verb != "shut down", job_of(order.verb) is not Job.CAPTAIN))
