"""A GM's corrections (C9). Nobody is counted as a casualty, unless a structure is brought down on them."""

from collections.abc import Mapping
from decimal import Decimal
from math import ceil

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import Names, tidy
from battles.engine.protocol import Fact, Step
from battles.engine.resolution import Resolution
from ground.rules import troops, turns
from ground.rules.damage import batter
from ground.rules.ending import TURNS_TO_RETAKE, has_troops
from ground.rules.facts import facts
from ground.rules.groups import is_full
from ground.rules.state import NONE, GroundState, Group, Status, Structure
from ground.rules.structures import contest, hand_over, require_entry, vacated
from ground.rules.tables import SQUADRON

CORRECTABLE = (
    "a group’s count, hp, at and inside, a structure’s hp and holder, turbolasers, strikes, turn and countdown"
)


def correct(battle: GroundState, changes: Mapping[str, Fact], dice: Dice, now: int) -> Step[GroundState]:
    resolution = Resolution(battle)
    apply_corrections(resolution, changes)
    return resolution.step()


def apply_corrections(resolution: Resolution[GroundState], changes: Mapping[str, Fact]) -> None:
    before = facts(resolution.battle)
    known = Names("fact", before)
    for typed, value in changes.items():
        if len(found := [typed] if typed in before else known.whole(typed)) != 1:
            raise Refusal("C9", f"There is no fact called “{typed[:80]}”. The nearest is {known.nearest(typed[:80])}")
        name = found[0]
        old, new = (tidy(str(shown))[:80] or "nothing" for shown in (before[name], value))
        resolution.report("C9", f"The GM corrects {name} ({old} → {new})", EVERYONE, Weight.NOTABLE)
        _set(resolution, name, value)
    turns.carry_on(resolution)


def _set(resolution: Resolution[GroundState], name: str, value: Fact) -> None:
    battle = resolution.battle
    owner, _, fact = name.rpartition(".")
    group, structure = battle.groups.get(owner), battle.structures.get(owner)
    if group and fact == "count":
        _resize(resolution, group, _whole(name, value, _most(group)), group.wound)
    elif group and fact == "hp":
        hp = _number(name, value, _most(group) * group.unit.hp)
        size = ceil(hp / group.unit.hp)
        _resize(resolution, group, size, size * group.unit.hp - hp)
    elif group and fact in ("at", "inside"):
        _put(resolution, group, fact, _text(name, value))
    elif structure and fact == "hp":
        _rebuild(resolution, structure, _number(name, value, structure.figures.hp))
    elif structure and fact == "holder":
        if (side := troops.known_side(_text(name, value), battle.sides)) != structure.holder:
            hand_over(resolution, structure, side)
    elif fact == "turbolasers":
        battle.ships[owner].turbolasers = _number(name, value, limits.FIGURE)
    elif fact == "strikes":
        battle.ships[owner].strikes_left = _whole(name, value, limits.FIGURE)
    elif name == "countdown":
        if not battle.countdown or not _whole(name, value, TURNS_TO_RETAKE):
            raise Refusal("C9", "The count starts and stops with the objectives: correct their holders instead")
        battle.countdown = _whole(name, value, TURNS_TO_RETAKE)
    elif name == "turn":
        side = troops.known_side(_text(name, value), battle.sides)
        if not battle.round or not battle.sides[side].is_in:
            raise Refusal("C9", "The turn can be given only to a side that is fighting, once all have deployed")
        turns.begin_turn(resolution, side)
    else:
        raise Refusal("C9", f"{name} cannot be corrected. These can: {CORRECTABLE}")


def _most(group: Group) -> int:
    return SQUADRON if group.flies else limits.FIGURE


def _resize(resolution: Resolution[GroundState], group: Group, size: int, wound: Decimal) -> None:
    battle, side = resolution.battle, resolution.battle.sides[group.side]
    home, was = battle.structures.get(group.inside), group.count
    if size and not was and not group.is_crew and is_full(battle, group.side):
        raise Refusal("C10", f"A side can have {limits.UNITS} groups")
    if home and size > was:
        group.count, group.inside = size, ""
        require_entry(battle, group, home)
        group.inside = home.name
    group.count = size
    group.wound = wound if size else NONE
    if side.status is Status.ELIMINATED and not battle.winner and has_troops(battle, side.name):
        side.status = Status.FIGHTING
    if size and not was and not group.at:
        group.in_transit = battle.round > 0
    if home and was and not size:
        vacated(resolution, home, group.side)
    elif home and size and not was:
        contest(resolution, home)


def _put(resolution: Resolution[GroundState], group: Group, fact: str, place: str) -> None:
    if place == getattr(group, fact):
        return
    if group.is_crew or not group.count:
        raise Refusal("C9", f"{group.name} {'never leaves its structure' if group.count else 'has no units to move'}")
    if fact == "at":
        troops.place(resolution, group, place, "")
    else:
        troops.place(resolution, group, "" if place else group.at, place)


def _rebuild(resolution: Resolution[GroundState], structure: Structure, hp: Decimal) -> None:
    if structure.stands and not hp:
        batter(resolution, structure, structure.hp)
    structure.hp = hp


def _number(name: str, value: Fact, most: int) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise Refusal("C9", f"{name} must be a number from 0 to {most:,}")
    return Decimal(str(value))


def _whole(name: str, value: Fact, most: int) -> int:
    if (number := _number(name, value, most)) % 1:
        raise Refusal("C9", f"{name} must be a whole number")
    return int(number)


def _text(name: str, value: Fact) -> str:
    if not isinstance(value, str):
        raise Refusal("C9", f"{name} must be text")
    return value
