"""Sides enter a battle: from the setup, with reinforcements, or back from a linked battle."""

from collections.abc import Mapping
from itertools import count

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import Names, checked_name
from battles.engine.protocol import Fact, Seat, Step, Table
from battles.engine.resolution import Resolution
from battles.engine.shapes import shaped
from battles.engine.wording import listed
from ground.rules import troops, turns
from ground.rules.corrections import apply_corrections
from ground.rules.ending import has_troops
from ground.rules.setup import (
    MOST_SIDES,
    DeckSetup,
    Force,
    GroundSetup,
    GroupEntry,
    ShipEntry,
    battlefield,
    read_units,
    side_name,
    side_names,
)
from ground.rules.state import GroundState, Group, Side, Status


def _assemble(setup: GroundSetup | DeckSetup) -> tuple[Resolution[GroundState], set[str]]:
    """The battle with every side that the setup names, and those of them that have brought anything."""
    resolution, names = Resolution(battlefield(setup)), side_names(setup)
    battle, forces = resolution.battle, dict[str, Force]()
    entries = troops.entries(setup.group, setup.ship if isinstance(setup, GroundSetup) else [])
    for number, force in enumerate(setup.force, 1):
        side = troops.known_side(force.side, names)
        if forces.setdefault(side, force) is not force:
            raise Refusal("G1", f"{side} has one ground commander, and their force has already mustered")
        entries += troops.entries_of(force, f"force {number}")
    for name in names:
        _add_side(battle, name, forces.get(name, Force(side=name)))
    troops.man_structures(battle)
    mustered = {*forces, *(piece.side for piece in troops.bring(resolution, entries, names))}
    for side in mustered:
        _require_troops(battle, side)
    return resolution, mustered


def _add_side(battle: GroundState, name: str, force: Force) -> None:
    taken = {side.id for side in battle.sides.values()}
    if force.id in taken:
        raise FormatError(f"force, id: {force.id!r} is already another force’s")
    key = force.id or next(key for number in count(len(taken) + 1) if (key := f"side-{number}") not in taken)
    battle.sides[name] = Side(id=key, name=name, force=checked_name(force.name or name, "force"))


def _require_troops(battle: GroundState, side: str) -> None:
    if not has_troops(battle, side) and not (battle.deck and side == battle.defender):
        raise Refusal("C6", f"{side} needs at least one group of troops: fighters and ships cannot hold ground")


def muster(setup: GroundSetup | DeckSetup) -> list[Seat]:
    resolution, mustered = _assemble(setup)
    return [seat for seat in turns.seats(resolution.battle) if seat.side in mustered]


def start(setup: GroundSetup | DeckSetup) -> Step[GroundState]:
    resolution, mustered = _assemble(setup)
    battle = resolution.battle
    for side in (battle.attacker, battle.defender):
        _require_troops(battle, side)
        mustered.add(side)
    battle.sides = {name: side for name, side in battle.sides.items() if name in mustered}
    invaders = [side for side in battle.sides if side != battle.defender]
    landing = "lands against" if len(invaders) == 1 else "land against"
    deed = "sets out to board" if battle.deck else landing
    resolution.report("G1", f"{listed(invaders, MOST_SIDES)} {deed} {battle.defender}", EVERYONE, Weight.DECISIVE)
    turns.pass_turn(resolution)
    return resolution.step()


def join(battle: GroundState, table: Table, dice: Dice, now: int) -> Step[GroundState]:
    """A force, or one group or ship. A side that is already here keeps its one commander (G1)."""
    if battle.winner:
        raise Refusal("C6", "The battle is over")
    resolution = Resolution(battle)
    battle = resolution.battle
    if "type" in table or "turbolasers" in table:
        entry = shaped(table, GroupEntry, "join") if "type" in table else shaped(table, ShipEntry, "join")
        force, entries = Force(side=entry.side, id=entry.id), list[troops.Entry]([entry])
    else:
        force = shaped(table, Force, "join")
        entries = troops.entries_of(force, "join")
        battle.units = dict(read_units(force.unit, "join, unit")) | battle.units
    if not entries:
        raise Refusal("C9", "Reinforcements need at least one group or ship")
    side = _welcome(battle, force)
    arrivals = troops.bring(resolution, entries, battle.sides)
    _require_troops(battle, side.name)
    for group in arrivals:
        if isinstance(group, Group) and not group.at:
            group.in_transit = battle.round > 0
    names = listed([piece.name for piece in arrivals])
    resolution.report("G1", f"{side.name} is reinforced by {names}", EVERYONE, Weight.NOTABLE)
    if turns.is_approaching(battle, battle.turn) and turns.deployers(battle):
        turns.pass_turn(resolution)
    turns.carry_on(resolution)
    return resolution.step()


def _welcome(battle: GroundState, force: Force) -> Side:
    if found := Names("side", battle.sides).whole(force.side):
        side = battle.sides[found[0]]
        if side.status is Status.SURRENDERED:
            raise Refusal("C9", f"{side.name} has surrendered")
        side.status = side.status if side.is_in else Status.FIGHTING
        return side
    if battle.deck or len(battle.sides) >= MOST_SIDES:
        raise Refusal("C9", f"This battle can have {2 if battle.deck else MOST_SIDES} sides")
    _add_side(battle, name := side_name(force.side), force)
    return battle.sides[name]


def _side_of(battle: GroundState, unit: str) -> Side:
    return next(side for side in battle.sides.values() if side.id == unit)


def leave(battle: GroundState, unit: str, dice: Dice, now: int) -> Step[GroundState]:
    """Turns cannot go round without it, so the whole battle waits."""
    resolution = Resolution(battle)
    side = _side_of(resolution.battle, unit)
    if battle.winner or side.status is not Status.FIGHTING:
        raise Refusal("C9", f"{side.force} is not fighting, so it cannot leave for another battle")
    side.status = Status.AWAY
    resolution.report(
        "C9", f"{side.force} is in a linked battle, and this one waits until that is decided", EVERYONE, Weight.NOTABLE
    )
    return resolution.step()


def come_back(battle: GroundState, unit: str, facts: Mapping[str, Fact], dice: Dice, now: int) -> Step[GroundState]:
    resolution = Resolution(battle)
    side = _side_of(resolution.battle, unit)
    if side.status is not Status.AWAY:
        raise Refusal("C9", f"{side.force} is not away")
    side.status = Status.FIGHTING
    resolution.report("C9", f"{side.force} is back", EVERYONE, Weight.NOTABLE)
    apply_corrections(resolution, facts)
    return resolution.step()
