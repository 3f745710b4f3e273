"""What a battle leaves behind: losses, prisoners, ruins and an owner. A campaign reads these."""

from collections import Counter
from collections.abc import Mapping

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Fact, Outcome, Step
from battles.engine.resolution import Resolution
from battles.engine.wording import listed
from ground.rules.ending import victory_rule
from ground.rules.state import GroundState, Side, Status


def owner(battle: GroundState) -> str:
    """Of the garrison or the ship: the defender, until another side has won."""
    return battle.winner if battle.winner in battle.sides else battle.defender


def ruins(battle: GroundState) -> list[str]:
    return [structure.name for structure in battle.structures.values() if not structure.stands]


def survivors(battle: GroundState, side: Side) -> Counter[str]:
    left = Counter[str]()
    for group in battle.living(side.name):
        left[group.unit.name] += group.count
    return left


def captor(battle: GroundState, side: Side) -> str:
    """Prisoners go to the winner. With none, they go free. A defender that is wiped out can still have fighters."""
    if battle.winner not in battle.sides or battle.winner == side.name:
        return ""
    return battle.winner if side.status is Status.SURRENDERED or side.name == battle.defender else ""


def outcomes(battle: GroundState) -> list[Outcome]:
    return [_outcome(battle, side) for side in battle.sides.values()]


def _outcome(battle: GroundState, side: Side) -> Outcome:
    left, taken_by = survivors(battle, side), captor(battle, side)
    crews = sum(group.count for group in battle.living(side.name) if group.is_crew)
    facts: dict[str, Fact] = {"side": side.name, "won": battle.winner == side.name, "crews": crews}
    facts |= {f"lost.{unit}": count for unit, count in side.lost.items()}
    facts |= {f"{'prisoners' if taken_by else 'survivors'}.{unit}": count for unit, count in left.items()}
    if side.name == battle.defender:
        facts |= {"owner": owner(battle), "ruined": ruins(battle)}
    holder = (taken_by or side.name) if left else ""
    return Outcome(unit=side.id, name=side.force, status=str(side.status), holder=holder, facts=facts)


def settle(battle: GroundState, dice: Dice) -> Step[GroundState]:
    endings.require_unsettled(bool(battle.winner), battle.settled)
    resolution, rule = Resolution(battle), victory_rule(battle)
    resolution.battle.settled = True
    deed = "keeps" if owner(battle) == battle.defender else "now holds"
    resolution.report(
        rule, f"{owner(battle)} {deed} the {'ship' if battle.deck else 'garrison'}", EVERYONE, Weight.DECISIVE
    )
    for side in battle.sides.values():
        resolution.report(rule, f"{side.name} lost {_tally(side.lost) or 'nobody'}", EVERYONE, Weight.ROUTINE)
        if (taken_by := captor(battle, side)) and (left := survivors(battle, side)):
            resolution.report(rule, f"{taken_by} takes {_tally(left)} prisoner", EVERYONE, Weight.NOTABLE)
    if ruined := ruins(battle):
        resolution.report(rule, f"{listed(ruined, len(ruined))} must be rebuilt", EVERYONE, Weight.NOTABLE)
    return resolution.step()


def _tally(units: Mapping[str, int]) -> str:
    return listed([f"{count:,} {unit}" for unit, count in units.items()], len(units))
