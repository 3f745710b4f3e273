"""A battle to try things in. Nothing in these games is hidden."""

from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.forking import require_a_fight
from ground.rules.state import GroundState


def fork(battle: GroundState, knowledge: Knowledge) -> GroundState:
    require_a_fight(battle.winner, (side.name for side in battle.sides.values() if side.is_in))
    if battle.is_suspended:
        raise Refusal("C9", "This battle waits for another to be decided, and cannot be played on until then")
    return battle.copy()
