"""What the reports of initiative combat are made from."""

from collections.abc import Iterator
from contextlib import contextmanager

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Audience, Event, Throw, Weight, widest
from battles.engine.resolution import Resolution
from ships.rules.initiative.state import InitiativeState, Ship


def seeing(battle: InitiativeState, *ships: Ship) -> Audience:
    """The sides that see all of these ships."""
    audiences = [set(sides) for ship in ships if (sides := battle.seen_by[ship.id]) is not EVERYONE]
    return tuple(sorted(set.intersection(*audiences))) if audiences else EVERYONE


@contextmanager
def headed(resolution: Resolution[InitiativeState], title: str) -> Iterator[None]:
    """A heading for those who will see something under it. Over nothing, it would tell that there is more."""
    first = len(resolution.events)
    yield
    if told := resolution.events[first:]:
        audience = widest(event.audience for event in told)
        resolution.events.insert(first, Event("I4", title, Weight.DETAIL, audience=audience))


def check(dice: Dice, purpose: str, ship: Ship, target: int, passed: str, failed: str) -> Throw:
    value = dice.roll(purpose, ship.id, 100)
    return Throw(100, value, passed if value <= target else failed, at_most=target)


def is_critical(throw: Throw) -> bool:
    return throw.value % 11 == 0 or throw.value == 100
