"""The picture of a tile battle: two flanks, each ship turned so that the side it shows faces the other flank."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from battles.engine.events import Mark
from battles.models import Colour
from ships.flanks import flanks
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.reporting import lane_place, place
from ships.rules.tiles.state import Ship
from ships.rules.tiles.view import View

TILE = 20
GAP = 140  # between the flanks: two strips of lanes, and room for the shots
LANE = 46
CAPTION = 26
MARGIN = 10
NARROWEST = 110  # of a flank, so that a name fits over a small ship
SHOTS = ("laser", "rail", "missile", "torpedo", "drone", "ram", "miss")
Point = tuple[int, int]


@dataclass(frozen=True)
class Tile:
    x: int
    y: int
    part: str
    places: str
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
    colour: str
    side: Side
    on_right: bool
    edge: int  # the x of the side that it shows
    top: int
    stations: Mapping[Cell, str]
    fresh: Mapping[str, str]  # what the last round did, by place

    @property
    def caption(self) -> Point:
        return self.edge, self.top - 8

    @property
    def drones(self) -> list[Point]:
        below = self.top + TILE * self.ship.design.breadth(self.side) + 2
        return [(self.edge + (n * 9 if self.on_right else -9 - n * 9), below) for n in range(min(12, self.ship.drones))]

    def lane_y(self, lane: int) -> int:
        """An attacker's left is up the page for one who looks right, and down for one who looks left (T8)."""
        forwards = (self.side.left > 0) != self.on_right
        return self.top + TILE * (lane if forwards else self.ship.design.breadth(self.side) - 1 - lane)

    def corner(self, cell: Cell) -> Point:
        design = self.ship.design
        depth = {
            Side.BOW: cell[0],
            Side.STERN: design.height - 1 - cell[0],
            Side.PORT: cell[1],
            Side.STARBOARD: design.width - 1 - cell[1],
        }[self.side]
        return self.edge + TILE * (depth if self.on_right else -depth - 1), self.lane_y(self.side.lane_of(cell))

    @property
    def lanes(self) -> list[Lane]:
        x = self.edge - LANE if self.on_right else self.edge
        lanes = range(self.ship.design.breadth(self.side))
        return [Lane(x, self.lane_y(n), self.side.lane_name(n), lane_place(self.ship, self.side, n)) for n in lanes]

    @cached_property
    def tiles(self) -> list[Tile]:
        ship, unpowered = self.ship, set(self.ship.unpowered)
        states = {"lost": ship.lost, "dented": ship.dented, "unpowered": unpowered, "spent": ship.spent - ship.lost}
        tiles = []
        for cell, part in ship.design.tiles.items():
            looks = [state for state, cells in states.items() if cell in cells]
            officer, spot = self.stations.get(cell, ""), place(ship, cell)
            title = ", ".join(filter(None, [f"{cell_name(cell)} {part.noun}", *looks, officer and f"the {officer}"]))
            places = f"{spot} {lane_place(ship, self.side, self.side.lane_of(cell))}"
            tiles.append(
                Tile(*self.corner(cell), part, places, title, " ".join([*looks, self.fresh.get(spot, "")]), officer)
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
    figures: list[DrawnShip]
    traces: list[Trace]
    blasts: list[Point]


def plot(view: View, drawn: Collection[str], colours: Mapping[str, str], retold: bool) -> Plot:
    """A retold round shows the ships as they faced while it was fought."""
    ships, marks = view.ships, view.marks
    turned = {mark.target: Side(mark.source) for mark in marks if mark.kind == "turn" and retold}
    sides = {key: turned.get(key, ship.facing) for key, ship in ships.items()}
    fresh = {mark.target: f"just-{mark.kind}" for mark in marks if mark.kind in ("wreck", "repair")}
    whole_flanks = flanks(ships.values(), lambda ship: ship.side)
    both = [[ship for ship in flank if ship.id in drawn] for flank in whole_flanks]

    def span(ship: Ship) -> int:
        return CAPTION + TILE * ship.design.breadth(sides[ship.id]) + MARGIN

    def depth(ship: Ship) -> int:
        return TILE * (ship.design.height if sides[ship.id].by_columns else ship.design.width)

    left, right = (max([NARROWEST, *map(depth, flank)]) + MARGIN for flank in both)
    height = max(sum(map(span, flank)) for flank in both) + MARGIN
    figures = {}
    for on_right, flank in enumerate(both):
        top = (height - MARGIN - sum(map(span, flank))) // 2 + CAPTION
        for ship in flank:
            officers = ships[ship.carrier or ship.id].officers.items()
            stations = {
                officer.station: TITLES[job]
                for job, officer in officers
                if officer.station and officer.aboard == ship.id
            }
            colour, edge = colours.get(ship.side, Colour.GREY), left + GAP * on_right
            figures[ship.id] = DrawnShip(ship, colour, sides[ship.id], bool(on_right), edge, top, stations, fresh)
            top += span(ship)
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
    return Plot(left + GAP + right, height, list(figures.values()), list(dict.fromkeys(traces)), blasts)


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
        return figure.edge, figure.lane_y(int(lane)) + TILE // 2
    return figure.edge, figure.top + TILE * figure.ship.design.breadth(figure.side) + 5


def _path(mark: Mark, source: DrawnShip | None, target: DrawnShip) -> str:
    """A shot flies to the lane that it was aimed at, and there bends by its drift."""
    end = _point(target, mark.target)
    outward = -1 if target.on_right else 1
    drift = mark.amount * TILE * outward
    aimed, landed = (end[1], end[1] + drift) if mark.kind == "miss" else (end[1] - drift, end[1])
    finish = target.edge + outward * 14 if mark.kind == "miss" and not drift else end[0]
    # The shot of a ship that is not drawn comes out of the gap between the flanks.
    start = _point(source, mark.source) if source else (target.edge + outward * GAP // 2, aimed)
    same_flank = source is not None and source.on_right == target.on_right
    bend = f"L{target.edge + outward * 34} {aimed}" if drift or same_flank else ""
    return f"M{start[0]} {start[1]}{bend}L{finish} {landed}"
