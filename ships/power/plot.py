"""The picture of a small battle. The game has no map, so the sides are simply drawn up facing each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist

from battles.engine.events import Mark
from battles.models import Colour
from ships.power.classes.outlines import drawn
from ships.rules.power.state import Ship, Status

COLUMN = 124
LEAST_COLUMNS = 2
RADIUS, DUEL_RADIUS = 33, 56
CAPTION = 48  # for a name, a bar and a line of figures
GAP = 64  # between the flanks
SHOTS = ("beam", "bolt", "torpedo", "transport")
LONGEST_LABEL = 18


@dataclass(frozen=True, kw_only=True)
class Token:
    ship: Ship
    colour: str
    outline: str
    x: int
    y: int
    radius: int
    is_far: bool
    damage: int
    repaired: int

    @property
    def label(self) -> str:
        name = self.ship.name
        return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"

    @property
    def transform(self) -> str:
        """The outlines are drawn in a circle of radius 50, facing right."""
        is_leaving = self.ship.moving or self.ship.status is Status.ESCAPED
        heading = -90 if self.is_far == is_leaving else 90
        return f"rotate({heading}) scale({self.radius / 60:.2f})"

    @property
    def caption_y(self) -> int:
        """Behind the ship, out of the line of fire."""
        return -self.radius - CAPTION + 14 if self.is_far else self.radius + 16

    @property
    def shield_percent(self) -> int:
        return 100 * self.ship.shields // self.ship.figures.shields if self.ship.raised else 0


@dataclass(frozen=True)
class Trace:
    kind: str
    colour: str
    hit: bool
    path: str


@dataclass(frozen=True)
class Plot:
    width: int
    height: int
    tokens: list[Token]
    traces: list[Trace]


def plot(near: Sequence[Ship], far: Sequence[Ship], marks: Sequence[Mark], colours: Mapping[str, str]) -> Plot:
    most = max(len(near), len(far))
    columns = max(LEAST_COLUMNS, most)
    radius = DUEL_RADIUS if most == 1 else RADIUS
    width, depth = columns * COLUMN, 2 * radius + CAPTION
    amounts: dict[tuple[str, str], int] = defaultdict(int)
    for mark in marks:
        amounts[mark.kind, mark.target] += mark.amount
    tokens = {}
    for is_far, ships in ((False, near), (True, far)):
        for place, ship in enumerate(ships):
            tokens[ship.id] = Token(
                ship=ship,
                colour=colours.get(ship.holder, Colour.GREY),
                outline=drawn(ship.outline),
                x=width * (2 * place + 1) // (2 * len(ships)),
                y=depth - radius if is_far else depth + GAP + radius,
                radius=radius,
                is_far=is_far,
                damage=amounts["damage", ship.id],
                repaired=amounts["repair", ship.id],
            )
    shots = dict.fromkeys((m.kind, m.source, m.target, m.amount > 0) for m in marks if m.kind in SHOTS)
    traces = [_trace(kind, tokens[source], tokens[target], hit) for kind, source, target, hit in shots]
    return Plot(width, 2 * depth + GAP, list(tokens.values()), traces)


def _trace(kind: str, source: Token, target: Token, hit: bool) -> Trace:
    """Each kind of fire has its own lane, and a miss goes wide."""
    hit = hit or kind == "transport"
    lane = {"torpedo": 22, "transport": 0}.get(kind, -18)
    wide = 0 if hit else -target.radius - 10 - lane
    start, end = (source.x + lane, source.y), (target.x + lane + wide, target.y)
    length = dist(start, end)

    def along(distance: float) -> str:
        return " ".join(f"{a + (b - a) * distance / length:.0f}" for a, b in zip(start, end, strict=True))

    reach = length - target.radius if hit else length
    return Trace(kind, source.colour, hit, f"M{along(source.radius)}L{along(reach)}")
