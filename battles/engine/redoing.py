"""Doing a logged Action again, by the call that the rules service made for it."""

from typing import Any

import msgspec

from battles.engine import fleet
from battles.engine.battle_file import BattleFile, FilePost
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.protocol import Fact, RuleSet, Step
from battles.engine.records import Log
from battles.engine.storage import load_state

# What a state that no rules made can do to code that trusts its states.
BROKEN = (ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError)


def begin(file: BattleFile, dice: Dice) -> Step[Any]:
    if file.fork is None:
        return file.rules.start(file.setup, dice)
    try:
        return Step(load_state(file.rules, msgspec.json.encode(file.fork)))
    except (msgspec.MsgspecError, *BROKEN) as error:
        raise FormatError(f"fork: it is not a state of this game ({error})") from None


def redo(rules: RuleSet[Any], state: Any, post: FilePost, log: Log, dice: Dice) -> Step[Any] | None:
    """None for the kinds that the rules have no part in. `state` has been advanced to the Action's time."""
    now = log.at
    match log.kind:
        case "orders" | "standing" | "deadline" if post.order_text:
            return _give_orders(rules, state, post.order_text, log, dice)
        case "orders" | "standing":
            raise Refusal("C1", "There are no orders")
        case "deadline":
            return rules.expire(state, dice, now)
        case "time":
            if (due := rules.next_due(state)) is None or due > now:
                raise Refusal("C7", "Nothing had fallen due")
            return rules.fall_due(state, dice, now)
        case "correction":
            return rules.correct(state, _facts(log), dice, now)
        case "join":
            return rules.join(state, post.join or {}, dice, now)
        case "leave":
            return rules.leave(state, post.leave or "", dice, now)
        case "back":
            return rules.come_back(state, post.back or "", _facts(log), dice, now)
        case "end":
            return rules.end(state, post.winner)
        case "aftermath":
            if not rules.standing(state).finished or rules.standing(state).settled:
                raise Refusal("C6", "The after-battle step runs once, when the battle is over")
            return rules.settle(state, dice)
    return None


def _facts(log: Log) -> dict[str, Fact]:
    """From the log's pairs, since their order matters and a table's may not have been kept."""
    return dict(log.detail.get("set", ()))


def _give_orders(rules: RuleSet[Any], state: Any, text: str, log: Log, dice: Dice) -> Step[Any]:
    every_seat = rules.seats(state)
    active = {seat.key: seat for seat in every_seat if seat.active}
    seats = [active[key] for key in dict.fromkeys(log.seats) if key in active]
    if not seats or len(seats) != len(log.seats):
        raise Refusal("C2", "Those are not seats of this battle")
    if log.side != seats[0].side or log.seat_name not in (seats[0].name, seats[0].unit_name):
        raise Refusal("C2", f"Those are not the seats of {log.seat_name}")
    orders = fleet.FleetOrders(text, every_seat, log.side, seats[0].unit)
    if fleet.speaking(orders, seats) != seats:
        raise Refusal("C2", "Those are not the seats that its orders are for")
    return fleet.play(rules, state, orders, seats, dice, log.at)
