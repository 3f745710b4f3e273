"""How sides and battles end (G14, D1, D4, C6, C8)."""

from battles.engine import endings
from battles.engine.events import Weight
from battles.engine.protocol import DRAW, Step
from ground.rules.scene import Scene
from ground.rules.state import Battle, Side, Stage, Status
from ground.rules.structures import contest
from ground.rules.wording import counted

TURNS_TO_RETAKE = 4
BRIDGE_PARTY = 10


def victory_rule(battle: Battle) -> str:
    return "D4" if battle.deck else "G14"


def has_troops(battle: Battle, side: str) -> bool:
    """Fighters and guns do not count; crews do."""
    return any(group.side == side and group.count and not group.flies for group in battle.groups.values())


def on_the_bridge(battle: Battle) -> int:
    """The boarders there who do not share a square with defenders."""
    bridge = set(battle.deck.bridge) if battle.deck else set()
    there = [group for group in battle.groups.values() if group.at in bridge]
    there = [group for group in there if group.count and battle.sides[group.side].is_in]
    held = {group.at for group in there if group.side == battle.defender}
    return sum(group.count for group in there if group.at not in held)


def leave_fight(scene: Scene, side: Side, status: Status) -> None:
    side.status = status
    battle = scene.battle
    if sum(one.is_in for one in battle.sides.values()) > 1:
        for name in dict.fromkeys(group.inside for group in battle.living(side.name) if group.inside):
            contest(scene, battle.structures[name])


def surrender(scene: Scene, side: Side) -> None:
    scene.tell("C6", f"{side.name} surrenders", Weight.DECISIVE)
    leave_fight(scene, side, Status.SURRENDERED)


def offer_draw(scene: Scene, side: Side) -> None:
    side.offers_draw = True
    scene.tell("C11", f"{side.name} offers a draw", Weight.NOTABLE)


def judge(scene: Scene) -> None:
    battle = scene.battle
    if battle.winner:
        return
    for side in battle.sides.values():
        # An empty ship still has to be breached.
        unmet = side.name == battle.defender and battle.stage is not Stage.FIGHTING
        if side.status is Status.FIGHTING and not unmet and not has_troops(battle, side.name):
            scene.tell(victory_rule(battle), f"{side.name} has no troops left", Weight.DECISIVE)
            leave_fight(scene, side, Status.ELIMINATED)
    left = [side for side in battle.sides.values() if side.is_in]
    if found := endings.verdict([side.name for side in left], (side.name for side in left if side.offers_draw)):
        declare(scene, found.winner, "C6" if found.winner == DRAW else victory_rule(battle), found.text)
    elif not battle.deck:
        _watch_objectives(scene)
    elif (party := on_the_bridge(battle)) >= BRIDGE_PARTY:
        declare(scene, battle.attacker, "D4", f"{battle.attacker} has {party:,} troops on the bridge, and wins")


def _watch_objectives(scene: Scene) -> None:
    battle, defender = scene.battle, scene.battle.defender
    objectives = battle.objectives
    standing = [structure for structure in objectives if structure.stands]
    if not objectives or not battle.sides[defender].is_in:
        battle.countdown = 0
    elif not standing:
        invaders = [side.name for side in battle.sides.values() if side.is_in and side.name != defender]
        winner = battle.turn if battle.turn in invaders else invaders[0]
        declare(scene, winner, "G14", f"{winner} wins, with both objectives destroyed")
    elif any(structure.holder == defender for structure in standing):
        if battle.countdown:
            scene.tell("G14", f"{defender} holds an objective again, and the count is off", Weight.DECISIVE)
        battle.countdown = 0
    elif not battle.countdown:
        battle.countdown, battle.countdown_began = TURNS_TO_RETAKE, battle.turns
        text = f"{defender} has lost both objectives, and has {TURNS_TO_RETAKE} turns to retake one"
        scene.tell("G14", text, Weight.DECISIVE)


def count_down(scene: Scene) -> None:
    """At the end of a turn. The one in which the count began is not one of the four."""
    battle, defender = scene.battle, scene.battle.defender
    if not battle.countdown or battle.turn != defender or battle.turns == battle.countdown_began or not battle.round:
        return
    battle.countdown -= 1
    if battle.countdown:
        scene.tell("G14", f"{defender} has {counted(battle.countdown, 'turn')} left to retake one", Weight.NOTABLE)
        return
    scene.tell("G14", f"{defender} has not retaken an objective, and surrenders", Weight.DECISIVE)
    leave_fight(scene, battle.sides[defender], Status.SURRENDERED)
    holders = {structure.holder for structure in battle.objectives if structure.stands}
    if len(holders) == 1 and battle.sides[winner := holders.pop()].is_in:
        declare(scene, winner, "G14", f"{winner} takes the garrison, and wins")


def check_stalemate(scene: Scene) -> None:
    """At the end of a round."""
    battle, rounds = scene.battle, scene.battle.options.stalemate_rounds
    if rounds and battle.round - battle.last_change >= rounds and not battle.countdown:
        holds = battle.sides[battle.defender].is_in
        result = f"{battle.defender} has held out, and wins" if holds else "the battle is a draw"
        text = f"Nothing has been lost or captured for {counted(rounds, 'round')}: {result}"
        declare(scene, battle.defender if holds else DRAW, "C8", text)


def declare(scene: Scene, winner: str, rule: str, text: str) -> None:
    """A beaten defender has nowhere to go. Beaten invaders who have not surrendered go back to their ships."""
    battle = scene.battle
    battle.winner, battle.countdown = winner, 0
    for side in battle.sides.values():
        if side.is_in and winner not in (DRAW, side.name):
            side.status = Status.SURRENDERED if side.name == battle.defender else Status.WITHDRAWN
    scene.tell(rule, text, Weight.DECISIVE)


def end(battle: Battle, winner: str) -> Step[Battle]:
    endings.require_open(bool(battle.winner))
    scene, ruled = Scene(battle), endings.ruling(winner, battle.sides)
    declare(scene, ruled.winner, "C6", ruled.text)
    return scene.step()
