"""What it costs to cross the map, and the cheapest ways over it (G4, D3).

Costs are counted in ticks: a kind's move of 1 is split so finely that every terrain costs it a whole number of them.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from math import lcm

from ground.rules.armoury import Percents
from ground.rules.deck_plan import DeckPlan
from ground.rules.grid import NEIGHBOURS, SIDES, SQUARES, crow_flies
from ground.rules.state import GroundState, Group
from ground.rules.tables import CLEAR, Kind, UnitType, exact

GOALS_KEPT = 32


@dataclass(frozen=True)
class Going:
    """The map as one type of unit finds it."""

    ticks: int  # in a move of 1
    allowance: int
    costs: Mapping[str, int]  # of each square that it can enter
    exits: Mapping[str, Sequence[str]]
    _costs_to: dict[str, Mapping[str, int]] = field(default_factory=dict, repr=False, compare=False)

    def in_moves(self, ticks: int) -> Fraction:
        return Fraction(ticks, self.ticks)

    def first_step(self, group: Group, square: str) -> int:
        paid = group.progress if square == group.heading else 0
        return self.costs[square] - paid

    def cost(self, group: Group, way: Sequence[str]) -> int:
        return self.first_step(group, way[0]) + sum(self.costs[square] for square in way[1:]) if way else 0

    def onward(self, goal: str, barred: Collection[str] = (), until: str = "") -> dict[str, int]:
        """The cost from each square to a goal, worked outwards from it as far as `until`."""
        costs, exits = self.costs, self.exits
        left, waiting = {goal: 0}, [(costs[goal], goal)]
        # A step costs the same from every side, so the first way found from a square is its cheapest.
        while waiting and until not in left:
            total, square = heappop(waiting)
            for neighbour in exits[square]:
                if neighbour not in left:
                    left[neighbour] = total
                    if neighbour not in barred:
                        heappush(waiting, (total + costs[neighbour], neighbour))
        return left

    def costs_to(self, goal: str) -> Mapping[str, int]:
        """`onward` over the whole map, with nobody in the way. Most groups share a few goals, so those are kept."""
        left = self._costs_to.get(goal)
        if left is None:
            if len(self._costs_to) >= GOALS_KEPT:
                self._costs_to.clear()
            left = self._costs_to[goal] = self.onward(goal) if goal in self.costs else {}
        return left

    def way(self, group: Group, goal: str, barred: Collection[str] = ()) -> list[str] | None:
        """The cheapest way, up to the first square that this turn's move does not cover.

        Straight steps come before diagonal ones. It may end on a barred square, but not cross one.
        """
        left = self.onward(goal, barred, group.at) if goal in self.costs else {}
        if group.at not in left:
            return None
        way: list[str] = []
        here, spent = group.at, group.spent

        def price(square: str) -> int:
            return self.costs[square] if way else self.first_step(group, square)

        def rank(square: str) -> tuple[int, bool, int]:
            return price(square) + left[square], square not in SIDES[here], crow_flies(square, goal)

        while here != goal and spent <= self.allowance:
            here = min((to for to in self.exits[here] if to in left and (to == goal or to not in barred)), key=rank)
            spent += price(here)
            way.append(here)
        return way

    def reach(self, group: Group, barred: Collection[str] = ()) -> dict[str, int]:
        """Each square that a group can get to with what is left of its move, and the cost."""
        found: dict[str, int] = {}
        waiting = sorted((self.first_step(group, square), square) for square in self.exits[group.at])
        while waiting and waiting[0][0] <= self.allowance - group.spent:
            total, square = heappop(waiting)
            if square not in found and square != group.at:
                found[square] = total
                for neighbour in () if square in barred else self.exits[square]:
                    if neighbour not in found:
                        heappush(waiting, (total + self.costs[neighbour], neighbour))
        return found


def going(battle: GroundState, unit: UnitType) -> Going:
    return _going_for(battle, unit.kind, battle.armoury.move_of(unit))


def going_on_foot(battle: GroundState) -> Going:
    return _going_for(battle, Kind.INFANTRY, battle.armoury.rating(Kind.INFANTRY))


def _going_for(battle: GroundState, kind: Kind, move: float) -> Going:
    percents = battle.armoury.percents[kind]
    if deck := battle.deck:
        return _aboard(move, percents, tuple(deck.rooms.items()), deck.doors)
    return _overland(move, percents, tuple(battle.field.terrain.items()))


def barred_to(battle: GroundState, group: Group) -> set[str]:
    """The squares on which its move would end."""
    return set() if group.flies else enemy_squares(battle, group.side)


def enemy_squares(battle: GroundState, side: str) -> set[str]:
    """Those with enemy ground units in the open."""
    enemies = {other.name for other in battle.sides.values() if other.is_in and other.name != side}
    in_the_open = [group for group in battle.groups.values() if group.side in enemies and not group.inside]
    air = Kind.AIR
    return {group.at for group in in_the_open if group.count and group.at and group.unit.kind is not air}


@lru_cache(maxsize=64)
def _overland(move: float, percents: Percents, terrain: tuple[tuple[str, str], ...]) -> Going:
    ground = dict.fromkeys(SQUARES, CLEAR) | dict(terrain)
    return _going(move, percents, ground, NEIGHBOURS)


@lru_cache(maxsize=16)
def _aboard(
    move: float, percents: Percents, rooms: tuple[tuple[str, str], ...], doors: frozenset[tuple[str, str]]
) -> Going:
    plan = DeckPlan(dict(rooms), doors)
    return _going(move, percents, dict.fromkeys(plan.rooms, CLEAR), {room: plan.exits(room) for room in plan.rooms})


def _going(rating: float, percents: Percents, ground: Mapping[str, str], exits: Mapping[str, Sequence[str]]) -> Going:
    move = exact(rating)
    prices = {kind: Fraction(100, percent) for kind, percent in percents if percent}
    ticks = lcm(move.denominator, *(price.denominator for price in prices.values()))
    in_ticks = {kind: int(price * ticks) for kind, price in prices.items()}
    costs = {square: in_ticks[kind] for square, kind in ground.items() if kind in prices}
    return Going(
        ticks, int(move * ticks), costs, {square: [to for to in exits[square] if to in costs] for square in ground}
    )
