"""The step of a sealed round in which each order is carried out (P23)."""

from collections.abc import Sequence
from enum import IntEnum

from battles.engine.orders import Order


class RoundStep(IntEnum):
    """Flight is three, so that a pursuer is in time for the escape of the same round."""

    UPKEEP = 1
    FIRE = 2
    BOARDING = 3
    WARP = 4
    PURSUIT = 5
    ESCAPE = 6
    AT_ONCE = 7  # never sealed, and checked last so that a surrender does not refuse the lines beside it


STEPS = {
    **dict.fromkeys(("emitters", "forward", "aft", "aimed emitters", "aimed torpedo"), RoundStep.FIRE),
    **dict.fromkeys(("board", "dock", "crew", "tow", "boarders all", "boarders some"), RoundStep.BOARDING),
    "warp": RoundStep.WARP,
    "pursue": RoundStep.PURSUIT,
    "escape": RoundStep.ESCAPE,
    **dict.fromkeys(("surrender", "draw", "done"), RoundStep.AT_ONCE),
}


def in_steps(orders: Sequence[Order]) -> list[tuple[RoundStep, Order]]:
    """Work on a ship that the same post takes has to wait until it is taken."""
    prizes = {order.details["target"] for order in orders if order.verb in ("board", "dock")}

    def step_of(order: Order) -> RoundStep:
        usual = RoundStep.BOARDING if order.details.get("target") in prizes else RoundStep.UPKEEP
        return STEPS.get(order.verb, usual)

    return sorted(((step_of(order), order) for order in orders), key=lambda pair: pair[0])
