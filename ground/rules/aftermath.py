"""What a battle leaves behind: losses, prisoners, ruins and an owner. A campaign reads these."""

from collections import Counter
from collections.abc import Mapping

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.events import Weight
from battles.engine.protocol import Fact, Outcome, Step
from ground.rules.ending import victory_rule
from ground.rules.scene import Scene
from ground.rules.state import Battle, Side, Status
from ground.rules.wording import listed


def owner(battle: Battle) -> str:
    """Of the garrison or the ship: the defender, until another side has won."""
    return battle.winner if battle.winner in battle.sides else battle.defender


def ruins(battle: Battle) -> list[str]:
    return [structure.name for structure in battle.structures.values() if not structure.stands]


def survivors(battle: Battle, side: Side) -> Counter[str]:
    left = Counter[str]()
    for group in battle.living(side.name):
        left[group.unit.name] += group.count
    return left


def captor(battle: Battle, side: Side) -> str:
    """Prisoners go to the winner. With none, they go free. A defender that is wiped out can still have fighters."""
    if battle.winner not in battle.sides or battle.winner == side.name:
        return ""
    return battle.winner if side.status is Status.SURRENDERED or side.name == battle.defender else ""


def outcomes(battle: Battle) -> list[Outcome]:
    return [_outcome(battle, side) for side in battle.sides.values()]


def _outcome(battle: Battle, side: Side) -> Outcome:
    left, taken_by = survivors(battle, side), captor(battle, side)
    crews = sum(group.count for group in battle.living(side.name) if group.is_crew)
    facts: dict[str, Fact] = {"side": side.name, "won": battle.winner == side.name, "crews": crews}
    facts |= {f"lost.{unit}": count for unit, count in side.lost.items()}
    facts |= {f"{'prisoners' if taken_by else 'survivors'}.{unit}": count for unit, count in left.items()}
    if side.name == battle.defender:
        facts |= {"owner": owner(battle), "ruined": ruins(battle)}
    holder = (taken_by or side.name) if left else ""
    return Outcome(unit=side.id, name=side.force, status=str(side.status), holder=holder, facts=facts)


def settle(battle: Battle, dice: Dice) -> Step[Battle]:
    endings.require_unsettled(bool(battle.winner), battle.settled)
    scene, rule = Scene(battle), victory_rule(battle)
    scene.battle.settled = True
    deed = "keeps" if owner(battle) == battle.defender else "now holds"
    scene.tell(rule, f"{owner(battle)} {deed} the {'ship' if battle.deck else 'garrison'}", Weight.DECISIVE)
    for side in battle.sides.values():
        scene.tell(rule, f"{side.name} lost {_tally(side.lost) or 'nobody'}")
        if (taken_by := captor(battle, side)) and (left := survivors(battle, side)):
            scene.tell(rule, f"{taken_by} takes {_tally(left)} prisoner", Weight.NOTABLE)
    if ruined := ruins(battle):
        scene.tell(rule, f"{listed(ruined, len(ruined))} must be rebuilt", Weight.NOTABLE)
    return scene.step()


def _tally(units: Mapping[str, int]) -> str:
    return listed([f"{count:,} {unit}" for unit, count in units.items()], len(units))
