"""Whose turn it is: the deployments, and then the rounds (G1)."""

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Seat, Standing
from battles.engine.resolution import Resolution
from battles.engine.wording import listed
from ground.rules.ending import check_stalemate, count_down, judge
from ground.rules.fire import crews_fire
from ground.rules.state import GroundState, Stage

NEXT_STEP = {Stage.READY: "launch", Stage.LAUNCHED: "cut", Stage.CUTTING: "breach"}


def deployers(battle: GroundState) -> list[str]:
    """The sides that have yet to deploy before the first turn, in their order."""
    if battle.deck:
        order = [battle.defender] if battle.systems else []
    else:
        order = sorted(battle.sides, key=lambda side: side != battle.defender)
    return [side for side in order if battle.sides[side].is_in and battle.unplaced(side)]


def is_approaching(battle: GroundState, side: str) -> bool:
    """Whether these are boarders who have not yet breached."""
    return battle.stage is not Stage.FIGHTING and side == battle.attacker


def is_awaited(battle: GroundState, side: str) -> bool:
    """Boarders launch and cut while the defender deploys (D2)."""
    if battle.winner or battle.is_suspended:
        return False
    return side == battle.turn or (is_approaching(battle, side) and battle.stage is not Stage.CUTTING)


def begin_turn(resolution: Resolution[GroundState], side: str) -> None:
    battle = resolution.battle
    battle.turn, battle.turns = side, battle.turns + 1
    for group in battle.groups.values():
        group.moved, group.fired, group.spent = False, False, 0
        group.in_transit = group.in_transit and group.side != side
    for structure in battle.structures.values():
        structure.fired = structure.just_taken = False
    for ship in battle.ships.values():
        ship.fired = False


def pass_turn(resolution: Resolution[GroundState]) -> None:
    battle = resolution.battle
    order = list(battle.sides)
    if not battle.round and (waiting := deployers(battle)):
        begin_turn(resolution, waiting[0])
        resolution.report("G1", f"{waiting[0]} is to deploy", EVERYONE, Weight.ROUTINE)
        return
    if battle.stage is not Stage.FIGHTING:
        begin_turn(resolution, battle.attacker)
        resolution.report("D2", f"{battle.attacker} is to {NEXT_STEP[battle.stage]}", EVERYONE, Weight.ROUTINE)
        return
    later = [side for side in order[order.index(battle.turn) + 1 :] if battle.sides[side].is_in] if battle.round else []
    if not later:
        check_stalemate(resolution)
        if battle.winner:
            return
        battle.round += 1
    begin_turn(resolution, (later or [side for side in order if battle.sides[side].is_in])[0])
    resolution.report("G1", f"{battle.turn}’s turn begins, in round {battle.round}", EVERYONE)


def carry_on(resolution: Resolution[GroundState]) -> None:
    """After any deed: the battle may be over, or the side whose turn it was may be out of it."""
    judge(resolution)
    if not resolution.battle.winner and not resolution.battle.sides[resolution.battle.turn].is_in:
        pass_turn(resolution)


def done(resolution: Resolution[GroundState]) -> None:
    battle, side = resolution.battle, resolution.battle.turn
    if unplaced := battle.unplaced(side):
        raise Refusal("G1", f"Deploy {listed([group.name for group in unplaced])} first")
    if battle.round:
        crews_fire(resolution, side)
    resolution.report(
        "G1", f"{side} ends its turn" if battle.round else f"{side} has deployed", EVERYONE, Weight.ROUTINE
    )
    judge(resolution)
    count_down(resolution)
    judge(resolution)
    if not battle.winner:
        pass_turn(resolution)


def seats(battle: GroundState) -> list[Seat]:
    return [
        Seat(key=side.id, name=name, unit=side.id, unit_name=side.force, side=name, awaited=is_awaited(battle, name))
        for name, side in battle.sides.items()
    ]


def standing(battle: GroundState) -> Standing:
    opening = "approach" if battle.deck else "deployment"
    label = f"round {battle.round}" if battle.round else opening
    if battle.winner:
        return Standing(label=label, winner=battle.winner, finished=True, settled=battle.settled)
    if battle.is_suspended:
        return Standing(label=f"{label}, until a linked battle is decided")
    deploying = not battle.round and not battle.deck
    return Standing(turn=str(battle.turns), label=label, awaiting="its deployment" if deploying else "orders")
