"""The picture of a tile battle: two flanks, each ship turned so that the side it shows faces the other flank."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from battles.engine.events import Mark
from battles.models import Colour
from battles.visibility.battles import VisibleBattle
from ships.flanks import flanks
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.reporting import lane_place, place
from ships.rules.tiles.state import Ship
from ships.rules.tiles.view import View

TILE = 20
GAP = 58  # between the flanks: two strips of lanes, and room for the shots
LANE = 22
CAPTION = 18
BADGE = 36  # a ship's picture, beside the edge that it shows
MARGIN = 10
NARROWEST = 80  # of a ship's place, so that a name fits behind a small one
IN_SIGHT = 7  # how many tiles deep a small screen opens on
SHOTS = ("laser", "rail", "missile", "torpedo", "drone", "ram", "miss")
Point = tuple[int, int]


@dataclass(frozen=True)
class Tile:
    x: int
    y: int
    part: str
    place: str
    lane: str
    title: str
    looks: str
    officer: str


@dataclass(frozen=True)
class Lane:
    x: int
    y: int
    name: str
    place: str


@dataclass(frozen=True)
class DrawnShip:
    """One ship on the plot."""

    ship: Ship
    armoury: Armoury
    colour: str
    side: Side
    is_far: bool
    edge: int  # the y of the side that it shows
    left: int
    stations: Mapping[Cell, str]
    fresh: Mapping[str, str]  # what the last round did, by place

    @property
    def breadth(self) -> int:
        return TILE * self.ship.design.breadth(self.side)

    @property
    def caption(self) -> Point:
        depth = _depth(self.ship, self.side)
        return self.left + self.breadth // 2, self.edge - depth - 6 if self.is_far else self.edge + depth + 13

    @property
    def badge(self) -> Point:
        backwards = -1 if self.is_far else 1
        return self.left - BADGE // 2, self.edge + backwards * BADGE // 2

    @property
    def drones(self) -> list[Point]:
        x, backwards = self.left + self.breadth + 1, -1 if self.is_far else 1
        return [(x, self.edge + backwards * (8 + n * 9)) for n in range(min(12, self.ship.drones))]

    def lane_x(self, lane: int) -> int:
        """An attacker's left is the page's left for one who looks up, and its right for one who looks down (T8)."""
        forwards = (self.side.left > 0) != self.is_far
        return self.left + TILE * (lane if forwards else self.ship.design.breadth(self.side) - 1 - lane)

    def corner(self, cell: Cell) -> Point:
        design = self.ship.design
        depth = {
            Side.BOW: cell[0],
            Side.STERN: design.height - 1 - cell[0],
            Side.PORT: cell[1],
            Side.STARBOARD: design.width - 1 - cell[1],
        }[self.side]
        return self.lane_x(self.side.lane_of(cell)), self.edge + TILE * (-depth - 1 if self.is_far else depth)

    @property
    def lanes(self) -> list[Lane]:
        y = self.edge if self.is_far else self.edge - LANE
        lanes = range(self.ship.design.breadth(self.side))
        return [Lane(self.lane_x(n), y, self.side.lane_name(n), lane_place(self.ship, self.side, n)) for n in lanes]

    @cached_property
    def tiles(self) -> list[Tile]:
        ship, unpowered = self.ship, set(self.ship.unpowered)
        states = {"lost": ship.lost, "dented": ship.dented, "unpowered": unpowered, "spent": ship.spent - ship.lost}
        tiles = []
        for cell, part in ship.design.tiles.items():
            looks = [state for state, cells in states.items() if cell in cells]
            officer, spot = self.stations.get(cell, ""), place(ship, cell)
            name = f"{cell_name(cell)} {self.armoury.noun(part)}"
            title = ", ".join(filter(None, [name, *looks, officer and f"the {officer}"]))
            lane = lane_place(ship, self.side, self.side.lane_of(cell))
            tiles.append(
                Tile(*self.corner(cell), part, spot, lane, title, " ".join([*looks, self.fresh.get(spot, "")]), officer)
            )
        return tiles


@dataclass(frozen=True)
class Trace:
    kind: str
    colour: str
    path: str


@dataclass(frozen=True)
class Plot:
    width: int
    height: int
    front: int  # the y of the far flank's edge
    figures: list[DrawnShip]
    traces: list[Trace]
    blasts: list[Point]

    @property
    def action(self) -> str:
        reach = IN_SIGHT * TILE + CAPTION
        top, bottom = max(0, self.front - reach), min(self.height, self.front + GAP + reach)
        return f"0 {top} {self.width} {bottom - top}"


def _depth(ship: Ship, side: Side) -> int:
    return TILE * (ship.design.height if side.by_columns else ship.design.width)


def plot(visible: VisibleBattle[View], drawn: Collection[str]) -> Plot:
    """A retold round shows the ships as they faced while it was fought."""
    ships, marks, colours = visible.view.ships, visible.view.marks, visible.colours
    armoury = visible.view.battle.armoury
    turned = {mark.target: Side(mark.source) for mark in marks if mark.kind == "turn" and visible.retold}
    sides = {key: turned.get(key, ship.facing) for key, ship in ships.items()}
    fresh = {mark.target: f"just-{mark.kind}" for mark in marks if mark.kind in ("wreck", "repair")}
    whole_flanks = flanks(ships.values(), lambda ship: ship.side, visible.my_side)
    both = [[ship for ship in flank if ship.id in drawn] for flank in whole_flanks]

    def span(ship: Ship) -> int:
        return max(NARROWEST, TILE * ship.design.breadth(sides[ship.id])) + 2 * (BADGE if ship.art else MARGIN)

    near, far = (CAPTION + max((_depth(ship, sides[ship.id]) for ship in flank), default=0) for flank in both)
    width = max(sum(map(span, flank)) for flank in both)
    figures = {}
    for is_far, flank in zip((False, True), both, strict=True):
        start = (width - sum(map(span, flank))) // 2
        for ship in flank:
            officers = ships[ship.carrier or ship.id].officers.items()
            stations = {
                officer.station: TITLES[job]
                for job, officer in officers
                if officer.station and officer.aboard == ship.id
            }
            colour, edge = colours.get(ship.side, Colour.GREY), far if is_far else far + GAP
            left = start + (span(ship) - TILE * ship.design.breadth(sides[ship.id])) // 2
            figures[ship.id] = DrawnShip(ship, armoury, colour, sides[ship.id], is_far, edge, left, stations, fresh)
            start += span(ship)
    traces, blasts = [], []
    for mark in marks:
        if mark.kind not in (*SHOTS, "blast"):
            continue
        target = figures.get(ship_at(ships, mark.target).id)
        if target and mark.kind == "blast":
            blasts.append(_point(target, mark.target))
        elif target:
            attacker = ship_at(ships, mark.source)
            path = _path(mark, figures.get(attacker.id), target)
            traces.append(Trace(mark.kind, colours.get(attacker.side, Colour.GREY), path))
    return Plot(width, far + GAP + near, far, list(figures.values()), list(dict.fromkeys(traces)), blasts)


def ship_at(ships: Mapping[str, Ship], spot: str) -> Ship:
    """A place is a ship's id, which may hold colons, with more after a colon."""
    while spot and spot not in ships:
        spot = spot.rpartition(":")[0]
    return ships[spot]


def _point(figure: DrawnShip, spot: str) -> Point:
    """Where a mark's place is: a tile, the mouth of a lane, or a ship's drones."""
    rest = spot[len(figure.ship.id) + 1 :]
    side, _, lane = rest.partition(":")
    if rest in figure.ship.design.cells:
        x, y = figure.corner(figure.ship.design.cells[rest])
        return x + TILE // 2, y + TILE // 2
    if side == figure.side:
        return figure.lane_x(int(lane)) + TILE // 2, figure.edge
    return figure.left + figure.breadth + 5, figure.edge


def _path(mark: Mark, source: DrawnShip | None, target: DrawnShip) -> str:
    """A shot flies to the lane that it was aimed at, and there bends by its drift."""
    x, y = _point(target, mark.target)
    outward = 1 if target.is_far else -1
    drift = -mark.amount * TILE * outward
    aimed, landed = (x, x + drift) if mark.kind == "miss" else (x - drift, x)
    finish = target.edge + outward * 14 if mark.kind == "miss" and not drift else y
    # The shot of a ship that is not drawn comes out of the gap between the flanks.
    start = _point(source, mark.source) if source else (aimed, target.edge + outward * GAP // 2)
    same_flank = source is not None and source.is_far == target.is_far
    bend = f"L{aimed} {target.edge + outward * 24}" if drift or same_flank else ""
    return f"M{start[0]} {start[1]}{bend}L{landed} {finish}"
