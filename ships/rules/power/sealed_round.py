"""A sealed round resolves (P23). Ships act in the order of the setup, so who posted first never matters."""

from collections import defaultdict

from battles.engine.events import EVERYONE, Weight
from battles.engine.orders import Order
from battles.engine.resolution import Resolution
from ships.rules.power.ending import judge
from ships.rules.power.ordering import carry_out_or_skip
from ships.rules.power.salvos import sum_up_round
from ships.rules.power.state import PowerState
from ships.rules.power.steps import RoundStep, in_steps
from ships.rules.power.turn import Turn

Work = list[tuple[Turn, Order]]


def resolve(resolution: Resolution[PowerState]) -> None:
    battle = resolution.battle
    turns = [Turn(resolution, ship) for ship in battle.ships.values() if ship.seat in battle.sealed]
    work: dict[RoundStep, Work] = defaultdict(list)
    for turn in turns:
        for step, order in in_steps(battle.sealed[turn.ship.seat]):
            work[step].append((turn, order))
    battle.sealed = {}

    earlier, resolution.events = resolution.events, []
    _do(resolution, "Step 1: upkeep", work[RoundStep.UPKEEP])
    _fire(resolution, turns, work[RoundStep.FIRE])
    judge(resolution)
    _do(resolution, "Step 3: boarding", work[RoundStep.BOARDING])
    judge(resolution)
    _do(resolution, "Step 4: flight", work[RoundStep.WARP] + work[RoundStep.PURSUIT] + work[RoundStep.ESCAPE])
    judge(resolution)
    for turn in turns:
        if turn.ship.fighting:
            turn.report_spending()
    resolution.events = [*earlier, *sum_up_round(battle, turns), *resolution.events]


def _do(resolution: Resolution[PowerState], heading: str, work: Work) -> None:
    if work:
        resolution.report("P23", heading, EVERYONE, Weight.DETAIL)
    for turn, order in work:
        carry_out_or_skip(turn, order, whose=f"{turn.ship.name}’s ")


def _fire(resolution: Resolution[PowerState], turns: list[Turn], work: Work) -> None:
    """Each ship fires from a copy of itself as upkeep left it, which no hit can reach."""
    for turn in turns:
        turn.ship = turn.ship.copy()
    _do(resolution, "Step 2: fire", work)
    for turn in turns:
        firer, turn.ship = turn.ship, resolution.battle.ships[turn.ship.id]
        if turn.ship.hull:
            turn.ship.power, turn.ship.battery, turn.ship.deeds = firer.power, firer.battery, firer.deeds
