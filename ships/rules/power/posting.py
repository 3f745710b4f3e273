"""A captain's post: rehearse all of it, then carry it out (C3) or seal it (P23)."""

from collections.abc import Sequence

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.orders import Order
from battles.engine.protocol import Step
from battles.engine.resolution import Resolution
from ships.rules.power.ending import judge
from ships.rules.power.ordering import carry_out_or_skip, read, rehearse, ship_of
from ships.rules.power.pacing import move_on
from ships.rules.power.salvos import sum_up_fire
from ships.rules.power.state import PowerState
from ships.rules.power.steps import RoundStep, in_steps
from ships.rules.power.turn import Turn


def play(battle: PowerState, seats: Sequence[str], text: str, dice: Dice, now: int) -> Step[PowerState]:
    if battle.finished:
        raise Refusal("C6", "The battle is over")
    captained = ship_of(battle, seats)
    orders = read(battle, captained, text)
    rehearse(battle, captained, orders, now)

    resolution = Resolution(battle, now, dice)
    turn = Turn(resolution, resolution.battle.ships[captained.id])
    is_sealed = battle.seals and captained.fighting
    if is_sealed:
        _seal(turn, orders)
    else:
        _carry_out(turn, orders)
    move_on(resolution)
    return resolution.step(sealed=is_sealed)


def _carry_out(turn: Turn, orders: Sequence[Order]) -> None:
    resolution, ship = turn.resolution, turn.ship
    for order in orders:
        carry_out_or_skip(turn, order)
        judge(resolution)
    resolution.events[:0] = sum_up_fire(turn)
    if turn.spent:
        ship.spent_at, ship.steps = resolution.now, 0
        turn.report_spending()
    if any(order.verb != "draw" for order in orders):
        ship.posted = True


def _seal(turn: Turn, orders: Sequence[Order]) -> None:
    """Others hear only that a ship is ready, and so cannot tell when it changes its mind."""
    resolution, battle, ship = turn.resolution, turn.battle, turn.ship
    sealed = []
    for step, order in in_steps(orders):
        if step is RoundStep.AT_ONCE:
            carry_out_or_skip(turn, order)
        else:
            sealed.append(order)
    if not sealed or not ship.fighting:
        return
    if ship.seat in battle.sealed:
        resolution.report("C5", f"{ship.name}’s sealed orders are replaced", (ship.side,), Weight.ROUTINE)
    else:
        resolution.report("C5", f"{ship.name} is ready", EVERYONE, Weight.ROUTINE)
    battle.sealed[ship.seat] = tuple(sealed)
