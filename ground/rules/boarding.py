"""The three posts that bring boarders aboard (D1, D2)."""

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from ground.rules.deck_plan import BRIDGE, DeckPlan
from ground.rules.ending import declare
from ground.rules.reporting import report_on_map
from ground.rules.state import GroundState, Stage
from ground.rules.turns import NEXT_STEP, begin_turn


def require_step(battle: GroundState, side: str, verb: str) -> None:
    if side != battle.attacker:
        raise Refusal("D2", f"Only the boarders {verb}")
    if battle.stage is Stage.FIGHTING:
        raise Refusal("D2", f"The hull is already breached, at {battle.breach}")
    if verb != NEXT_STEP[battle.stage]:
        raise Refusal("D2", f"Boarding goes launch, cut, breach, and the next step is “{NEXT_STEP[battle.stage]}”")
    if verb == "breach" and battle.turn != side:
        raise Refusal("D2", f"{battle.defender} deploys before the breach, and has not finished")


def approach(resolution: Resolution[GroundState]) -> None:
    battle = resolution.battle
    launching = battle.stage is Stage.READY
    battle.stage = Stage.LAUNCHED if launching else Stage.CUTTING
    deed = "launches its shuttles" if launching else "reaches the hull, and begins to cut"
    resolution.report("D2", f"{battle.attacker} {deed}", EVERYONE, Weight.NOTABLE)
    if battle.turn == battle.attacker:
        begin_turn(resolution, battle.attacker)


def breach(resolution: Resolution[GroundState], deck: DeckPlan, square: str) -> None:
    battle = resolution.battle
    if square not in deck.breaches:
        why = "is on the bridge" if deck.rooms.get(square) == BRIDGE else "is not on the outer hull"
        raise Refusal("D2", f"{square} {why}, and cannot be breached")
    battle.stage, battle.breach, battle.round = Stage.FIGHTING, square, 1
    begin_turn(resolution, battle.attacker)
    for group in battle.living(battle.attacker):
        group.at = square
    text = f"{battle.attacker} breaches the hull at {square}, in {deck.rooms[square]}"
    report_on_map(resolution, "D2", text, Weight.DECISIVE, Mark("landing", target=square))
    if not battle.systems:
        declare(resolution, battle.attacker, "D1", f"{battle.attacker} meets no resistance at 0% systems, and wins")
