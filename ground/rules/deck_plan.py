"""A deck: its rooms, the walls between them and the doors in those (D2, D3)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from battles.engine.errors import Refusal
from battles.engine.names import checked_name, fold
from ground.rules.faults import Fault, require_none
from ground.rules.grid import INDEX, NEIGHBOURS, POSITIONS, SIDES, SQUARES, line, read_box, read_pair, square_at

BRIDGE = "Bridge"
Rooms = Mapping[str, str | Sequence[str]]


class DeckPlan(Struct, frozen=True, dict=True):
    rooms: dict[str, str]  # each square's room; the rest is space
    doors: frozenset[tuple[str, str]]  # each pair in reading order

    @cached_property
    def bridge(self) -> list[str]:
        return [square for square in SQUARES if self.rooms.get(square) == BRIDGE]

    @property
    def hull(self) -> list[str]:
        """Every room square with a side on space or on the map's edge."""
        return [square for square in SQUARES if square in self.rooms and self._sides_aboard(square) < 4]

    @property
    def breaches(self) -> list[str]:
        return [square for square in self.hull if self.rooms[square] != BRIDGE]

    def _sides_aboard(self, square: str) -> int:
        return sum(side in self.rooms for side in SIDES[square])

    def is_open(self, one: str, other: str) -> bool:
        """Whether a move or a shot can pass between two neighbouring squares (D3)."""
        room = self.rooms.get(one)
        if room is None or other not in self.rooms:
            return False
        if self.rooms[other] != room:
            return door(one, other) in self.doors
        # A diagonal may brush one corner, but cannot squeeze between two.
        (x, y), (other_x, other_y) = POSITIONS[one], POSITIONS[other]
        return room in (self.rooms.get(square_at(x, other_y)), self.rooms.get(square_at(other_x, y)))

    def in_sight(self, one: str, other: str) -> bool:
        return all(self.is_open(*step) for step in pairwise(line(one, other)))

    def exits(self, square: str) -> list[str]:
        return [neighbour for neighbour in NEIGHBOURS[square] if self.is_open(square, neighbour)]

    def reached_from(self, square: str) -> set[str]:
        reached, waiting = {square}, [square]
        while waiting:
            fresh = set(self.exits(waiting.pop())) - reached
            reached |= fresh
            waiting += fresh
        return reached


def door(one: str, other: str) -> tuple[str, str]:
    return (one, other) if INDEX[one] < INDEX[other] else (other, one)


def survey(rooms: Rooms, doors: Sequence[str]) -> tuple[DeckPlan, list[Fault]]:
    """As much of a battle file's `rooms` and `doors` as makes sense, and every fault in them."""
    faults: list[Fault] = []
    squares = _read_rooms(rooms, faults)
    plan = DeckPlan(squares, _read_doors(doors, squares, faults))
    return plan, [*faults, *_layout_faults(plan)]


def read_deck(rooms: Rooms, doors: Sequence[str]) -> DeckPlan:
    """A deck that can be fought over, or a refusal for its first fault."""
    plan, faults = survey(rooms, doors)
    require_none(faults)
    return plan


def _read_rooms(rooms: Rooms, faults: list[Fault]) -> dict[str, str]:
    squares: dict[str, str] = {}
    for typed, boxes in rooms.items():
        try:
            name = BRIDGE if fold(typed) == fold(BRIDGE) else checked_name(typed, "room")
            covered = [
                square for box in ([boxes] if isinstance(boxes, str) else boxes) for square in read_box(box, "D3")
            ]
        except Refusal as refusal:
            faults.append(Fault(refusal.rule, "", refusal.reason))
            continue
        if shared := [square for square in covered if squares.setdefault(square, name) != name]:
            faults.append(Fault("D3", shared[0], f"{shared[0]} is in both {squares[shared[0]]} and {name}"))
    return squares


def _read_doors(doors: Sequence[str], rooms: Mapping[str, str], faults: list[Fault]) -> frozenset[tuple[str, str]]:
    sound = set()
    for typed in doors:
        try:
            one, other = door(*read_pair(typed, "D3"))
        except Refusal as refusal:
            faults.append(Fault(refusal.rule, "", refusal.reason))
            continue
        if other not in SIDES[one]:
            faults.append(Fault("D3", one, f"The door {one}-{other} must join two squares that share a side"))
        elif one not in rooms or other not in rooms:
            faults.append(Fault("D3", one, f"The door {one}-{other} opens on to space"))
        elif rooms[one] != rooms[other]:  # a door within a room is in no wall, and does no harm
            sound.add((one, other))
    return frozenset(sound)


def _layout_faults(plan: DeckPlan) -> Iterator[Fault]:
    if not plan.bridge:
        yield Fault("D4", "", f"A deck needs a room called {BRIDGE}")
        return
    if not plan.breaches:
        yield Fault("D2", "", "There is nowhere to breach: no square of the outer hull is outside the bridge")
    reached = plan.reached_from(plan.bridge[0])
    cut_off: dict[str, str] = {}
    for square in SQUARES:
        if square in plan.rooms and square not in reached:
            cut_off.setdefault(plan.rooms[square], square)
    for room, square in cut_off.items():
        yield Fault("D3", square, f"{room} is cut off from the bridge at {square}, and needs a door")
