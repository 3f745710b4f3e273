"""Where each counter, structure and line goes on the map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from battles.engine.events import Mark
from ground.maps.picture import SQUARE, corner
from ground.rules.bombardment import RADIUS
from ground.rules.grid import within
from ground.rules.state import GroundState, Group, Structure

BAR = 30  # the width of a structure's full HP
CORNERS = ((18, 18), (-4, 18), (18, -4), (-4, -4))  # for counters that share a square
ICONS = {
    "Droid Infantry": "droid",
    "Droid Speeder": "speeder",
    "AT-PT": "strider",
    "Sith Warrior": "saber",
    "Personal Body Suit": "suit",
    "Tank Droid": "tank-droid",
    "Dark Wings": "wings",
    "Sith Battle Crawler": "crawler",
}


@dataclass(frozen=True)
class Livery:
    """A side's colour, and a shape for those who cannot tell colours apart."""

    colour: str
    shape: str


@dataclass(frozen=True)
class Counter:
    """The top group of a side's stack in one square."""

    group: Group
    livery: Livery
    transform: str
    beneath: int
    acted: bool
    came_from: tuple[int, int] | None

    @property
    def icon(self) -> str:
        return icon_of(self.group)

    @property
    def count(self) -> str:
        return short(self.group.count)


@dataclass(frozen=True)
class Building:
    structure: Structure
    livery: Livery
    status: str
    x: int
    y: int
    bar: int
    inside: list[tuple[Livery, str, int]]  # each side's count, and how far along its badge goes


@dataclass(frozen=True)
class Trace:
    kind: str
    path: str
    x: int
    y: int
    label: str = ""


def icon_of(group: Group) -> str:
    return ICONS.get(group.unit.name, group.unit.kind)


def short(count: int) -> str:
    return str(count) if count < 10_000 else f"{count // 1000}k"


def centre(square: str) -> tuple[int, int]:
    x, y = corner(square)
    return x + SQUARE // 2, y + SQUARE // 2


def through(squares: Iterable[str]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in map(centre, squares))


def tiles(squares: Iterable[str], inset: int = 2) -> str:
    side = SQUARE - 2 * inset
    return "".join(f"M{x + inset} {y + inset}h{side}v{side}h-{side}z" for x, y in map(corner, squares))


def box_around(squares: Iterable[str]) -> str:
    xs, ys = zip(*map(corner, squares), strict=True)
    return f"{min(xs)} {min(ys)} {max(xs) - min(xs) + SQUARE} {max(ys) - min(ys) + SQUARE}"


def shown(battle: GroundState) -> list[Group]:
    """Once it is over, the beaten are drawn where they stood."""
    if battle.winner:
        return [group for group in battle.groups.values() if group.count and group.at]
    return battle.on_map()


def counters(
    battle: GroundState, liveries: Mapping[str, Livery], chosen: str, marks: Sequence[Mark]
) -> Iterator[Counter]:
    starts = {mark.target: centre(mark.source.split()[0]) for mark in marks if mark.kind == "move"}
    squares: dict[str, dict[tuple[str, bool], list[Group]]] = {}
    for group in shown(battle):
        if not group.inside:
            squares.setdefault(group.at, {}).setdefault((group.side, group.flies), []).append(group)
    built = {structure.at for structure in battle.structures.values() if structure.stands}
    for square, stacks in squares.items():
        x, y = corner(square)
        crowded = len(stacks) > 1 or square in built
        for index, stack in enumerate(stacks.values()):
            top = max(stack, key=lambda group: (group.id == chosen, group.attack))
            across, down = CORNERS[index % len(CORNERS)]
            transform = f"translate({x + across} {y + down}) scale(.66)" if crowded else f"translate({x} {y})"
            acted = not battle.winner and all(group.moved or group.fired for group in stack)
            yield Counter(top, liveries[top.side], transform, len(stack) - 1, acted, starts.get(square))


def buildings(battle: GroundState, liveries: Mapping[str, Livery]) -> Iterator[Building]:
    inside: dict[str, dict[str, int]] = {}
    for group in shown(battle):
        sides = inside.setdefault(group.inside, {})
        sides[group.side] = sides.get(group.side, 0) + group.count
    for structure in battle.structures.values():
        sides = inside.get(structure.name, {})
        badges = [(liveries[side], short(count), 22 * index) for index, (side, count) in enumerate(sides.items())]
        bar = max(int(BAR * structure.hp / structure.figures.hp), structure.stands)
        yield Building(
            structure, liveries[structure.holder], battle.status_of(structure), *corner(structure.at), bar, badges
        )


def traces(marks: Sequence[Mark]) -> Iterator[Trace]:
    kills: dict[str, int] = {}
    for mark in marks:
        x, y = centre(mark.target)
        if mark.kind == "move" and " " in mark.source:
            yield Trace("move", through(mark.source.split()), *centre(mark.source.split()[0]))
        elif mark.kind == "shot":
            yield Trace("shot", through([mark.source, mark.target]), x, y)
        elif mark.kind == "strike":
            area = within(mark.target, RADIUS)
            (left, top), (right, bottom) = corner(area[0]), corner(area[-1])
            yield Trace("strike", f"M{left} {top}H{right + SQUARE}V{bottom + SQUARE}H{left}z", x, y)
        kills[mark.target] = kills.get(mark.target, 0) + mark.amount
    yield from (Trace("toll", "", *centre(square), f"−{short(dead)}") for square, dead in kills.items() if dead)
