"""Strikes from orbit, and the shield (G12, G13)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import counted, listed
from ground.rules.damage import Hit, batter, hit, suffer
from ground.rules.fire import battering
from ground.rules.grid import within
from ground.rules.reporting import report_on_map
from ground.rules.state import GroundState, Ship, Structure
from ground.rules.wording import figure

MULTIPLIER = 10
RADIUS = 2


@dataclass
class Toll:
    """What a ship's strike would do to one square, or to several."""

    hits: list[Hit] = field(default_factory=list)
    structures: list[Structure] = field(default_factory=list)
    buried: list[Hit] = field(default_factory=list)  # those inside the structures that fall

    def kills(self, side: str) -> tuple[int, int]:
        """Of this side's enemies, and of its own."""
        own = sum(hit.kills for hit in self.hits + self.buried if hit.group.side == side)
        return sum(hit.kills for hit in self.hits + self.buried) - own, own

    def friends(self, side: str) -> list[str]:
        return [hit.group.name for hit in self.hits + self.buried if hit.group.side == side] + [
            structure.name for structure in self.structures if structure.holder == side
        ]

    def account(self, side: str) -> str:
        enemies, own = self.kills(side)
        hostile = sum(structure.holder != side for structure in self.structures)
        text = f"kills {enemies:,} of the enemy"
        if hostile:
            text += f" and hits {counted(hostile, 'enemy structure')}"
        friends = self.friends(side)
        if friends:
            text += f"; friendly fire hits {listed(friends, 3)}"
        if own:
            text += f", killing {own:,}"
        return text


def strength(ship: Ship) -> Decimal:
    return MULTIPLIER * ship.turbolasers


def supply(strikes: int) -> str:
    return f"{counted(strikes, 'strike') if strikes else 'no strikes'} left"


def tolls(battle: GroundState, ship: Ship, squares: Iterable[str]) -> dict[str, Toll]:
    """By square, for those that have anything to lose."""
    damage, exposed = strength(ship), set(squares) - battle.shielded
    found: dict[str, Toll] = {}
    for structure in battle.structures.values():
        if structure.stands and structure.at in exposed:
            found.setdefault(structure.at, Toll()).structures.append(structure)
    for group in battle.on_map():
        if group.at in exposed and not group.inside:
            found.setdefault(group.at, Toll()).hits.append(hit(group, damage))
        elif group.at in exposed and battle.structures[group.inside].hp <= damage:
            found[group.at].buried.append(hit(group, group.hp))
    return found


def toll_around(by_square: dict[str, Toll], centre: str) -> Toll:
    whole = Toll()
    for square in within(centre, RADIUS):
        if part := by_square.get(square):
            whole.hits += part.hits
            whole.structures += part.structures
            whole.buried += part.buried
    return whole


def bombard(resolution: Resolution[GroundState], ship: Ship, centre: str) -> None:
    battle, area, damage = resolution.battle, within(centre, RADIUS), strength(ship)
    if ship.fired:
        raise Refusal("G12", f"{ship.name} has already bombarded this turn")
    if ship.strikes_left == 0:
        raise Refusal("G12", f"{ship.name} has no strikes left")
    ship.fired, battle.sides[ship.side].offers_draw = True, False
    toll = toll_around(tolls(battle, ship, area), centre)
    text = f"{ship.name} bombards {area[0]} to {area[-1]} for {figure(damage)}, and {toll.account(ship.side)}"
    report_on_map(
        resolution, "G12", text, Weight.NOTABLE, Mark("strike", target=centre, amount=sum(toll.kills(ship.side)))
    )
    if spared := [square for square in area if square in battle.shielded]:
        resolution.report("G13", f"{battle.defender}’s shield spares {listed(spared)}", EVERYONE, Weight.ROUTINE)
    for blow in toll.hits:
        resolution.report("G12", f"{blow.group.name} loses {blow.kills:,} of {blow.group.count:,}", EVERYONE)
        suffer(resolution, blow)
    for structure in toll.structures:
        resolution.report("G12", f"{structure.name} is hit ({battering(structure, damage)})", EVERYONE)
        batter(resolution, structure, damage)
    if ship.strikes_left is not None:
        ship.strikes_left -= 1
        resolution.report("G12", f"{ship.name} has {supply(ship.strikes_left)}", EVERYONE, Weight.ROUTINE)
