"""A battle to try things in."""

from battles.engine.events import Knowledge
from battles.engine.forking import require_a_fight
from ships.rules.tiles.state import Status, TileState
from ships.rules.tiles.view import as_known


def fork(battle: TileState, knowledge: Knowledge) -> TileState:
    twin = as_known(battle, knowledge).copy()
    for ship in twin.ships.values():
        if ship.status is Status.AWAY:
            ship.status = Status.ESCAPED
    require_a_fight(twin.winner, (ship.side for ship in twin.ships.values() if ship.fighting))
    return twin
