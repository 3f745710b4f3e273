"""What a tile battle's board shows: the plot, and under it a sheet that says the same of each ship in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.models import Colour
from battles.visibility.battles import Controls, VisibleBattle, VisibleSeat
from ships.roster.barracks_lines import BarracksLines, barracks_lines
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.reporting import listed
from ships.rules.tiles.seats import seat_key
from ships.rules.tiles.state import Job, Officer, Ship
from ships.rules.tiles.view import Desk, View
from ships.tiles.choosing import ships_to_draw
from ships.tiles.plot import Plot, plot


@dataclass(frozen=True)
class Berth:
    """One officer's line. Only their own side gets the desk, with its sealed orders."""

    title: str
    officer: Officer
    stand_in_skill: int | None  # for one who no longer serves
    seat: VisibleSeat | None
    desk: Desk | None


@dataclass(frozen=True)
class Sheet:
    ship: Ship
    colour: str
    seats: dict[Job, VisibleSeat]
    view: View

    @cached_property
    def berths(self) -> list[Berth]:
        ship, desks = self.ship, self.view.desks(self.ship)
        berths = []
        for job, officer in ship.officers.items():
            stand_in_skill = ship.skill(job) if officer.skill and not ship.serving(job) else None
            berths.append(Berth(TITLES[job], officer, stand_in_skill, self.seats.get(job), desks.get(job)))
        return berths

    @property
    def barracks(self) -> BarracksLines:
        return barracks_lines(self.ship)

    @property
    def mine(self) -> bool:
        return any(seen.mine for seen in self.seats.values())

    @property
    def spare(self) -> int:
        """How many more tiles it can lose before it is destroyed."""
        return max(0, breaking_point(self.ship) - len(self.ship.lost))

    @property
    def percent(self) -> int:
        return 100 * self.spare // breaking_point(self.ship)

    @property
    def overridden(self) -> bool:
        """Whether any of the viewer's own sealed orders will be skipped."""
        if not self.mine or self.ship.id not in self.view.battle.sealed:
            return False
        desks = (berth.desk for berth in self.berths if berth.desk and berth.seat and berth.seat.mine)
        return any(why for desk in desks for _, why in desk.orders)

    @property
    def conditions(self) -> list[tuple[str, str]]:
        ship, armoury = self.ship, self.view.battle.armoury
        able = [weapon for weapon in ship.design.weapons if ship.firing_tiles(weapon, ship.facing)]
        bearing = ", ".join(map(armoury.label, able))
        cells = {"Lost": ship.lost, "Dented": ship.dented, "Unpowered": ship.unpowered, "Spent": ship.spent - ship.lost}
        lanes = range(ship.design.breadth(ship.facing))
        fronts = listed(armoury, ship, filter(None, (ship.front(ship.facing, lane) for lane in lanes)))
        told = [(title, listed(armoury, ship, sorted(these))) for title, these in cells.items() if these]
        return [("Can fire", bearing or "nothing"), ("Outermost", fronts or "nothing"), *told]


@dataclass(frozen=True)
class Board:
    visible: VisibleBattle[View]
    fleet: list[Sheet]  # every ship, the viewer's own first
    drawn: set[str]  # the ids of those that are shown tile by tile
    plot: Plot

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for sheet in self.fleet if sheet.ship.id in self.drawn]

    @property
    def is_partial(self) -> bool:
        return len(self.drawn) < len(self.fleet)

    @property
    def sides(self) -> list[tuple[str, list[Sheet]]]:
        """Each side's ships. A fighter goes with its carrier."""
        sides: dict[str, list[Sheet]] = {}
        for sheet in self.fleet:
            if not sheet.ship.carrier:
                sides.setdefault(sheet.ship.side, []).append(sheet)
        return list(sides.items())

    @property
    def draw_offers(self) -> tuple[str, ...]:
        view: View = self.visible.view
        return view.draw_offers

    def looking_at(self, asked: Sequence[str]) -> "Board":
        view: View = self.visible.view
        own = [sheet.ship for sheet in self.fleet if sheet.mine]
        drawn = ships_to_draw(view, own, asked)
        return Board(self.visible, self.fleet, drawn, plot(self.visible, drawn))


def draw(visible: VisibleBattle[View]) -> Board:
    """The whole battle. Tiles and berths are worked out only for the ships that a template draws."""
    view: View = visible.view
    seats = {seen.seat.key: seen for seen in visible.seats}
    fleet = []
    for ship in view.ships.values():
        crew = {job: seats[seat_key(ship, job)] for job in ship.officers if seat_key(ship, job) in seats}
        fleet.append(Sheet(ship, visible.colours.get(ship.side, Colour.GREY), crew, view))
    fleet.sort(key=lambda sheet: (not sheet.mine, not sheet.ship.fighting, bool(sheet.ship.carrier)))
    drawn = set(view.ships)
    return Board(visible, fleet, drawn, plot(visible, drawn))


def in_view(board: Board, controls: Controls | None) -> Board:
    """With only the ships that its reader is looking at."""
    if controls and controls.preview:
        return board.looking_at([controls.chosen.seat.unit, controls.preview.focus, controls.focus])
    return board.looking_at([])
