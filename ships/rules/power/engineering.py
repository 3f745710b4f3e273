"""Shields, repairs and batteries (P2, P8, P9, P25)."""

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from ships.rules.power.armoury import Repair
from ships.rules.power.boarding import require_alongside
from ships.rules.power.figures import GENERATORS, HULL, SHIELDS, SYSTEMS
from ships.rules.power.state import PowerState, Ship
from ships.rules.power.turn import Turn

PARTS = (SHIELDS, HULL, *SYSTEMS)
RESTART = "restart"
PROSE_PRICES = {"system": Repair(name="system", points=5, power=1), RESTART: Repair(name=RESTART, power=10)}


def raise_shields(turn: Turn) -> None:
    ship = turn.ship
    if not ship.figures.shields:
        raise Refusal("P2", f"{ship.name} has no shields")
    if ship.raised:
        raise Refusal("P2", f"{ship.name}’s shields are already up")
    turn.require(GENERATORS)
    if not ship.shields:
        raise Refusal("P2", f"{ship.name}’s shields are at 0, and must be repaired before they can be raised")
    cost = turn.battle.armoury.raising_cost(ship.figures)
    turn.pay(cost)
    ship.raised = True
    text = f"{ship.name} raises shields at {ship.shields:,} for {cost:,} power"
    turn.resolution.report("P2", text, EVERYONE, Weight.ROUTINE)


def lower_shields(turn: Turn) -> None:
    turn.ship.raised = False
    turn.resolution.report("P2", f"{turn.ship.name} lowers shields", EVERYONE, Weight.ROUTINE)


def condition(ship: Ship, part: str) -> tuple[int, int]:
    """A part's points, and its maximum."""
    if part == SHIELDS:
        return ship.shields, ship.figures.shields
    if part == HULL:
        return ship.hull, ship.figures.hull
    return ship.systems[part], ship.figures.system_hp


def price_of(battle: PowerState, ship: Ship, part: str) -> Repair:
    """P8's table, for a part or for a restart."""
    if part == SHIELDS:
        return Repair(name=SHIELDS, power=battle.armoury.shields[ship.figures.shield_type].repair_power)
    row = "system" if part in SYSTEMS else part
    if battle.options.repairs == "prose" and row in PROSE_PRICES:
        return PROSE_PRICES[row]
    return battle.armoury.repairs[row]


def repair(turn: Turn, part: str, points: int, target: str = "") -> None:
    ship = _patient(turn, target)
    before, maximum = condition(ship, part)
    name = turn.battle.armoury.name_of(part)
    if part in SYSTEMS and not before:
        named = turn.battle.armoury.systems[part]
        need = "need" if named.plural else "needs"
        raise Refusal("P8", f"{ship.name}’s {named.are} destroyed, and {need} “restart {name}” before any repair")
    if points < 1:
        raise Refusal("P8", "A repair is of 1 point or more")
    if before + points > maximum:
        raise Refusal(
            "P8", f"{ship.name} has {name} {before:,} of {maximum:,}: room for {maximum - before:,}, not {points:,}"
        )
    cost = price_of(turn.battle, ship, part).cost(points)
    _pay_for_repairs(turn, cost)
    if part == SHIELDS:
        ship.shields += points
    elif part == HULL:
        ship.hull += points
    else:
        ship.systems[part] += points
    turn.note = f"{name} {before:,} → {before + points:,}"
    text = f"{turn.ship.name} repairs {_whose(turn, ship)}{turn.note} for {cost:,} power"
    turn.resolution.report("P8", text, EVERYONE, Weight.ROUTINE, marks=(Mark("repair", target=ship.id, amount=points),))


def restart(turn: Turn, system: str, target: str = "") -> None:
    ship, named = _patient(turn, target), turn.battle.armoury.systems[system]
    if ship.works(system):
        need = "need" if named.plural else "needs"
        raise Refusal("P8", f"{ship.name}’s {named.are} working, and {need} no restart")
    price = price_of(turn.battle, ship, RESTART)
    _pay_for_repairs(turn, price.power)
    ship.systems[system] = min(price.points, ship.figures.system_hp)
    turn.note = f"{named.name} 0 → {ship.systems[system]:,}"
    if turn.battle.options.slow_restarts and ship is turn.ship:
        turn.record(f"restart {system}")
        turn.note += ", working from next turn"
    text = f"{turn.ship.name} restarts {_whose(turn, ship)}{named.name} for {price.power} power"
    turn.resolution.report("P8", text, EVERYONE, Weight.ROUTINE)


def use_batteries(turn: Turn, power: int) -> None:
    ship, wanted = turn.ship, turn.reserve + power
    if power < 1:
        raise Refusal("P9", "Batteries give 1 power or more")
    if wanted > (held := ship.battery - turn.charged):
        raise Refusal("P9", f"{ship.name} needs {wanted:,} in its batteries, has {held:,}")
    turn.reserve = wanted
    turn.note = "drawn only once main power is gone"
    turn.resolution.report("P9", f"{ship.name} allows {power:,} power from its batteries", EVERYONE)


def charge_batteries(turn: Turn, power: int) -> None:
    ship = turn.ship
    room = ship.figures.battery - ship.battery
    if power < 1:
        raise Refusal("P9", "A charge is of 1 power or more")
    if power > room:
        raise Refusal("P9", f"{ship.name}’s batteries have room for {room:,}, not {power:,}")
    if power > ship.power:
        raise Refusal("P1", f"{ship.name} needs {power:,} power, has {ship.power:,} in main power")
    turn.pay(power)
    turn.note = f"batteries {ship.battery:,} → {ship.battery + power:,}"
    ship.battery += power
    turn.charged += power
    turn.resolution.report("P9", f"{ship.name} charges {turn.note}", EVERYONE, Weight.ROUTINE)


def _patient(turn: Turn, target: str) -> Ship:
    ship = turn.battle.named(target) if target else turn.ship
    if ship is not turn.ship:
        require_alongside(turn, ship, "P15")
    elif turn.battle.winner:
        raise Refusal("C6", f"The fight is over, and {ship.name} can repair only a ship that is taken or docked")
    return ship


def _whose(turn: Turn, ship: Ship) -> str:
    return "" if ship is turn.ship else f"{ship.name}’s "


def _pay_for_repairs(turn: Turn, cost: int) -> None:
    percent = turn.battle.options.repair_cap
    if percent is not None and not turn.battle.winner:
        cap = turn.ship.figures.power * percent // 100
        left = cap - turn.done_this_turn("repairs")
        if cost > left:
            raise Refusal("P8", f"Repairs are capped at {cap:,} power a turn: this needs {cost:,}, with {left:,} left")
    turn.pay(cost)
    turn.record("repairs", cost)
