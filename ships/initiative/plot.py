"""The picture of an initiative battle: the known ships, the missiles, and what the last round did."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.text import Truncator

from battles.engine.events import Mark
from battles.engine.squares import SIZE, Square, read_square
from battles.models import Colour
from ships.initiative.chart import Point, Ring, Window, bearing, line, middle, rings
from ships.initiative.classes.models import Silhouette
from ships.initiative.labels import Labels
from ships.rules.initiative.offers import ship_place
from ships.rules.initiative.state import Missile, Ship
from ships.rules.initiative.view import View

HULL_BAR = 22
NAME_SHOWN = 12
# Where missiles sit in a square that they share, with a ship or with each other.
CORNERS = ((10, -10), (-10, -10), (10, 8), (-10, 8))


@dataclass(frozen=True)
class Token:
    ship: Ship
    colour: str
    heading: int
    unseen: bool
    found: bool
    name_at: Point
    damage: int
    damage_at: Point
    came_from: Point | None
    rings: list[Ring]

    @property
    def point(self) -> Point:
        return middle(self.ship.at)

    @property
    def name(self) -> str:
        return Truncator(self.ship.name).chars(NAME_SHOWN)

    @property
    def place(self) -> str:
        return ship_place(self.ship.id)

    @property
    def outline(self) -> str:
        return self.ship.outline if self.ship.outline in Silhouette.values else Silhouette.FRIGATE

    @property
    def hull_bar(self) -> int:
        return -(-HULL_BAR * self.ship.hull // self.ship.figures.hull)


@dataclass(frozen=True)
class Salvo:
    """Missiles that fly as one."""

    missile: Missile
    count: int
    colour: str
    point: Point
    label_x: int  # its fuel is written on the side away from what shares its square
    target: Square

    @property
    def track(self) -> str:
        return line(self.missile.track)

    @property
    def aim(self) -> str:
        return line([self.missile.at, self.target])

    @property
    def heading(self) -> int:
        return bearing(self.missile.at, self.target)


@dataclass(frozen=True)
class Trace:
    kind: str
    colour: str
    path: str
    hit: bool
    end: Point


@dataclass(frozen=True)
class Plot:
    window: Window
    tokens: list[Token]
    salvoes: list[Salvo]
    traces: list[Trace]


def plot(view: View, colours: Mapping[str, str]) -> Plot:
    tints = {key: colours.get(ship.side, Colour.GREY) for key, ship in view.ships.items()}
    damage = Counter[str]()
    for mark in view.marks:
        damage[mark.target] += mark.amount if mark.kind == "damage" else 0
    shown = [ship.at for key, ship in view.ships.items() if ship.fighting or damage[key] or view.over]
    window = Window.around([*shown, *(missile.at for missile in view.missiles)])
    return Plot(
        window=window,
        tokens=_tokens(view, tints, damage, window),
        salvoes=_salvoes(view, tints),
        traces=[trace for mark in dict.fromkeys(view.marks) if (trace := _trace(view, tints, mark))],
    )


def _tokens(view: View, tints: Mapping[str, str], damage: Counter[str], window: Window) -> list[Token]:
    found = {mark.target for mark in view.marks if mark.kind == "contact"}
    starts = {mark.target: middle(read_square(mark.source, "I6")) for mark in view.marks if mark.kind == "move"}
    labels = Labels(window, (ship.at for ship in view.ships.values()))
    ships = sorted(view.ships.values(), key=lambda ship: not ship.fighting)
    names = {ship.id: labels.place(ship.at, ship.name[:NAME_SHOWN]) for ship in ships}
    return [
        Token(
            ship=ship,
            colour=tints[ship.id],
            heading=_heading(view, ship),
            unseen=ship.id in view.unseen,
            found=str(ship.at) in found,
            name_at=names[ship.id],
            damage=damage[ship.id],
            damage_at=labels.place(ship.at, f" −{damage[ship.id]}") if damage[ship.id] else (0, 0),
            came_from=starts.get(str(ship.at)),
            rings=rings(view.armoury, ship, ship.at),
        )
        for ship in reversed(ships)  # wrecks lie underneath
    ]


def _heading(view: View, ship: Ship) -> int:
    """The rules have no facing. A ship is drawn toward the nearest enemy on the plot, or else the middle of the map."""
    enemies = (enemy.at for enemy in view.enemies_of(ship))
    return bearing(ship.at, min(enemies, key=ship.at.distance, default=Square(SIZE // 2, ship.at.row)))


def _salvoes(view: View, tints: Mapping[str, str]) -> list[Salvo]:
    together: dict[object, list[Missile]] = {}
    for missile in view.missiles:
        together.setdefault((missile.source, missile.target, missile.track), []).append(missile)
    crowds = Counter([*(ship.at for ship in view.ships.values()), *(group[0].at for group in together.values())])
    placed, salvoes = Counter[Square](), []
    for missile, *twins in together.values():
        (x, y), (across, down) = middle(missile.at), CORNERS[placed[missile.at] % len(CORNERS)]
        point, label_x = ((x + across, y + down), across) if crowds[missile.at] > 1 else ((x, y), 0)
        target = view.ships[missile.target].at
        salvoes.append(Salvo(missile, 1 + len(twins), tints[missile.source], point, label_x, target))
        placed[missile.at] += 1
    return salvoes


def _trace(view: View, tints: Mapping[str, str], mark: Mark) -> Trace | None:
    """Each end of a mark is a ship or a square, by its kind."""
    if mark.kind not in ("move", "rail", "pdc", "guard", "missile"):
        return None
    from_ship, to_ship = mark.kind in ("rail", "pdc", "guard"), mark.kind in ("rail", "pdc", "missile")
    start = view.ships[mark.source].at if from_ship else read_square(mark.source, "I6")
    end = view.ships[mark.target].at if to_ship else read_square(mark.target, "I6")
    colour = tints[mark.source] if from_ship else Colour.GREY
    return Trace(mark.kind, colour, line([start, end]), mark.amount > 0, middle(end))
