"""The orders that one group, gun or ship could be given next. Each has passed the rules' own checks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from battles.engine.protocol import Aim, Offer
from ground.rules import bombardment, deployment, fire, groups
from ground.rules.grid import INDEX, SQUARES
from ground.rules.movement import can_move
from ground.rules.ordering import spelt
from ground.rules.routes import barred_to, going
from ground.rules.state import GroundState, Group, Ship, Structure
from ground.rules.structures import room_in
from ground.rules.tables import Kind
from ground.rules.turns import is_approaching
from ground.rules.wording import figure

Actor = Group | Structure | Ship
# The kinds of offer, each named for the site's icon that it wears.
DEPLOY, MOVE, TOWARD, ENTER, FIRE, STRIKE = "dock", "pursue", "retreat", "board", "target", "beam"
MERGE = "welcome"


def may_act(battle: GroundState, side: str) -> bool:
    """Whether it can move and fire, and not only form up."""
    return battle.round > 0 and battle.turn == side and not battle.unplaced(side)


def offers_for(battle: GroundState, actor: Actor, side: str) -> list[Offer]:
    found: list[Offer] = []
    if isinstance(actor, Group) and not actor.at and not is_approaching(battle, side):
        found += _deploying(battle, actor)
    elif may_act(battle, side):
        found += _bombarding(battle, actor) if isinstance(actor, Ship) else _firing(battle, actor)
        if isinstance(actor, Group) and can_move(battle, actor):
            found += _moving(battle, actor)
    if isinstance(actor, Group) and not groups.is_fixed(actor):
        found += _forming_up(battle, actor)
    return found


def _aimed(actor: Actor, label: str, kind: str, order: str, aims: Sequence[Aim], note: str = "") -> Iterator[Offer]:
    if aims:
        yield Offer(group=actor.name, label=label, kind=kind, order=order, aims=aims, note=note, direct=kind != MERGE)


def _deploying(battle: GroundState, group: Group) -> Iterator[Offer]:
    squares = deployment.open_squares(battle, group)
    aims = [Aim(square, square) for square in sorted(squares, key=INDEX.__getitem__)]
    yield from _aimed(group, "Deploy at", DEPLOY, f"deploy {spelt(group.name)} at {{n}}", aims)
    own = [
        structure
        for structure in battle.structures.values()
        if structure.holder == group.side and structure.at in squares
    ]
    yield from _entering(battle, group, own, "deploy", "in")


def _moving(battle: GroundState, group: Group) -> Iterator[Offer]:
    ground, barred, name = going(battle, group.unit), barred_to(battle, group), spelt(group.name)
    reach, left = ground.reach(group, barred), ground.allowance - group.spent
    stays = {group.at: 0} if group.inside else {}

    def cost(ticks: int) -> str:
        return f"move {figure(ticks / ground.ticks)} of {figure(left / ground.ticks)}"

    aims = [
        Aim(square, square, cost(ticks) if ticks else f"out of {group.inside}")
        for square, ticks in sorted((reach | stays).items(), key=lambda pair: INDEX[pair[0]])
    ]
    yield from _aimed(group, "Move to", MOVE, f"move {name} to {{n}}", aims)
    # Squares that the rest of the move would get it partway into.
    unfinished = {
        square
        for other, ticks in reach.items()
        if ticks < left and other not in barred
        for square in ground.exits[other]
    }
    unfinished = {*unfinished, *ground.exits[group.at]} - {*reach, group.at} if left else set()
    aims = [
        Aim(square, square, "partway; the progress is kept") for square in sorted(unfinished, key=INDEX.__getitem__)
    ]
    yield from _aimed(group, "Move toward", TOWARD, f"move {name} toward {{n}}", aims)
    near = [structure for structure in battle.structures.values() if structure.at in reach or structure.at == group.at]
    yield from _entering(battle, group, near, "move", "into")


def _entering(battle: GroundState, group: Group, structures: list[Structure], verb: str, into: str) -> Iterator[Offer]:
    """A group that is too big for a structure can send in as many as fit."""
    if group.unit.kind is not Kind.INFANTRY:
        return
    doors = [structure for structure in structures if structure.stands and structure.name != group.inside]
    fitting = sorted(
        ((min(room_in(battle, door, group.side), group.count), door) for door in doors), key=lambda p: -p[0]
    )
    for size, pairs in groupby(fitting, key=lambda pair: pair[0]):
        aims = [Aim(spelt(door.name), door.at, _welcome(battle, door, group.side)) for _, door in pairs]
        if size == group.count:
            label, order = f"{verb.capitalize()} {into}", f"{verb} {spelt(group.name)} {into} {{n}}"
            yield from _aimed(group, label, ENTER, order, aims)
        elif size and not groups.is_full(battle, group.side):
            party = spelt(groups.spare_name(groups.names_in_use(battle), group.name))
            order = f"split {spelt(group.name)} {size} as {party}\n{verb} {party} {into} {{n}}"
            yield from _aimed(group, f"{verb.capitalize()} {size} {into}", ENTER, order, aims)


def _welcome(battle: GroundState, structure: Structure, side: str) -> str:
    if enemies := sum(group.count for group in battle.occupants(structure) if group.side != side):
        return f"{enemies:,} of the enemy inside"
    return "yours" if structure.holder == side else "empty, so it is yours at once"


def _firing(battle: GroundState, firer: fire.Piece) -> Iterator[Offer]:
    if fire.unready(battle, firer):
        return
    aims, damage = [], fire.attack_of(firer)
    for target in fire.targets_of(battle, firer):
        if isinstance(target, Group):
            hits = fire.volley(battle, firer, target, battle.groups.values())
            aims.append(Aim(spelt(target.name), target.at, fire.result(hits), f"−{sum(hit.kills for hit in hits):,}"))
        else:
            aims.append(Aim(spelt(target.name), target.at, fire.battering(target, damage)))
    note = f"attack {figure(damage)}, range {fire.range_of(battle, firer)}"
    yield from _aimed(firer, "Fire at", FIRE, f"fire {spelt(firer.name)} at {{n}}", aims, note)


def _bombarding(battle: GroundState, ship: Ship) -> Iterator[Offer]:
    if not ship.can_strike:
        return
    tolls = bombardment.tolls(battle, ship, SQUARES)
    aims = [Aim(square, square, bombardment.toll_around(tolls, square).account(ship.side)) for square in SQUARES]
    note = f"{figure(bombardment.strength(ship))} to everything in 5 × 5"
    if ship.strikes_left:
        note += f"; {bombardment.supply(ship.strikes_left)}"
    yield from _aimed(ship, "Bombard", STRIKE, f"bombard {{n}} with {spelt(ship.name)}", aims, note)


def _forming_up(battle: GroundState, group: Group) -> Iterator[Offer]:
    name = spelt(group.name)
    if group.count > 1 and not groups.is_full(battle, group.side):
        half = groups.spare_name(groups.names_in_use(battle), group.name)
        yield Offer(
            group=group.name,
            label="Split off",
            kind="crew",
            order=f"split {name} {{n}} as {spelt(half)}",
            note=f"as {half}",
            amounts=range(1, group.count),
            suggested=group.count // 2,
            button="split",
        )
    fellows = [other for other in battle.living(group.side) if other.at == group.at and not groups.is_fixed(other)]
    aims = [
        Aim(spelt(other.name), other.at, f"{other.count:,} and {group.count:,}")
        for other in fellows
        if not groups.unlike(group, other)
    ]
    yield from _aimed(group, "Merge into", MERGE, f"merge {name} into {{n}}", aims)
