"""Ground combat and boarding, as the rules service sees them. They differ only in their setups."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.engine.dice import Dice
from battles.engine.errors import FormatError
from battles.engine.events import Knowledge
from battles.engine.protocol import Preview, RuleSet, Seat, Step, Table
from battles.engine.shapes import shaped
from ground.rules import aftermath, captain, corrections, ending, facts, forking, muster, posting, preview, turns
from ground.rules.setup import DeckSetup, GroundSetup
from ground.rules.state import GroundState
from ground.rules.upgrades import from_format_1


class GroundRules:
    version = 2
    state_type = GroundState
    state_format = 2
    units_field = "force"
    dice: Mapping[str, int] = {}

    join = staticmethod(muster.join)
    leave = staticmethod(muster.leave)
    come_back = staticmethod(muster.come_back)
    standing = staticmethod(turns.standing)
    seats = staticmethod(turns.seats)
    play = staticmethod(posting.play)
    expire = staticmethod(posting.expire)
    end = staticmethod(ending.end)
    settle = staticmethod(aftermath.settle)
    outcomes = staticmethod(aftermath.outcomes)
    correct = staticmethod(corrections.correct)
    facts = staticmethod(facts.facts)
    fork = staticmethod(forking.fork)

    def __init__(self, rules_id: str, shape: type[GroundSetup] | type[DeckSetup]) -> None:
        self.id, self._shape = rules_id, shape

    def _read(self, setup: Table) -> GroundSetup | DeckSetup:
        return shaped(setup, DeckSetup) if self._shape is DeckSetup else shaped(setup, GroundSetup)

    def upgrade(self, stored: dict[str, Any], stored_format: int) -> dict[str, Any]:
        if stored_format == 1:
            return from_format_1(stored)
        raise FormatError(f"There is no {self.id} format {stored_format}")

    def muster(self, setup: Table) -> Sequence[Seat]:
        return muster.muster(self._read(setup))

    def start(self, setup: Table, dice: Dice) -> Step[GroundState]:
        return muster.start(self._read(setup))

    def preview(self, state: GroundState, seats: Sequence[str], orders: str, now: int, focus: str = "") -> Preview:
        return preview.preview(state, seats, orders, now, focus)

    def view(self, state: GroundState, knowledge: Knowledge) -> GroundState:
        """Nothing in these games is hidden."""
        return state

    def captain(self, view: GroundState, seats: Sequence[str], now: int, temper: int) -> str:
        return captain.orders(view, seats, temper)

    # Nothing runs on the clock but the deadlines.

    def advance(self, state: GroundState, now: int) -> GroundState:
        return state

    def next_change(self, state: GroundState, knowledge: Knowledge, now: int) -> int | None:
        return None

    def next_due(self, state: GroundState) -> int | None:
        return None

    def fall_due(self, state: GroundState, dice: Dice, now: int) -> Step[GroundState]:
        return Step(state)


GROUND: RuleSet[GroundState, GroundState] = GroundRules("ground", GroundSetup)
DECK: RuleSet[GroundState, GroundState] = GroundRules("deck", DeckSetup)
