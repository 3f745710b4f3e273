"""A battle to try things in. This game has no secrets, so only its links to other battles are cut."""

from battles.engine.events import Knowledge
from battles.engine.forking import require_a_fight
from ships.rules.power.state import PowerState, Status


def fork(battle: PowerState, knowledge: Knowledge) -> PowerState:
    twin = battle.copy()
    for ship in twin.ships.values():
        if ship.status is Status.AWAY:
            ship.status = Status.ESCAPED
    require_a_fight(twin.winner, twin.sides_in_fight())
    return twin
