"""The picture of a fleet action: two lines of battle, a row to a ship, with all fire in the lane between them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from battles.engine.events import Mark
from battles.models import Colour
from ships.boarding.barracks import percent
from ships.power.classes.outlines import drawn
from ships.power.plot import SHOTS, Trace
from ships.rules.power.state import Ship

WIDTH, ROW_WIDTH = 380, 144
FULL_HEIGHT = 456  # which a phone shows at once
LEAST_ROW, MOST_ROW = 38, 60
LONGEST_LABEL = 13
HURT, CRIPPLED = 60, 30  # percent of hull


@dataclass(frozen=True, kw_only=True)
class Row:
    ship: Ship
    colour: str
    outline: str
    is_far: bool
    y: int
    damage: int

    @property
    def lane_x(self) -> int:
        """Where its fire leaves from, and others' arrives."""
        return WIDTH - ROW_WIDTH if self.is_far else ROW_WIDTH

    @property
    def label(self) -> str:
        name = self.ship.name
        return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"

    @property
    def hull_percent(self) -> int:
        return percent(self.ship.hull, self.ship.figures.hull)

    @property
    def shield_percent(self) -> int:
        return percent(self.ship.shields, self.ship.figures.shields) if self.ship.raised else 0

    @property
    def health(self) -> str:
        if self.hull_percent <= CRIPPLED:
            return "crippled"
        return "hurt" if self.hull_percent <= HURT else "sound"


@dataclass(frozen=True)
class BattleLines:
    height: int
    row_height: int
    rows: list[Row]
    traces: list[Trace]
    width: int = WIDTH
    row_width: int = ROW_WIDTH


def battle_lines(
    near: Sequence[Ship], far: Sequence[Ship], marks: Sequence[Mark], colours: Mapping[str, str]
) -> BattleLines:
    most = max(len(near), len(far))
    row_height = min(max(FULL_HEIGHT // most, LEAST_ROW), MOST_ROW)
    damage = Counter[str]()
    hits = Counter[tuple[str, str]]()
    for mark in marks:
        if mark.kind == "damage":
            damage[mark.target] += mark.amount
        elif mark.kind in SHOTS:
            hits[mark.source, mark.target] += mark.amount
    rows = {}
    for is_far, ships in ((False, near), (True, far)):
        top = (most - len(ships) + 1) * row_height // 2
        for place, ship in enumerate(ships):
            rows[ship.id] = Row(
                ship=ship,
                colour=colours.get(ship.holder, Colour.GREY),
                outline=drawn(ship.outline),
                is_far=is_far,
                y=top + place * row_height,
                damage=damage[ship.id],
            )
    traces = [_trace(rows[source], rows[target], count > 0) for (source, target), count in hits.items()]
    return BattleLines(most * row_height, row_height, list(rows.values()), traces)


def _trace(source: Row, target: Row, hit: bool) -> Trace:
    """One for each pair, whatever was fired. It leaves above where fire arrives, so that a duel shows as two."""
    middle, start, end = WIDTH // 2, source.y - 7, target.y + 5
    path = f"M{source.lane_x} {start}C{middle} {start} {middle} {end} {target.lane_x} {end}"
    return Trace("fire", source.colour, hit, path)
