"""What a power battle's board shows: a sheet of gauges for each ship, under the plot."""

from dataclasses import dataclass

from django.utils.text import capfirst

from battles.models import Colour
from battles.visibility.battles import VisibleBattle, VisibleSeat
from ships.boarding.barracks import heads, troops_of
from ships.flanks import flanks
from ships.power.battle_lines import BattleLines, battle_lines
from ships.power.classes.catalogue import armament
from ships.power.plot import Plot, plot
from ships.roster.barracks_lines import BarracksLines, barracks_lines
from ships.rules.power.boarding import can_be_taken
from ships.rules.power.pacing import next_quarter
from ships.rules.power.state import PowerState, Ship, Status

MOST_ABREAST = 3


@dataclass(frozen=True)
class Gauge:
    kind: str
    label: str
    value: int
    most: int

    @property
    def percent(self) -> int:
        """Anything left at all shows as a sliver."""
        return min(100, -(-100 * self.value // self.most)) if self.most else 0


@dataclass(frozen=True, kw_only=True)
class Sheet:
    ship: Ship
    colour: str
    seat: VisibleSeat | None
    state: str
    armament: str
    gauges: list[Gauge]
    systems: list[Gauge]
    next_power: int | None
    next_in: int
    sealed: list[str]  # for its own side only

    @property
    def barracks(self) -> BarracksLines:
        return barracks_lines(self.ship)


@dataclass(frozen=True)
class Board:
    plot: Plot | BattleLines
    sheets: list[Sheet]
    draw_offers: tuple[str, ...]
    boarding: str

    @property
    def is_fleet_action(self) -> bool:
        return isinstance(self.plot, BattleLines)

    @property
    def mine(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.seat and sheet.seat.mine and sheet.ship.fighting]


def draw(visible: VisibleBattle[PowerState]) -> Board:
    battle: PowerState = visible.view
    seats = {seen.seat.key: seen for seen in visible.seats}
    sheets = [_sheet(battle, ship, visible, seats.get(ship.seat)) for ship in battle.ships.values()]
    sheets.sort(key=lambda sheet: (not (sheet.seat and sheet.seat.mine), not sheet.ship.fighting))
    # A prize stays where it was, in its new colours.
    near, far = flanks(battle.ships.values(), lambda ship: ship.commands[0].side, visible.my_side)
    drawing = plot if max(len(near), len(far)) <= MOST_ABREAST else battle_lines
    return Board(
        plot=drawing(near, far, visible.marks, visible.colours),
        sheets=sheets,
        draw_offers=() if battle.winner else battle.draw_offers,
        boarding="" if visible.retold else _boarding(battle, visible.my_side),
    )


def _boarding(battle: PowerState, side: str) -> str:
    """How near this side's infantry are to boarding the likeliest enemy (B2)."""
    fighting = [ship for ship in battle.ships.values() if ship.fighting]
    has_troops = any(ship.holder == side and heads(troops_of(ship)) for ship in fighting)
    enemies = [ship for ship in fighting if can_be_taken(ship, side)]
    if battle.winner or not (battle.options.deck_battles and has_troops and enemies):
        return ""
    target = min(enemies, key=lambda ship: ship.systems_left)
    limit = battle.options.boarding_systems
    when = "now" if target.systems_left <= limit else f"at {limit}%"
    return f"{target.name}: systems {target.systems_left}%. Boarders can go {when}."


def _sheet(battle: PowerState, ship: Ship, visible: VisibleBattle[PowerState], seat: VisibleSeat | None) -> Sheet:
    figures, name_of = ship.figures, battle.armoury.name_of
    gauges = [
        Gauge("hull", "Hull", ship.hull, figures.hull),
        Gauge(
            "shields" if ship.raised else "lowered",
            f"Shields {'up' if ship.raised else 'down'}",
            ship.shields,
            figures.shields,
        ),
        Gauge("power", "Power", ship.power, figures.power),
        Gauge("battery", "Batteries", ship.battery, figures.battery),
        Gauge("crew", "Crew", ship.crew, figures.crew),
    ]
    quarter = next_quarter(battle, ship)
    return Sheet(
        ship=ship,
        colour=visible.colours.get(ship.holder, Colour.GREY),
        seat=seat,
        state=_state(battle, ship),
        armament=armament(figures, battle.armoury),
        gauges=[gauge for gauge in gauges if gauge.most],
        systems=[Gauge(key, capfirst(name_of(key)), left, figures.system_hp) for key, left in ship.systems.items()],
        next_power=quarter[1] if quarter and not visible.paused else None,
        sealed=[order.text for order in battle.sealed.get(ship.seat, ())],
        next_in=quarter[0] - visible.now if quarter else 0,
    )


def _state(battle: PowerState, ship: Ship) -> str:
    if ship.away and ship.barracks.boarders:
        return "boarded"
    if ship.pursuing:
        return f"pursuing {battle.ships[ship.pursuing].name}"
    if ship.towed_by:
        return f"towed by {battle.ships[ship.towed_by].name}"
    if ship.status is Status.ENGAGED:
        if ship.disabled:
            return "disabled"
        return "skeleton crew" if ship.skeleton_crew else "engaged"
    return "at warp" if ship.status is Status.WARP else str(ship.status)
