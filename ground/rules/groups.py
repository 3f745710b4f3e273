"""Splitting, merging and naming groups (G3)."""

import re
from collections.abc import Container
from copy import copy
from itertools import count

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE
from battles.engine.names import LOOKALIKES, QUOTES, checked_name
from battles.engine.resolution import Resolution
from ground.rules.damage import hit, suffer
from ground.rules.field_plan import name_key
from ground.rules.state import NONE, GroundState, Group

REMEMBERED = 2_000  # groups, past which the first of those that are gone drop out of the facts
NUMBERED = re.compile(r" [0-9]+$")


def names_in_use(battle: GroundState) -> dict[str, str]:
    return {name_key(name): name for name in (*battle.structures, *battle.groups)}


def spare_name(taken: Container[str], like: str) -> str:
    """This name if it is not one of the `names_in_use`, or else the same with the next number."""
    stem = NUMBERED.sub("", like)[: limits.NAME_CHARACTERS - 5].rstrip()
    if name_key(like) not in taken:
        return like
    return next(name for number in count(2) if name_key(name := f"{stem} {number}") not in taken)


def is_full(battle: GroundState, side: str) -> bool:
    return len([group for group in battle.living(side) if not group.is_crew]) >= limits.UNITS


def enrol(battle: GroundState, group: Group, taken: dict[str, str]) -> None:
    """A group that is gone gives up its name to a new one. `taken` is the `names_in_use`, and is kept up to date."""
    if is_full(battle, group.side) and not group.is_crew:
        raise Refusal("C10", f"A side can have {limits.UNITS} groups")
    if not name_key(group.name):
        raise Refusal("C1", "A group needs a name")
    if namesake := taken.get(name_key(group.name)):
        old = battle.groups.get(namesake)
        if old is None or old.count or old.is_crew:
            raise Refusal("G3", f"The name “{namesake}” is taken, and orders could not tell two apart")
        del battle.groups[namesake]
    battle.groups[group.name] = group
    taken[name_key(group.name)] = group.name
    if len(battle.groups) > REMEMBERED:
        for gone in [group for group in battle.groups.values() if not group.count and not group.is_crew][:1]:
            del battle.groups[gone.name]
            del taken[name_key(gone.name)]


def is_fixed(group: Group) -> bool:
    return group.is_crew or group.flies


def _require_loose(group: Group) -> None:
    if group.is_crew:
        raise Refusal("G3", f"{group.name} is a crew, and never splits or merges")
    if group.flies:
        raise Refusal("G6", f"{group.name} is a squadron, and never splits or merges")


def split(resolution: Resolution[GroundState], group: Group, size: int, typed: str) -> Group:
    _require_loose(group)
    if not 0 < size < group.count:
        raise Refusal("G3", f"{group.name} has {group.count:,}, and a split must leave at least one in each half")
    plain = typed.translate(LOOKALIKES)
    quoted = len(plain) > 1 and plain[0] in QUOTES and plain[-1] in QUOTES
    half = copy(group)
    half.id, half.name = resolution.battle.new_id(), checked_name(typed[1:-1] if quoted else typed, "group")
    half.count, half.wound = size, NONE
    enrol(resolution.battle, half, names_in_use(resolution.battle))
    group.count -= size
    resolution.report("G3", f"{size:,} of {group.name} form {half.name}, leaving {group.count:,}", EVERYONE)
    return half


def unlike(group: Group, other: Group) -> str:
    """Why two groups of a side cannot merge, if they cannot."""
    if group is other:
        return f"{group.name} cannot merge into itself"
    if group.unit.name != other.unit.name:
        return f"A group holds one type of unit, and these are {group.unit.name} and {other.unit.name}"
    if group.place != other.place or group.in_transit != other.in_transit:
        here, there = (other_group.inside or other_group.at or "not deployed" for other_group in (group, other))
        return f"{group.name} ({here}) and {other.name} ({there}) are not in one place"
    if group.count + other.count > limits.FIGURE:
        return f"A group can have {limits.FIGURE:,} units"
    return ""


def merge(resolution: Resolution[GroundState], group: Group, into: Group) -> None:
    _require_loose(group)
    _require_loose(into)
    if reason := unlike(group, into):
        raise Refusal("G3", reason)
    into.count += group.count
    into.moved, into.fired = into.moved or group.moved, into.fired or group.fired
    into.progress = min(into.progress, group.progress) if into.heading == group.heading else 0
    into.heading = into.heading if into.progress else ""
    blow = hit(into, group.wound)
    group.count, group.wound = 0, NONE
    lost = ", as their wounds add up to a loss" if blow.kills else ""
    resolution.report("G3", f"{group.name} merges into {into.name}, making {into.count - blow.kills:,}{lost}", EVERYONE)
    into.wound = blow.wound
    suffer(resolution, blow)
