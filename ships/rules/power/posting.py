"""A captain's post: read it, rehearse all of it, then carry it out (C1 to C3)."""

from collections.abc import Callable, Sequence

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.grammar import Form
from battles.engine.names import Names
from battles.engine.orders import Order, read_orders
from battles.engine.protocol import Forecast, Step
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.boarding import parties
from ships.rules.power import boarders, boarding, damage, ending, engineering, helm, weapons
from ships.rules.power.figures import System, Torpedo
from ships.rules.power.pacing import move_on
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.turn import Turn


def hold(turn: Turn) -> None:
    turn.resolution.report(
        "P18" if turn.battle.by_rounds else "P17", f"{turn.ship.name} holds", EVERYONE, Weight.ROUTINE
    )


ORDERS: dict[str, tuple[str, Callable[..., None]]] = {
    "raise": ("raise shields", engineering.raise_shields),
    "lower": ("lower shields", engineering.lower_shields),
    "hold": ("hold", hold),
    "beam": ("fire beam {power:number} at {target:ship} {count:count}", weapons.fire_beam),
    "bolt": ("fire bolt {power:number} at {target:ship} {count:count}", weapons.fire_bolt),
    "forward": ("fire {torpedo:torpedo} at {target:ship} {count:count}", weapons.fire_forward),
    "aft": ("fire aft {torpedo:torpedo} at {target:ship} {count:count}", weapons.fire_aft),
    "repair": ("repair {part:part} {points:number}", engineering.repair),
    "repair other": ("repair {target:ship} {part:part} {points:number}", engineering.repair),
    "restart": ("restart {system:system}", engineering.restart),
    "restart other": ("restart {target:ship} {system:system}", engineering.restart),
    "use": ("use batteries {power:number}", engineering.use_batteries),
    "charge": ("charge batteries {power:number}", engineering.charge_batteries),
    "board": ("board {target:ship}", boarding.board),
    "boarders all": (parties.SEND_ALL, boarders.send),
    "boarders some": (parties.SEND_SOME, boarders.send),
    "dock": ("dock {target:ship}", boarding.dock),
    "crew": ("crew {target:ship} {people:number}", boarding.send_crew),
    "tow": ("tow {target:ship}", boarding.tow),
    "welcome": ("welcome {target:ship}", boarding.welcome),
    "retreat": ("retreat", helm.retreat),
    "return": ("return", helm.come_about),
    "warp": ("warp", helm.warp),
    "pursue": ("pursue {target:ship}", helm.pursue),
    "escape": ("escape", helm.escape),
    "casualties": ("casualties {people:number}", damage.declare_casualties),
    "surrender": ("surrender", ending.surrender),
    "draw": ("offer draw", ending.offer_draw),
    "done": ("done", ending.done),
}
FORMS = {verb: Form(verb, pattern) for verb, (pattern, _) in ORDERS.items()}
FIXED_NAMES = {
    "torpedo": Names("torpedo", map(str, Torpedo)),
    "part": Names("part", engineering.PARTS),
    "system": Names("system", map(str, System)),
}
PRIZE_ORDERS = {"board", "dock", "crew", "tow", "repair other", "restart other", "use", "casualties", "done"}


def ship_of(battle: PowerState, seats: Sequence[str]) -> Ship:
    for ship in battle.ships.values():
        if ship.seat in seats:
            return ship
    raise Refusal("C2", "That seat no longer commands a ship")


def read(battle: PowerState, ship: Ship, text: str) -> list[Order]:
    # Enemies come first, so that the order suggested for an unknown name is aimed at one.
    ships = sorted(battle.ships.values(), key=lambda other: (other.side == ship.side, not other.fighting))
    names = FIXED_NAMES | {"ship": Names("ship", (other.name for other in ships))}
    orders = read_orders(text, list(FORMS.values()), names)
    # Batteries serve the whole post, wherever their line stands (P9).
    return sorted(orders, key=lambda order: order.verb != "use")


def carry_out(turn: Turn, verb: str, details: dict[str, str | int]) -> None:
    """Every order checks all that it needs before it changes anything."""
    _require_turn(turn, verb)
    turn.note = ""
    ORDERS[verb][1](turn, **details)


def _require_turn(turn: Turn, verb: str) -> None:
    battle, ship = turn.battle, turn.ship
    if battle.finished:
        raise Refusal("C6", "The battle is over")
    if battle.stands_still:
        raise parties.still_refusal()
    if verb == "welcome" and (ship.status is Status.SURRENDERED or (battle.winner and ship.fighting)):
        return
    if battle.winner:
        if verb not in PRIZE_ORDERS or ship.side != battle.winner or not ship.fighting:
            raise Refusal("C6", f"The fight is over. Only {battle.winner}’s prize orders and “done” remain")
    elif not ship.fighting:
        raise Refusal("C2", f"{ship.name} is no longer fighting ({ship.status}), and takes no orders")
    elif battle.by_rounds and ship.posted and not _at_any_time(ship, verb):
        raise Refusal("P18", f"{ship.name} has had its turn in round {battle.round}")


def _at_any_time(ship: Ship, verb: str) -> bool:
    return verb in ("surrender", "draw") or (verb == "return" and bool(ship.pursuing))


def rehearse(battle: PowerState, ship: Ship, orders: Sequence[Order], now: int) -> tuple[Turn, list[Forecast]]:
    resolution = Resolution(battle, now)
    turn = Turn(resolution, resolution.battle.ships[ship.id])
    forecasts = []
    for order in orders:
        spent = turn.spent
        try:
            carry_out(turn, order.verb, order.details)
        except Refusal as refusal:
            raise refusal.on_line(order.line) from None
        forecasts.append(_forecast(turn, order, turn.spent - spent))
    return turn, sorted(forecasts, key=lambda forecast: forecast.line)


def _forecast(turn: Turn, order: Order, cost: int) -> Forecast:
    given = order.details
    target = turn.battle.named(given["target"]) if "target" in given else turn.ship
    words = ""
    if "count" in given:
        weapon = f"{given['torpedo']} torpedo" if "torpedo" in given else order.verb
        plural = f"{weapon}es" if "torpedo" in given else f"{weapon}s"
        words = f"{counted(given['count'], weapon, plural)} at {target.name}"
    return Forecast(order.line, order.text, describe(turn, cost), words, source=turn.ship.id, target=target.id)


def describe(turn: Turn, cost: int) -> str:
    return " · ".join(filter(None, [f"{cost:,} power" if cost else "", turn.note]))


def play(battle: PowerState, seats: Sequence[str], text: str, dice: Dice, now: int) -> Step[PowerState]:
    if battle.finished:
        raise Refusal("C6", "The battle is over")
    captained = ship_of(battle, seats)
    orders = read(battle, captained, text)
    rehearse(battle, captained, orders, now)

    resolution = Resolution(battle, now, dice)
    ship = resolution.battle.ships[captained.id]
    turn = Turn(resolution, ship)
    for order in orders:
        try:
            carry_out(turn, order.verb, order.details)
        except Refusal as refusal:
            resolution.report("C3", f"“{order.text}” is skipped at no cost. {refusal.reason}", EVERYONE)
        helm.end_lost_pursuits(resolution)
        ending.judge(resolution)
    weapons.sum_up_fire(turn)

    if turn.spent:
        ship.spent_at, ship.steps = now, 0
        left = f"{ship.power:,} main and {ship.battery:,} in its batteries"
        resolution.report("P1", f"{ship.name} spent {turn.spent:,} power, and has {left}", EVERYONE)
    if any(order.verb != "draw" for order in orders):
        ship.posted = True
    move_on(resolution)
    return resolution.step()
