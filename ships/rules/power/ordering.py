"""The orders: reading them, rehearsing them, and carrying one out (C1 to C3)."""

from collections.abc import Callable, Sequence

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.grammar import Form
from battles.engine.names import Names
from battles.engine.orders import Order, read_orders
from battles.engine.protocol import Forecast
from battles.engine.resolution import Resolution
from battles.engine.wording import counted, plural_of
from ships.boarding import parties
from ships.rules.power import boarders, boarding, damage, ending, engineering, helm, weapons
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.steps import in_steps
from ships.rules.power.turn import Turn
from ships.rules.power.vocabulary import names_for, with_keys


def hold(turn: Turn) -> None:
    turn.resolution.report(turn.battle.pacing_rule, f"{turn.ship.name} holds", EVERYONE, Weight.ROUTINE)


ORDERS: dict[str, tuple[str, Callable[..., None]]] = {
    "raise": ("raise shields", engineering.raise_shields),
    "lower": ("lower shields", engineering.lower_shields),
    "hold": ("hold", hold),
    "emitters": ("fire {emitter:emitter} {power:number} at {target:ship} {count:count}", weapons.fire_emitters),
    "forward": ("fire {torpedo:torpedo} at {target:ship} {count:count}", weapons.fire_forward),
    "aft": ("fire aft {torpedo:torpedo} at {target:ship} {count:count}", weapons.fire_aft),
    "aimed emitters": (
        "fire {emitter:emitter} {power:number} at {target:ship} {system:system} {count:count}",
        weapons.fire_emitters,
    ),
    "aimed torpedo": ("fire {torpedo:torpedo} at {target:ship} {system:system} {count:count}", weapons.aim_torpedo),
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
UNAIMED_FORMS = [form for verb, form in FORMS.items() if not verb.startswith("aimed")]
PRIZE_ORDERS = {"board", "dock", "crew", "tow", "repair other", "restart other", "use", "casualties", "done"}


def ship_of(battle: PowerState, seats: Sequence[str]) -> Ship:
    for ship in battle.ships.values():
        if ship.seat in seats:
            return ship
    raise Refusal("C2", "That seat no longer commands a ship")


def read(battle: PowerState, ship: Ship, text: str) -> list[Order]:
    # Enemies come first, so that the order suggested for an unknown name is aimed at one.
    ships = sorted(battle.ships.values(), key=lambda other: (other.side == ship.side, not other.fighting))
    names = names_for(ship.figures, battle.armoury) | {"ship": Names("ship", (other.name for other in ships))}
    orders = read_orders(text, list(FORMS.values()) if battle.options.aimed_shots else UNAIMED_FORMS, names)
    return in_sequence(battle, [with_keys(order, battle.armoury) for order in orders])


def in_sequence(battle: PowerState, orders: Sequence[Order]) -> list[Order]:
    """As they would be carried out. Batteries serve the whole post, wherever their line stands (P9)."""
    orders = sorted(orders, key=lambda order: order.verb != "use")
    return [order for _, order in in_steps(orders)] if battle.seals else orders


def carry_out(turn: Turn, verb: str, details: dict[str, str | int]) -> None:
    """Every order checks all that it needs before it changes anything."""
    _require_turn(turn, verb)
    turn.note = ""
    ORDERS[verb][1](turn, **details)


def carry_out_or_skip(turn: Turn, order: Order, whose: str = "") -> None:
    """C3."""
    try:
        carry_out(turn, order.verb, order.details)
    except Refusal as refusal:
        turn.resolution.report("C3", f"{whose}“{order.text}” is skipped at no cost. {refusal.reason}", EVERYONE)
    helm.end_lost_pursuits(turn.resolution)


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
    elif battle.has_had_turn(ship) and not _at_any_time(ship, verb):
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
        armoury = turn.battle.armoury
        weapon = (
            armoury.torpedoes[given["torpedo"]].title if "torpedo" in given else armoury.emitters[given["emitter"]].name
        )
        aim = f"{target.name}’s {armoury.name_of(given['system'])}" if "system" in given else target.name
        words = f"{counted(given['count'], weapon, plural_of(weapon))} at {aim}"
    return Forecast(order.line, order.text, describe(turn, cost), words, source=turn.ship.id, target=target.id)


def describe(turn: Turn, cost: int) -> str:
    return " · ".join(filter(None, [f"{cost:,} power" if cost else "", turn.note]))
