"""A captain's post: checked against what their side knows, and sealed until the round resolves (C2, C3, C5)."""

from collections.abc import Sequence

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Seat, Standing, Step
from battles.engine.resolution import Resolution
from ships.rules.initiative.ending import leave_fight
from ships.rules.initiative.ordering import rehearse
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.reporting import seeing
from ships.rules.initiative.round import move_on
from ships.rules.initiative.state import SURPRISE, InitiativeState, Status
from ships.rules.initiative.view import side_view


def seats(battle: InitiativeState) -> list[Seat]:
    waiting = {ship.id for ship in battle.awaited()}
    return [
        Seat(
            key=key,
            name=ship.name,
            unit=key,
            unit_name=ship.name,
            side=ship.side,
            awaited=key in waiting,
            audience=battle.seen_by[key],
        )
        for key, ship in battle.ships.items()
    ]


def standing(battle: InitiativeState) -> Standing:
    label = "surprise round" if battle.round == SURPRISE else f"round {battle.round}"
    if battle.winner:
        return Standing(label=label, winner=battle.winner, finished=True, settled=battle.settled)
    return Standing(turn="" if battle.stands_still else str(battle.turn), label=label, awaiting="sealed orders")


def bridge_of(battle: InitiativeState, keys: Sequence[str]) -> Bridge:
    for key in keys:
        if ship := battle.ships.get(key):
            return Bridge(side_view(battle, ship.side), ship)
    raise Refusal("C2", "There is no such seat")


def play(battle: InitiativeState, keys: Sequence[str], text: str, dice: Dice, now: int) -> Step[InitiativeState]:
    bridge = bridge_of(battle, keys)
    draft, resolution = rehearse(bridge, text), Resolution(battle)
    ship = resolution.battle.ships[bridge.ship.id]
    if "draw" in draft.verbs:
        resolution.battle.draw_offers = tuple(dict.fromkeys([*battle.draw_offers, ship.side]))
        resolution.report("C6", f"{ship.side} offers a draw", EVERYONE, Weight.NOTABLE)
    if "surrender" in draft.verbs:
        resolution.report("C6", f"{ship.name} surrenders", seeing(resolution.battle, ship), Weight.DECISIVE)
        leave_fight(resolution, ship, Status.SURRENDERED)
    elif draft.plan.lines:
        resolution.battle.sealed[ship.id] = draft.plan
        resolution.report("C5", f"{ship.name}’s orders are sealed", (ship.side,))
    move_on(resolution, battle, dice)
    return resolution.step(sealed=True)
