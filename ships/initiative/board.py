"""What an initiative battle's board shows: the plot, and under it the same in words."""

from dataclasses import dataclass, replace

from battles.models import Colour
from battles.visibility.battles import Controls, VisibleBattle, VisibleSeat
from ships.initiative.chart import box_around
from ships.initiative.classes.catalogue import in_words
from ships.initiative.draft import DraftedOrders, drafted_orders
from ships.initiative.plot import Plot, plot
from ships.roster.barracks_lines import BarracksLines, barracks_lines
from ships.rules.initiative.figures import DIE_ORDER, HIGH_G, RAIL, TUBES
from ships.rules.initiative.preview import PlottedPreview
from ships.rules.initiative.state import Missile, Ship, in_initiative
from ships.rules.initiative.view import Desk, View

RANGES_SHOWN = 8
ICONS = dict(zip(DIE_ORDER, ("engines", "bolt", "rail", "missile", "target"), strict=True))


@dataclass(frozen=True)
class Sheet:
    ship: Ship
    colour: str
    seat: VisibleSeat | None
    desk: Desk | None  # only for its own side
    view: View

    @property
    def mine(self) -> bool:
        return self.seat is not None and self.seat.mine

    @property
    def barracks(self) -> BarracksLines:
        return barracks_lines(self.ship)

    @property
    def unseen(self) -> bool:
        return self.ship.id in self.view.unseen

    @property
    def percent(self) -> int:
        return -(-100 * self.ship.hull // self.ship.figures.hull)

    @property
    def subsystems(self) -> list[tuple[str, str, str]]:
        """Each one's icon and name, and how it stands."""
        ship, armoury = self.ship, self.view.armoury
        notes = {RAIL: "cooling" if ship.rail_hot else "", TUBES: f"{ship.missiles:,} left"}
        notes |= dict.fromkeys(ship.disabled, "out")
        return [(ICONS[key], armoury.subsystem(key).name, notes.get(key, "")) for key in ship.figures.subsystems]

    @property
    def particulars(self) -> list[tuple[str, str]]:
        enemies = self.view.enemies_of(self.ship) if self.ship.fighting else []
        nearest = sorted((self.ship.at.distance(enemy.at), enemy.name) for enemy in enemies)[:RANGES_SHOWN]
        ranges = ", ".join(f"{name} {distance}" for distance, name in nearest)
        told = in_words(self.ship.figures, self.view.armoury)
        if ranges:
            told.insert(0, ("Ranges", ranges))
        if self.desk:
            on_file = ", ".join(enemy.name for enemy in enemies if self.desk.has_on_file(enemy))
            told.append(("On file", on_file or "no enemy in sight"))
        return told


@dataclass(frozen=True)
class Flight:
    missile: Missile
    colour: str
    source: Ship
    target: Ship

    @property
    def distance(self) -> int:
        return self.missile.at.distance(self.target.at)


@dataclass(frozen=True)
class Board:
    view: View
    plot: Plot
    sheets: list[Sheet]
    order: list[Sheet]
    flights: list[Flight]
    live: bool  # the viewer can give orders on it
    draft: DraftedOrders | None = None

    @property
    def mine(self) -> list[Sheet]:
        return [sheet for sheet in self.order if sheet.mine]

    @property
    def incoming(self) -> int:
        mine = {sheet.ship.id for sheet in self.mine}
        return sum(flight.target.id in mine for flight in self.flights)

    @property
    def helm(self) -> str:
        """The square of the ship that is being given orders."""
        return str(self.draft.square) if self.draft else ""

    @property
    def action(self) -> str:
        """What a small screen should open on: that ship's reach and its nearest enemy, or else every ship."""
        squares = [sheet.ship.at for sheet in self.order]
        if self.draft:
            here = self.draft.square
            enemies = [sheet.ship.at for sheet in self.order if not sheet.desk]
            squares = [*here.within(HIGH_G), min(enemies, key=here.distance, default=here)]
        return box_around(squares) if squares else ""

    @property
    def no_contacts(self) -> bool:
        return not any(self.view.enemies_of(sheet.ship) for sheet in self.order)


def draw(visible: VisibleBattle[View]) -> Board:
    view: View = visible.view
    seats = {seen.seat.key: seen for seen in visible.seats}
    sheets = {
        key: Sheet(ship, visible.colours.get(ship.side, Colour.GREY), seats.get(key), view.desks.get(key), view)
        for key, ship in view.ships.items()
    }
    commanded = [key for key, sheet in sheets.items() if sheet.mine and sheet.ship.fighting]
    live = bool(commanded) and not (visible.retold or view.over)
    return Board(
        view=view,
        plot=plot(view, visible.colours),
        sheets=sorted(sheets.values(), key=lambda sheet: (not sheet.ship.fighting, not sheet.mine, not sheet.desk)),
        order=[sheets[ship.id] for ship in in_initiative(view.ships.values())],
        flights=[
            Flight(missile, sheets[missile.source].colour, view.ships[missile.source], view.ships[missile.target])
            for missile in view.missiles
        ],
        live=live,
    )


def with_draft(board: Board, controls: Controls | None) -> Board:
    if controls is None or not isinstance(controls.preview, PlottedPreview):
        return board
    return replace(board, draft=drafted_orders(controls.preview, controls.offers))
