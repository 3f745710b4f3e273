"""How each player's dice fell against the odds, from the throws that one viewer may know of."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import msgspec

from battles.engine.dice import Roll
from battles.engine.events import Event, Knowledge, Throw
from battles.models import Action, Battle
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle
from battles.visibility.replay import seen_posts

FEWEST_THROWS = 5
# In standard deviations: chance alone passes the first about one time in 3, and the second one time in 20.
VERDICTS = ((2, "Very lucky", "Very unlucky"), (1, "Lucky", "Unlucky"))


@dataclass
class Luck:
    name: str
    colour: str
    throws: int = 0
    passed: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, throw: Throw) -> None:
        chance = chance_of(throw)
        self.throws += 1
        self.passed += bool(throw.passed)
        self.expected += chance
        self.variance += chance * (1 - chance)

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def deviations(self) -> float:
        return self.surplus / sqrt(self.variance)

    @property
    def verdict(self) -> str:
        if self.throws < FEWEST_THROWS:
            return "Too few to tell"
        words = (good if self.surplus > 0 else bad for least, good, bad in VERDICTS if abs(self.deviations) >= least)
        return next(words, "As the odds said")


def chance_of(throw: Throw) -> float:
    """Zero for a die that had no target number."""
    if throw.at_most is not None:
        faces = throw.at_most
    else:
        faces = 0 if throw.at_least is None else throw.sides - throw.at_least + 1
    return max(0, min(faces, throw.sides)) / throw.sides


def luck_in(viewer: Viewer, battle: Battle, last: VisibleBattle) -> list[Luck]:
    """Luckiest first. Open orders roll for their author; any other die is the luck of whoever holds its seat."""
    seats = {seen.seat.unit: seen for seen in last.seats} | {seen.seat.key: seen for seen in last.seats}
    rolling = seen_posts(viewer).filter(struck=False).exclude(action__rolls=[])
    fields = ("action__kind", "action__sealed", "action__seats", "author__username", "action__rolls", "action__events")
    found: dict[str, Luck] = {}
    for kind, sealed, keys, author, rolls, events in rolling.values_list(*fields).iterator():
        posted_for = {seats[key].seat.unit for key in keys if key in seats}
        signed = author and kind == Action.Kind.ORDERS and not sealed
        for throw, roll in _paired(events, rolls, viewer.knowledge):
            if 0 < chance_of(throw) < 1 and (seen := seats.get(battle.game.rolled_by(last.view, roll))):
                name = author if signed and seen.seat.unit in posted_for else seen.player or seen.seat.name
                found.setdefault(name, Luck(name, seen.colour)).add(throw)
    return sorted(found.values(), key=lambda luck: -luck.deviations)


def _paired(events: Any, rolls: Any, knowledge: Knowledge) -> Iterator[tuple[Throw, Roll]]:
    """A report's throws do not say who made them, and the log's rolls have no target. Both keep their order."""
    logged: dict[tuple[int, int], deque[Roll]] = defaultdict(deque)
    for roll in msgspec.convert(rolls or [], list[Roll]):
        logged[roll.sides, roll.value].append(roll)
    told: Sequence[Event] = msgspec.convert(events or [], list[Event])
    for event in told:
        for throw in event.throws:
            if same := logged[throw.sides, throw.value]:
                roll = same.popleft()
                if knowledge.admits(event.audience):
                    yield throw, roll
