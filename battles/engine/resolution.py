"""The working copy of a battle while one Action is resolved, and the report that it makes."""

from collections.abc import Iterable
from typing import Generic, Protocol, Self, TypeVar

from battles.engine.dice import Dice
from battles.engine.events import Audience, Event, Mark, Throw, Weight
from battles.engine.protocol import Step


class Copyable(Protocol):
    def copy(self) -> Self: ...


State = TypeVar("State", bound=Copyable)


class Resolution(Generic[State]):
    """With no dice it is a rehearsal: every roll is taken to fail, which is all that an author can count on (C3)."""

    def __init__(self, battle: State, now: int = 0, dice: Dice | None = None) -> None:
        self.battle = battle.copy()
        self.now = now
        self.dice = dice
        self.events: list[Event] = []

    def report(
        self,
        rule: str,
        text: str,
        audience: Audience,
        weight: Weight = Weight.DETAIL,
        throws: Iterable[Throw] = (),
        marks: Iterable[Mark] = (),
    ) -> None:
        """The audience has no default, so that nothing is made public by oversight."""
        self.events.append(Event(rule, text, weight, tuple(throws), tuple(marks), audience))

    def step(self, sealed: bool = False) -> Step[State]:
        return Step(self.battle, self.events, sealed)
