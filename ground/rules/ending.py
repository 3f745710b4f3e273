"""How sides and battles end (G14, D1, D4, C6, C8)."""

from battles.engine import endings
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import DRAW, Step
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ground.rules.state import GroundState, Side, Stage, Status
from ground.rules.structures import contest

TURNS_TO_RETAKE = 4
BRIDGE_PARTY = 10


def victory_rule(battle: GroundState) -> str:
    return "D4" if battle.deck else "G14"


def has_troops(battle: GroundState, side: str) -> bool:
    """Fighters and guns do not count; crews do."""
    return any(group.side == side and group.count and not group.flies for group in battle.groups.values())


def on_the_bridge(battle: GroundState) -> int:
    """The boarders there who do not share a square with defenders."""
    bridge = set(battle.deck.bridge) if battle.deck else set()
    there = [group for group in battle.groups.values() if group.at in bridge]
    there = [group for group in there if group.count and battle.sides[group.side].is_in]
    held = {group.at for group in there if group.side == battle.defender}
    return sum(group.count for group in there if group.at not in held)


def leave_fight(resolution: Resolution[GroundState], side: Side, status: Status) -> None:
    side.status = status
    battle = resolution.battle
    if sum(side.is_in for side in battle.sides.values()) > 1:
        for name in dict.fromkeys(group.inside for group in battle.living(side.name) if group.inside):
            contest(resolution, battle.structures[name])


def surrender(resolution: Resolution[GroundState], side: Side) -> None:
    resolution.report("C6", f"{side.name} surrenders", EVERYONE, Weight.DECISIVE)
    leave_fight(resolution, side, Status.SURRENDERED)


def offer_draw(resolution: Resolution[GroundState], side: Side) -> None:
    side.offers_draw = True
    resolution.report("C11", f"{side.name} offers a draw", EVERYONE, Weight.NOTABLE)


def judge(resolution: Resolution[GroundState]) -> None:
    battle = resolution.battle
    if battle.winner:
        return
    for side in battle.sides.values():
        # An empty ship still has to be breached.
        unmet = side.name == battle.defender and battle.stage is not Stage.FIGHTING
        if side.status is Status.FIGHTING and not unmet and not has_troops(battle, side.name):
            resolution.report(victory_rule(battle), f"{side.name} has no troops left", EVERYONE, Weight.DECISIVE)
            leave_fight(resolution, side, Status.ELIMINATED)
    left = [side for side in battle.sides.values() if side.is_in]
    if found := endings.verdict([side.name for side in left], (side.name for side in left if side.offers_draw)):
        declare(resolution, found.winner, "C6" if found.winner == DRAW else victory_rule(battle), found.text)
    elif not battle.deck:
        _watch_objectives(resolution)
    elif (party := on_the_bridge(battle)) >= BRIDGE_PARTY:
        declare(resolution, battle.attacker, "D4", f"{battle.attacker} has {party:,} troops on the bridge, and wins")


def _watch_objectives(resolution: Resolution[GroundState]) -> None:
    battle, defender = resolution.battle, resolution.battle.defender
    objectives = battle.objectives
    standing = [structure for structure in objectives if structure.stands]
    if not objectives or not battle.sides[defender].is_in:
        battle.countdown = 0
    elif not standing:
        invaders = [side.name for side in battle.sides.values() if side.is_in and side.name != defender]
        winner = battle.turn if battle.turn in invaders else invaders[0]
        declare(resolution, winner, "G14", f"{winner} wins, with both objectives destroyed")
    elif any(structure.holder == defender for structure in standing):
        if battle.countdown:
            resolution.report(
                "G14", f"{defender} holds an objective again, and the count is off", EVERYONE, Weight.DECISIVE
            )
        battle.countdown = 0
    elif not battle.countdown:
        battle.countdown, battle.countdown_began = TURNS_TO_RETAKE, battle.turns
        text = f"{defender} has lost both objectives, and has {TURNS_TO_RETAKE} turns to retake one"
        resolution.report("G14", text, EVERYONE, Weight.DECISIVE)


def count_down(resolution: Resolution[GroundState]) -> None:
    """At the end of a turn. The one in which the count began is not one of the four."""
    battle, defender = resolution.battle, resolution.battle.defender
    if not battle.countdown or battle.turn != defender or battle.turns == battle.countdown_began or not battle.round:
        return
    battle.countdown -= 1
    if battle.countdown:
        resolution.report(
            "G14", f"{defender} has {counted(battle.countdown, 'turn')} left to retake one", EVERYONE, Weight.NOTABLE
        )
        return
    resolution.report("G14", f"{defender} has not retaken an objective, and surrenders", EVERYONE, Weight.DECISIVE)
    leave_fight(resolution, battle.sides[defender], Status.SURRENDERED)
    holders = {structure.holder for structure in battle.objectives if structure.stands}
    if len(holders) == 1 and battle.sides[winner := holders.pop()].is_in:
        declare(resolution, winner, "G14", f"{winner} takes the garrison, and wins")


def check_stalemate(resolution: Resolution[GroundState]) -> None:
    """At the end of a round."""
    battle, rounds = resolution.battle, resolution.battle.options.stalemate_rounds
    if rounds and battle.round - battle.last_change >= rounds and not battle.countdown:
        holds = battle.sides[battle.defender].is_in
        result = f"{battle.defender} has held out, and wins" if holds else "the battle is a draw"
        text = f"Nothing has been lost or captured for {counted(rounds, 'round')}: {result}"
        declare(resolution, battle.defender if holds else DRAW, "C8", text)


def declare(resolution: Resolution[GroundState], winner: str, rule: str, text: str) -> None:
    """A beaten defender has nowhere to go. Beaten invaders who have not surrendered go back to their ships."""
    battle = resolution.battle
    battle.winner, battle.countdown = winner, 0
    for side in battle.sides.values():
        if side.is_in and winner not in (DRAW, side.name):
            side.status = Status.SURRENDERED if side.name == battle.defender else Status.WITHDRAWN
    resolution.report(rule, text, EVERYONE, Weight.DECISIVE)


def end(battle: GroundState, winner: str) -> Step[GroundState]:
    endings.require_open(bool(battle.winner))
    resolution, ruled = Resolution(battle), endings.ruling(winner, battle.sides)
    declare(resolution, ruled.winner, "C6", ruled.text)
    return resolution.step()
