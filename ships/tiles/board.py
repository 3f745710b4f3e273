"""What a tile battle's board shows: the plot, and under it a sheet that says the same of each ship in words."""

from dataclasses import dataclass

from battles.models import Colour
from battles.visibility.sight import SeatSight, Sight
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.scene import listed
from ships.rules.tiles.seats import seat_key
from ships.rules.tiles.state import Officer, Ship
from ships.rules.tiles.view import Desk, View
from ships.tiles.plot import Plot, plot


@dataclass(frozen=True)
class Berth:
    """One officer's line. Only their own side gets the desk, with its sealed orders."""

    title: str
    officer: Officer
    stand_in_skill: int | None  # for one who no longer serves
    seat: SeatSight | None
    desk: Desk | None


@dataclass(frozen=True)
class Sheet:
    ship: Ship
    colour: str
    berths: list[Berth]

    @property
    def mine(self) -> bool:
        return any(berth.seat and berth.seat.mine for berth in self.berths)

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
        desks = (berth.desk for berth in self.berths if berth.desk and berth.seat and berth.seat.mine)
        return any(why for desk in desks for _, why in desk.orders)

    @property
    def conditions(self) -> list[tuple[str, str]]:
        ship = self.ship
        bearing = ", ".join(weapon.name for weapon in ship.design.weapons if ship.damage(weapon, ship.facing))
        cells = {"Lost": ship.lost, "Dented": ship.dented, "Unpowered": ship.unpowered, "Spent": ship.spent - ship.lost}
        lanes = range(ship.design.breadth(ship.facing))
        fronts = listed(ship, filter(None, (ship.front(ship.facing, lane) for lane in lanes)))
        told = [(title, listed(ship, sorted(these))) for title, these in cells.items() if these]
        return [("Can fire", bearing or "nothing"), ("Outermost", fronts or "nothing"), *told]


@dataclass(frozen=True)
class Board:
    plot: Plot
    sheets: list[Sheet]
    draw_offers: tuple[str, ...]


def draw(sight: Sight) -> Board:
    view: View = sight.view
    seats = {seen.seat.key: seen for seen in sight.seats}
    sheets = []
    for ship in view.ships.values():
        desks = view.desks.get(ship.id, {}) if ship.fighting and not sight.standing.winner else {}
        berths = [
            Berth(
                TITLES[job],
                officer,
                ship.skill(job) if officer.skill and not ship.serving(job) else None,
                seats.get(seat_key(ship, job)),
                desks.get(job),
            )
            for job, officer in ship.officers.items()
        ]
        sheets.append(Sheet(ship, sight.colours.get(ship.side, Colour.GREY), berths))
    sheets.sort(key=lambda sheet: (not sheet.mine, not sheet.ship.fighting, bool(sheet.ship.carrier)))
    return Board(plot(view.ships, view.marks, sight.colours, sight.retold), sheets, view.draw_offers)
