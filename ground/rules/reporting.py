"""Reports that the map draws."""

from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from ground.rules.state import GroundState


def report_on_map(resolution: Resolution[GroundState], rule: str, text: str, weight: Weight, mark: Mark | None) -> None:
    """The state keeps the marks of the latest turn that made any."""
    battle = resolution.battle
    resolution.report(rule, text, EVERYONE, weight, marks=[mark] if mark else [])
    if mark is None:
        return
    earlier = battle.marks if battle.marks_turn == battle.turns else ()
    battle.marks = (*earlier, mark)
    battle.marks_turn = battle.turns
