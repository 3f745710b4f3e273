"""Maps drawn as SVG: a path for each terrain or room, not a shape for each square.

The `terrain` macro draws a `Layer`, with the corner of A1 at the origin.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle

from markupsafe import Markup

from ground.maps.labels import label
from ground.maps.layouts import BLANK, GroundLayout, Layout
from ground.maps.regions import Point, outlines
from ground.rules.armoury import STOCK_ARMOURY, Armoury
from ground.rules.deck_plan import BRIDGE, DeckPlan
from ground.rules.grid import COLUMNS, POSITIONS, SIDES, SIZE, SQUARES, read_box
from ground.rules.tables import CLEAR, Look

SQUARE = 40
VIEW_BOX = "-30 -30 840 840"
BEND = 14  # the radius of a shore's corners
JAMB = 9  # of wall, on each side of a door


@dataclass(frozen=True)
class Patch:
    paint: str  # a class in the stylesheet
    path: str
    texture: str = ""  # a drawing in static/maps.svg


@dataclass(frozen=True)
class Name:
    paint: str
    transform: str
    lines: list[tuple[int, str]]


@dataclass(frozen=True)
class Layer:
    patches: list[Patch]
    landing: str = ""
    structures: list[tuple[int, int, str]] = field(default_factory=list)
    hull: str = ""
    walls: str = ""
    sills: str = ""
    jambs: str = ""
    names: list[Name] = field(default_factory=list)

    lattice = "".join(f"M{at} 0v{SIZE * SQUARE}M0 {at}h{SIZE * SQUARE}" for at in range(SQUARE, SIZE * SQUARE, SQUARE))
    axes = Markup().join(
        Markup('<text x="{0}" y="-14">{1}</text><text x="-15" y="{0}">{2}</text>').format(
            index * SQUARE + SQUARE // 2, letter, index + 1
        )
        for index, letter in enumerate(COLUMNS)
    )


def corner(square: str) -> Point:
    x, y = POSITIONS[square]
    return x * SQUARE, y * SQUARE


def paint(look: Look) -> str:
    return f"paint-ground-{look}"


def floor_paint(letter: str) -> str:
    return f"paint-deck-{'blank' if letter == BLANK else letter}"


def of_layout(layout: Layout, armoury: Armoury = STOCK_ARMOURY) -> Layer:
    if isinstance(layout, GroundLayout):
        return of_ground(armoury, layout.terrain, read_box(layout.landing), layout.structures)
    return of_deck(layout.plan, layout.letters)


def of_ground(
    armoury: Armoury, terrain: Mapping[str, str], landing: Collection[str], structures: Mapping[str, str] | None = None
) -> Layer:
    """`structures` gives the type on each square."""
    looks = {key: kind.look for key, kind in armoury.terrains.items()}
    covered: dict[Look, list[str]] = {look: [] for look in looks.values()}
    for square, key in terrain.items():
        covered[looks.get(key, looks[CLEAR])].append(square)
    covered[looks[CLEAR]] = list(SQUARES)  # it is first, and so lies under the rest
    patches = [Patch(paint(look), _path(squares, BEND), look) for look, squares in covered.items() if squares]
    built = [(*corner(square), kind) for square, kind in (structures or {}).items()]
    return Layer(patches, _path(landing), built)


def of_deck(plan: DeckPlan, letters: Mapping[str, str] | None = None) -> Layer:
    """`letters` gives each room's paint."""
    floors = floors_of(plan)
    letters = letters or _letters(floors)
    patches, names = [Patch(floor_paint(BLANK), _path(SQUARES), "space")], []
    for room, squares in floors.items():
        tint, fit = floor_paint(letters[room]), label(room, frozenset(squares))
        patches.append(Patch(tint, _path(squares)))
        place = f"translate({fit.x * SQUARE:.0f} {fit.y * SQUARE:.0f})"
        if fit.upright:
            place += " rotate(-90)"
        names.append(Name(tint, place, list(zip((-8, 8) if fit.lines[1:] else (0,), fit.lines, strict=True))))
    walls, sills, jambs = [], [], []
    for (x, y), upright, is_door in partitions(plan):
        along, start = "v" if upright else "h", f"M{x * SQUARE} {y * SQUARE}"
        if is_door:
            gap = f"m0 {SQUARE - 2 * JAMB}" if upright else f"m{SQUARE - 2 * JAMB} 0"
            sills.append(f"{start}{along}{SQUARE}")
            jambs.append(f"{start}{along}{JAMB}{gap}{along}{JAMB}")
        else:
            walls.append(f"{start}{along}{SQUARE}")
    lines = {"walls": "".join(walls), "sills": "".join(sills), "jambs": "".join(jambs)}
    return Layer(patches, "", [], hull=_path(plan.rooms), names=names, **lines)


def of_battles_deck(plan: DeckPlan) -> Layer:
    return _remembered_deck(tuple(plan.rooms.items()), plan.doors)


@lru_cache(maxsize=32)
def _remembered_deck(rooms: tuple[tuple[str, str], ...], doors: frozenset[tuple[str, str]]) -> Layer:
    """It is the same at every view."""
    return of_deck(DeckPlan(dict(rooms), doors))


def floors_of(plan: DeckPlan) -> dict[str, list[str]]:
    floors: dict[str, list[str]] = {}
    for square in SQUARES:
        if square in plan.rooms:
            floors.setdefault(plan.rooms[square], []).append(square)
    return floors


def partitions(plan: DeckPlan) -> Iterator[tuple[Point, bool, bool]]:
    """Each side between two rooms: where it starts, whether it runs down the page, and whether it has a door."""
    for square in SQUARES:
        for side in SIDES[square]:
            rooms = {plan.rooms.get(square), plan.rooms.get(side)}
            if POSITIONS[side] > POSITIONS[square] and len(rooms) == 2 and None not in rooms:
                yield POSITIONS[side], POSITIONS[side][1] == POSITIONS[square][1], (square, side) in plan.doors


def _letters(floors: Mapping[str, list[str]]) -> dict[str, str]:
    """The room with the most corners is taken for the corridor, and is left grey."""
    corridor = max(floors, key=lambda room: sum(map(len, outlines(floors[room]))), default="")
    return dict(zip(floors, cycle("CDEFGH"), strict=False)) | {corridor: "B", BRIDGE: "A"}


def _path(squares: Collection[str], bend: int = 0) -> str:
    return _outline(frozenset(squares), bend)


@lru_cache(maxsize=512)
def _outline(squares: frozenset[str], bend: int) -> str:
    """Remembered, since a battle's map is the same at every view."""
    return "".join(_loop(corners, bend) for corners in outlines(squares))


def _loop(corners: list[Point], bend: int) -> str:
    """Corners on the map's edge stay sharp, since the land goes on beyond it."""
    radii = [0 if {x, y} & {0, SIZE} else bend for x, y in corners]
    legs = [
        (x - before_x, y - before_y)
        for (before_x, before_y), (x, y) in zip(corners[-1:] + corners, corners, strict=False)
    ]
    ways = [(dx // abs(dx + dy), dy // abs(dx + dy)) for dx, dy in legs]
    (x, y), (dx, dy) = corners[-1], ways[0]
    steps = [f"M{x * SQUARE + dx * radii[-1]} {y * SQUARE + dy * radii[-1]}"]
    for index, radius in enumerate(radii):
        (dx, dy), (next_x, next_y) = ways[index], ways[(index + 1) % len(ways)]
        length = abs(sum(legs[index])) * SQUARE - radii[index - 1] - radius
        steps.append(f"{'h' if dx else 'v'}{length * (dx + dy)}")
        if radius:
            steps.append(f"q{dx * radius} {dy * radius} {(dx + next_x) * radius} {(dy + next_y) * radius}")
    return "".join(steps).replace(" -", "-") + "z"
