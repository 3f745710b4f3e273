"""A battle to try things in. Its links to other battles are cut."""

from battles.engine.events import Knowledge
from battles.engine.forking import require_a_fight
from ships.rules.power.state import PowerState, Status
from ships.rules.power.view import view


def fork(battle: PowerState, knowledge: Knowledge) -> PowerState:
    twin = view(battle, knowledge).copy()
    for ship in twin.ships.values():
        if ship.status is Status.AWAY:
            ship.status = Status.ESCAPED
    require_a_fight(twin.winner, twin.sides_in_fight())
    return twin
