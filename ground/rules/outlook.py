"""What a computer commander has worked out in this turn, kept until an order outdates it.

Nearly every question costs a pass over all the groups, and each of its own groups asks the same ones.
"""

from collections.abc import Hashable, Iterable
from copy import copy
from functools import cached_property

from ground.rules import appraisal, fire
from ground.rules.grid import distances_from
from ground.rules.routes import enemy_squares
from ground.rules.state import GroundState, Group, Structure

Shot = tuple[float, str]  # its worth, and its target's name
NO_SHOT: Shot = (0, "")


class Outlook:
    """The state of the fight for one side. A move in the open changes none of it."""

    def __init__(self, battle: GroundState, side: str) -> None:
        self.battle, self.side = battle, side

    @cached_property
    def can_storm(self) -> bool:
        return appraisal.can_storm(self.battle, self.side)

    @cached_property
    def relies_on_ships(self) -> bool:
        if not self.battle.ships:
            return False
        from_the_ground, from_orbit = appraisal.firepower(self.battle, self.side)
        return from_orbit > from_the_ground and not self.can_storm

    @cached_property
    def has_armour(self) -> bool:
        return appraisal.has_armour(self.battle, self.side)

    @cached_property
    def structure_values(self) -> dict[str, float]:
        return appraisal.structure_values(self.battle, self.side, self.can_storm)

    @cached_property
    def prizes(self) -> list[Structure]:
        return appraisal.prizes(self.battle, self.side)

    @cached_property
    def enemy_ground(self) -> list[str]:
        """The squares with enemy ground units, indoors or out."""
        squares = [group.at for group in self.battle.on_map() if group.side != self.side and not group.flies]
        return list(dict.fromkeys(squares))

    @cached_property
    def _enemy_squares(self) -> set[str]:
        return enemy_squares(self.battle, self.side)

    def barred_to(self, group: Group) -> set[str]:
        return set() if group.flies else self._enemy_squares


class Targets:
    """One side's best shots. The enemy stands still in its turn, so only losses in a square change those there."""

    def __init__(self, battle: GroundState, side: str) -> None:
        self.battle = battle
        self._groups: dict[str, list[Group]] = {}
        for group in battle.on_map():
            if group.side != side:
                self._groups.setdefault(group.at, []).append(group)
        self._structures: dict[str, list[Structure]] = {}
        for structure in battle.structures.values():
            self._structures.setdefault(structure.at, []).append(structure)
        self._squares = list(self._groups | self._structures)
        self._weighed: dict[str, dict[Hashable, Shot]] = {}
        self._in_sight: dict[tuple[str, str], bool] = {}

    def forget(self, square: str) -> None:
        self._weighed.pop(square, None)

    def best(self, firer: fire.Piece, outlook: Outlook) -> Shot:
        """From where it is."""
        shots = self._near(firer, fire.range_of(self.battle, firer), outlook)
        return max((shot for square, shot in shots.items() if self._sees(firer.at, square)), default=NO_SHOT)

    def worth_from(self, group: Group, squares: Iterable[str], move: int, outlook: Outlook) -> dict[str, float]:
        """The best shot that a group would have in the open, on each of some squares that are within `move` of it."""
        outside = copy(group)
        outside.inside = ""
        shots = self._near(outside, move + group.unit.range, outlook)
        ranked = sorted(shots, key=shots.__getitem__, reverse=True)
        found = dict.fromkeys(squares, 0.0)
        for square in found:
            distances = distances_from(square)
            for target in ranked:
                if distances[target] <= group.unit.range and self._sees(square, target):
                    found[square] = shots[target][0]
                    break
        return found

    def _near(self, firer: fire.Piece, reach: int, outlook: Outlook) -> dict[str, Shot]:
        """The best shot into each square within reach, if there is one worth taking."""
        distances = distances_from(firer.at)
        alike = (firer.unit, firer.count, firer.inside) if isinstance(firer, Group) else firer.type
        shots = {}
        for square in self._squares:
            if distances[square] > reach:
                continue
            weighed = self._weighed.setdefault(square, {})
            shot = weighed.get(alike)
            if shot is None:
                shot = weighed[alike] = self._at_groups(firer, square)
            for structure in self._structures.get(square, ()):
                if not fire.forbidden(self.battle, firer, structure):
                    worth = appraisal.battering_value(firer, structure, outlook.structure_values)
                    shot = max(shot, (worth, structure.name))
            if shot[0] > 0:
                shots[square] = shot
        return shots

    def _at_groups(self, firer: fire.Piece, square: str) -> Shot:
        groups = [group for group in self._groups.get(square, ()) if group.count]
        best = NO_SHOT
        for group in groups:
            if not fire.forbidden(self.battle, firer, group):
                hits = fire.volley(self.battle, firer, group, groups)
                best = max(best, (sum(map(appraisal.hit_value, hits)), group.name))
        return best

    def _sees(self, square: str, target: str) -> bool:
        if self.battle.deck is None:
            return True
        if (square, target) not in self._in_sight:
            self._in_sight[square, target] = self.battle.deck.in_sight(square, target)
        return self._in_sight[square, target]
