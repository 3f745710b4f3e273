"""The orders of the game, and how a post's lines become a plan."""

from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.grammar import Form
from battles.engine.names import Names, fold, tidy, without_joiners
from battles.engine.orders import BULLET, Order, read_orders, split_lines
from ships.boarding import parties
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Plan

FORMS = [
    Form("hold", "hold"),
    Form("scan", "scan"),
    Form("repair", "damage control {subsystem:subsystem}"),
    Form("hail", "hail {target:ship} : {words:words}"),
    Form("hail", "hail {target:ship}"),
    Form("move", "move to {square:square}"),
    Form("close", "close on {target:ship} {squares:number}"),
    Form("close", "close on {target:ship}"),
    Form("open", "open from {target:ship} {squares:number}"),
    Form("open", "open from {target:ship}"),
    Form("withdraw", "withdraw"),
    Form("fire", "fire {weapon:weapon} at {target:ship} {count:count}"),
    Form("fire", "fire {weapon:weapon} at {target:ship} called {called:subsystem} {count:count}"),
    Form("guard", "guard {count:count}"),
    Form("boarders", parties.SEND_ALL),
    Form("boarders", parties.SEND_SOME),
    Form("surrender", "surrender"),
    Form("draw", "offer draw"),
]
AT_ONCE = ("surrender", "draw")  # these are not sealed
MOST_HAILS = 5


class AnyWords(Names):
    """A hail says whatever its sender likes."""

    def whole(self, typed: str) -> list[str]:
        return [typed]


STOCK_NAMES = Armoury().names()
ANY_WORDS = AnyWords("words", ())


@dataclass(frozen=True)
class Draft:
    """A post that has passed its check."""

    orders: list[Order]
    plan: Plan

    @property
    def verbs(self) -> set[str]:
        return {order.verb for order in self.orders}


def rehearse(bridge: Bridge, text: str) -> Draft:
    ship = bridge.ship
    if bridge.view.over:
        raise Refusal("C6", "The battle is over")
    if bridge.view.stands_still:
        raise parties.still_refusal()
    if not ship.fighting:
        raise Refusal("C2", f"{ship.name} is no longer fighting ({ship.status}), and takes no orders")
    orders, plan = _read(bridge, text), Plan()
    to_seal = [order for order in orders if order.verb not in AT_ONCE]
    for order in to_seal:
        try:
            plan = bridge.amend(plan, order.verb, **order.details)
        except Refusal as refusal:
            raise refusal.on_line(order.line) from None
    return Draft(orders, replace(plan, lines=tuple(order.text for order in to_seal)))


def _read(bridge: Bridge, text: str) -> list[Order]:
    lines = split_lines(text)
    # Counted before they are read, since free words can be read in very many ways.
    hails = (number for number, line in enumerate(lines, 1) if fold(BULLET.sub("", tidy(line))).startswith("hail "))
    if extra := next(islice(hails, MOST_HAILS, None), None):
        raise Refusal("I5", f"A ship can send {MOST_HAILS} hails a round", extra)
    # Enemies come first, so that the order suggested for an unknown name is aimed at one.
    ships = sorted(bridge.view.ships.values(), key=lambda one: (one.side == bridge.ship.side, not one.fighting))
    armoury = bridge.view.armoury
    kinds = armoury.names() if armoury.weapons or armoury.subsystems else STOCK_NAMES
    names = kinds | {"words": ANY_WORDS, "ship": Names("ship", (ship.name for ship in ships))}
    orders = [_with_keys(armoury, order) for order in read_orders(text, FORMS, names)]
    return [_as_typed(order, lines[order.line - 1]) if "words" in order.details else order for order in orders]


def _with_keys(armoury: Armoury, order: Order) -> Order:
    """Its text keeps the battle's own words."""
    key_of = {"weapon": armoury.weapon_key, "subsystem": armoury.subsystem_key, "called": armoury.subsystem_key}
    keys = {slot: key_of[slot](word) for slot, word in order.details.items() if slot in key_of}
    return replace(order, details=order.details | keys) if keys else order


def _as_typed(hail: Order, line: str) -> Order:
    """The reader spaces out colons and drops a full stop, which is right for an order and wrong for a message."""
    pieces = hail.details["words"].count(":") + 1
    words = tidy(without_joiners(":".join(line.split(":")[-pieces:])))
    return replace(hail, details=hail.details | {"words": words}, text=f"hail {hail.details['target']}: {words}")
