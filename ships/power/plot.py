"""The picture of a power battle. The game has no map, so the sides are simply drawn up facing each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist

from battles.engine.events import Mark
from battles.models import Colour
from ships.flanks import flanks
from ships.power.classes.outlines import Outline
from ships.rules.power.state import PowerState, Ship, Status

WIDTH = 440
FLANKS = (88, WIDTH - 88)
ROW, DUEL_ROW = 106, 176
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
    faces_left: bool
    damage: int
    repaired: int

    @property
    def label(self) -> str:
        name = self.ship.name
        return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"

    @property
    def scale(self) -> str:
        """The outlines are drawn in a circle of radius 50, facing right."""
        size = self.radius / 60
        return f"{-size if self.faces_left else size:.2f} {size:.2f}"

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
    height: int
    tokens: list[Token]
    traces: list[Trace]
    width: int = WIDTH


def plot(battle: PowerState, marks: Sequence[Mark], colours: Mapping[str, str]) -> Plot:
    # A prize stays where it was, in its new colours.
    both = flanks(battle.ships.values(), lambda ship: ship.commands[0].side)
    rows = max(map(len, both))
    height = DUEL_ROW if rows == 1 else rows * ROW + 16
    amounts: dict[tuple[str, str], int] = defaultdict(int)
    for mark in marks:
        amounts[mark.kind, mark.target] += mark.amount
    tokens = {
        ship.id: Token(
            ship=ship,
            colour=colours.get(ship.holder, Colour.GREY),
            outline=ship.outline if ship.outline in Outline.values else Outline.SAUCER,
            x=FLANKS[right],
            y=(height - 16) * (2 * place + 1) // (2 * len(ships)),
            radius=56 if rows == 1 else 35,
            faces_left=bool(right) != (ship.moving or ship.status is Status.ESCAPED),
            damage=amounts["damage", ship.id],
            repaired=amounts["repair", ship.id],
        )
        for right, ships in enumerate(both)
        for place, ship in enumerate(ships)
    }
    shots = dict.fromkeys((m.kind, m.source, m.target, m.amount > 0) for m in marks if m.kind in SHOTS)
    traces = [_trace(kind, tokens[source], tokens[target], hit) for kind, source, target, hit in shots]
    return Plot(height, list(tokens.values()), traces)


def _trace(kind: str, source: Token, target: Token, hit: bool) -> Trace:
    """Each kind of fire has its own lane, and a miss goes over the top."""
    hit = hit or kind == "transport"
    lane = {"torpedo": 14, "transport": 0}.get(kind, -10)
    wide = 0 if hit else -target.radius - 10 - lane
    if source.x == target.x:
        inward = 1 if source.x < WIDTH // 2 else -1
        edge, bend = source.x + inward * source.radius, source.x + inward * (130 + lane)
        return Trace(
            kind, source.colour, hit, f"M{edge} {source.y}Q{bend} {(source.y + target.y) // 2} {edge} {target.y + wide}"
        )
    start, end = (source.x, source.y + lane), (target.x, target.y + lane + wide)
    length = dist(start, end)

    def along(distance: float) -> str:
        return " ".join(f"{a + (b - a) * distance / length:.0f}" for a, b in zip(start, end, strict=True))

    reach = length - target.radius if hit else length
    return Trace(kind, source.colour, hit, f"M{along(source.radius)}L{along(reach)}")
