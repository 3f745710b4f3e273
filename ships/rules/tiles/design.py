"""A ship as built: its tiles, its weapons, and what has power (T3, T6)."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ships.rules.tiles import parts
from ships.rules.tiles.design_text import read_tiles, write_tiles
from ships.rules.tiles.grid import Cell, Side, cell_name, neighbours
from ships.rules.tiles.parts import SOURCES, TILES_A_REACTOR, UNPOWERED, WEAPONS, class_of, power_rank


@dataclass(frozen=True)
class Weapon:
    part: str
    cells: tuple[Cell, ...]
    faces: tuple[Side, ...]


class Design:
    """It need not be legal: `survey.faults` judges that."""

    def __init__(self, tiles: Mapping[Cell, str]) -> None:
        self.tiles = tiles
        self.height, self.width = (max((cell[axis] + 1 for cell in tiles), default=0) for axis in (0, 1))
        self.cells = {cell_name(cell): cell for cell in tiles}
        self.class_name = class_of(len(tiles))
        self._by_part = {part: tuple(cell for cell in tiles if tiles[cell] == part) for part in parts.LETTERS}

    @cached_property
    def text(self) -> str:
        return write_tiles(self.tiles)

    def of(self, part: str) -> tuple[Cell, ...]:
        return self._by_part[part]

    @cached_property
    def consumers(self) -> list[Cell]:
        """The tiles that need power, in the order in which they get it (T3)."""
        needy = (cell for cell, part in self.tiles.items() if part not in UNPOWERED)
        return sorted(needy, key=lambda cell: power_rank(self.tiles[cell]))

    def capacity(self, lost: Collection[Cell] = ()) -> int:
        return TILES_A_REACTOR * sum(cell not in lost for cell in self.of(parts.REACTOR))

    def fed(self, lost: Collection[Cell] = ()) -> set[Cell]:
        """The cells beside a surviving reactor or power cell."""
        return {near for part in SOURCES for cell in self.of(part) if cell not in lost for near in neighbours(cell)}

    def powered(self, lost: Collection[Cell] = (), shut_down: Collection[Cell] = ()) -> frozenset[Cell]:
        fed = self.fed(lost)
        wanting = [cell for cell in self.consumers if cell in fed and cell not in lost and cell not in shut_down]
        return frozenset(wanting[: self.capacity(lost)])

    def blast(self, sources: Iterable[Cell], lost: Collection[Cell] = ()) -> list[tuple[Cell, list[Cell]]]:
        """Each explosion of a chain that these begin, with the tiles that it takes (T9)."""
        chain = list(sources)
        gone = {*lost, *chain}
        explosions = []
        for source in chain:
            taken = [cell for cell in neighbours(source) if cell in self.tiles and cell not in gone]
            gone.update(taken)
            chain += [cell for cell in taken if self.tiles[cell] in SOURCES]
            explosions.append((source, taken))
        return explosions

    def breadth(self, side: Side) -> int:
        return self.width if side.by_columns else self.height

    def lane(self, side: Side, lane: int) -> list[Cell]:
        """A lane's tiles as built, from the outside in. Empty for one that is off the ship."""
        return self._lanes[side].get(lane, [])

    @cached_property
    def _lanes(self) -> dict[Side, dict[int, list[Cell]]]:
        lanes: dict[Side, dict[int, list[Cell]]] = {side: {} for side in Side}
        for side in Side:
            for cell in sorted(self.tiles, reverse=side in (Side.STERN, Side.STARBOARD)):
                lanes[side].setdefault(side.lane_of(cell), []).append(cell)
        return lanes

    def has_way_out(self, cell: Cell, side: Side) -> bool:
        """In a straight line, over nothing but armor and empty cells (T2, T6)."""
        lane = self.lane(side, side.lane_of(cell))
        return all(self.tiles[other] == parts.ARMOR for other in lane[: lane.index(cell)])

    def cover(self, weapon: Weapon) -> int:
        """The most armor tiles that it fires over, to any side (T2)."""
        ways_out = [(cell, side) for cell in weapon.cells for side in weapon.faces if self.has_way_out(cell, side)]
        return max((self.lane(side, side.lane_of(cell)).index(cell) for cell, side in ways_out), default=0)

    @cached_property
    def weapons(self) -> list[Weapon]:
        groups = [
            group
            for part in WEAPONS
            for group in (pieces(self.of(part)) if part in (parts.RAIL, parts.TORPEDO_BAY) else zip(self.of(part)))
        ]
        return [Weapon(self.tiles[group[0]], group, self._faces(group)) for group in sorted(groups)]

    def _faces(self, cells: tuple[Cell, ...]) -> tuple[Side, ...]:
        sides = list(Side)
        if self.tiles[cells[0]] == parts.RAIL and len(cells) > 1:
            sides = [side for side in Side if len({side.lane_of(cell) for cell in cells}) == 1]
        return tuple(side for side in sides if any(self.has_way_out(cell, side) for cell in cells))


def pieces(cells: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    """The groups of these cells that touch."""
    left, found = set(cells), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            touching = left.intersection(neighbours(cell))
            left -= touching
            piece += touching
        found.append(tuple(sorted(piece)))
    return found


@lru_cache(maxsize=512)
def read_design(text: str) -> Design:
    return Design(read_tiles(text))
