"""The engineer's orders, and steps 8 and 9 (T3, T18, T19)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.ending import leave_fight
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.gunnery import own_fighter
from ships.rules.tiles.parts import power_rank
from ships.rules.tiles.plan import NO_TURNING, Plan, tile
from ships.rules.tiles.reporting import check, listed, place
from ships.rules.tiles.state import Job, Options, Ship, Status, TileState

ALL_POWER = "all power to engines"
AUTO_RANK = {parts.REACTOR: -2, parts.POWER_CELL: -1, parts.ARMOR: 10, parts.HULL: 11}  # around T3's order


def shut_down(plan: Plan, cells: str) -> None:
    ship, before = plan.ship, plan.ship.powered
    chosen = {name: tile(ship, name, "T3") for name in cells.split()}
    for name, cell in chosen.items():
        if cell in ship.lost or cell not in ship.design.consumers:
            raise Refusal("T3", f"{ship.name}’s {name} draws no power")
    ship.shut_down |= set(chosen.values())
    gained = sorted(ship.powered - before)
    plan.note = f"powers {listed(plan.battle.armoury, ship, gained)}" if gained else "for this round"


def present(plan: Plan, side: str) -> None:
    ship = plan.ship
    if plan.command in NO_TURNING:
        raise Refusal("T16", f"The captain has ordered “{plan.command}”, which forbids turning")
    quarters = plan.quarters + _quarters(plan, ship, Side(side))
    if plan.escape or quarters > 2:
        raise Refusal("T18", "All power gives two quarter turns or an attempt to escape, and no more")
    if quarters == 2:
        _require_all_power(plan, "A half turn")
    plan.quarters, plan.facings = quarters, plan.facings | {ship.id: Side(side)}


def fighter_present(plan: Plan, fighter: str, side: str) -> None:
    ship = own_fighter(plan, fighter)
    if _quarters(plan, ship, Side(side)) > 1 or ship.id in plan.facings:
        raise Refusal("T18", f"{ship.name} turns one quarter a round")
    plan.facings = plan.facings | {ship.id: Side(side)}


def _quarters(plan: Plan, ship: Ship, side: Side) -> int:
    plan.require_working(parts.ENGINE, "T18", "to turn", ship)
    quarters = plan.facings.get(ship.id, ship.facing).quarters_to(side)
    if not quarters:
        raise Refusal("T18", f"{ship.name} already shows its {side}")
    bearing = sum(ship.firing_tiles(weapon, side) > 0 for weapon in ship.design.weapons)
    plan.note = f"at the round’s end; {counted(bearing, 'weapon')} will bear"
    return quarters


def escape(plan: Plan) -> None:
    plan.require_working(parts.ENGINE, "T18", "to escape")
    if plan.quarters or plan.escape:
        raise Refusal("T18", "All power gives two quarter turns or an attempt to escape, and no more")
    plan.note = f"{10 * escape_target(plan.ship)}%"
    _require_all_power(plan, "An escape")
    plan.escape = True


def escape_target(ship: Ship) -> int:
    return min(8, 3 + len(ship.working(parts.ENGINE)))


def _require_all_power(plan: Plan, what: str) -> None:
    if plan.command == ALL_POWER:
        return
    if plan.command or not plan.captain_may_yet_order:
        raise Refusal("T18", f"{what} needs the captain’s “{ALL_POWER}”")
    plan.note += f"; only if the captain orders {ALL_POWER}"


def attempts(armoury: Armoury, ship: Ship) -> int:
    return armoury.attempts(parts.ENGINEERING) * len(ship.working(parts.ENGINEERING))


def repairable(ship: Ship, options: Options) -> list[Cell]:
    """In the order that `repair auto` takes them."""
    damaged = (ship.lost | ship.dented) - (ship.rebuilt if options.rebuilds == "once" else frozenset())
    tiles = ship.design.tiles
    return sorted(damaged, key=lambda cell: (AUTO_RANK.get(tiles[cell], power_rank(tiles[cell])), cell))


def repair(plan: Plan, cells: str) -> None:
    ship, repairs = plan.ship, plan.repairs
    plan.require_working(parts.ENGINEERING, "T19", "tile to repair")
    for name in cells.split():
        cell = tile(ship, name, "T19")
        if cell not in ship.lost and cell not in ship.dented:
            raise Refusal("T19", f"{ship.name}’s {name} is not damaged")
        if cell in ship.rebuilt and plan.battle.options.rebuilds == "once":
            raise Refusal("T19", f"{ship.name}’s {name} has been repaired once, which is all that this battle allows")
        if cell in repairs:
            raise Refusal("T19", f"{name} gets one attempt a round")
        repairs += (cell,)
    most = attempts(plan.battle.armoury, ship)
    if len(repairs) > most:
        raise Refusal("T19", f"{ship.name} needs {len(repairs)} repair attempts, has {most}")
    plan.repairs = repairs
    plan.note = f"{10 * ship.skill(Job.ENGINEER)}% a tile · {len(repairs)} of {most} attempts"


def repair_auto(plan: Plan) -> None:
    plan.require_working(parts.ENGINEERING, "T19", "tile to repair")
    plan.repair_auto = True
    left = attempts(plan.battle.armoury, plan.ship) - len(plan.repairs)
    plan.note = f"{left} attempts, chosen after this round’s damage"


def make_repairs(resolution: Resolution[TileState], plan: Plan, dice: Dice) -> None:
    ship, armoury = plan.ship, resolution.battle.armoury
    extra = repairable(ship, resolution.battle.options) if plan.repair_auto else []
    tried = list(dict.fromkeys([*plan.repairs, *extra]))[: attempts(armoury, ship)]
    if skipped := [cell for cell in plan.repairs if cell not in tried]:
        text = f"{ship.name} has lost the {armoury.noun(parts.ENGINEERING)} to repair {listed(armoury, ship, skipped)}"
        resolution.report("C3", text, EVERYONE)
    throws = [
        check(dice, "repair", ship, ship.skill(Job.ENGINEER), f"{cell_name(cell)} mended", f"{cell_name(cell)} fails")
        for cell in tried
    ]
    mended = {cell for cell, throw in zip(tried, throws, strict=True) if throw.passed}
    ship.lost, ship.dented, ship.rebuilt = ship.lost - mended, ship.dented - mended, ship.rebuilt | mended
    if tried:
        marks = (Mark("repair", target=place(ship, cell)) for cell in sorted(mended))
        resolution.report(
            "T19", f"{ship.name} repairs {len(mended)} of {len(tried)}", EVERYONE, Weight.ROUTINE, throws, marks
        )


def manoeuvre(resolution: Resolution[TileState], plan: Plan, dice: Dice) -> None:
    engine = resolution.battle.armoury.noun(parts.ENGINE)
    for key, side in plan.facings.items():
        ship = resolution.battle.ships[key]
        if ship.fighting and ship.working(parts.ENGINE):
            turned, ship.facing = Mark("turn", ship.facing, ship.id), side
            resolution.report("T18", f"{ship.name} turns to show its {side}", EVERYONE, Weight.ROUTINE, marks=[turned])
        elif ship.fighting:
            resolution.report("C3", f"{ship.name} has no working {engine} left, and does not turn", EVERYONE)
    ship = plan.ship
    if plan.escape and not ship.working(parts.ENGINE):
        resolution.report("C3", f"{ship.name} has no working {engine} left, and cannot escape", EVERYONE)
    elif plan.escape:
        throw = check(dice, "escape", ship, escape_target(ship), "away", "fails")
        resolution.report(
            "T18", f"{ship.name} {'escapes' if throw.passed else 'fails to escape'}", EVERYONE, Weight.DECISIVE, [throw]
        )
        if throw.passed:
            leave_fight(resolution, ship, Status.ESCAPED)
