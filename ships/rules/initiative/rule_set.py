"""Initiative combat, as the rules service sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.engine.captaincy import VETERAN, Captain
from battles.engine.dice import Dice
from battles.engine.errors import FormatError
from battles.engine.events import Knowledge
from battles.engine.protocol import Preview, RuleSet, Seat, Step, Table
from battles.engine.squares import SIZE
from ships.rules.initiative import captain, corrections, ending, facts, forking, muster, posting, view
from ships.rules.initiative.figures import DIE_ORDER
from ships.rules.initiative.preview import preview
from ships.rules.initiative.round import expire
from ships.rules.initiative.state import InitiativeState
from ships.rules.initiative.view import View

CHECKS = ("perception", "gunnery", "defence", "endurance", "engineering", "missile")
OTHER_DICE = {"initiative": 10, "damage": 10, "burn": 6, "subsystem": len(DIE_ORDER), "deployment": SIZE * SIZE}


class InitiativeRules:
    id = "initiative"
    version = 1
    state_type = InitiativeState
    state_format = 2
    units_field = "ship"
    dice: Mapping[str, int] = dict.fromkeys(CHECKS, 100) | OTHER_DICE
    captains: Mapping[str, Captain] = captain.CAPTAINS

    start = staticmethod(muster.start)
    join = staticmethod(muster.join)
    leave = staticmethod(muster.leave)
    come_back = staticmethod(muster.come_back)
    standing = staticmethod(posting.standing)
    seats = staticmethod(posting.seats)
    play = staticmethod(posting.play)
    expire = staticmethod(expire)
    end = staticmethod(ending.end)
    settle = staticmethod(ending.settle)
    correct = staticmethod(corrections.correct)
    outcomes = staticmethod(facts.outcomes)
    facts = staticmethod(facts.facts)
    view = staticmethod(view.view)
    fork = staticmethod(forking.fork)

    def upgrade(self, stored: dict[str, Any], stored_format: int) -> dict[str, Any]:
        if stored_format != 1:
            raise FormatError(f"There is no initiative format {stored_format}")
        # Format 1 had no armoury, and every missile had fuel for 10 squares.
        return stored | {"armoury": {}, "missiles": [missile | {"range": 10} for missile in stored["missiles"]]}

    def muster(self, setup: Table) -> Sequence[Seat]:
        return self.seats(muster.assemble(setup))

    def preview(self, state: InitiativeState, seats: Sequence[str], orders: str, now: int, focus: str = "") -> Preview:
        return preview(state, seats, orders, focus)

    def captain(self, view: View, seats: Sequence[str], now: int, temper: int) -> str:
        return self.captains[VETERAN].orders(view, seats, now, temper)

    # Nothing in this game runs on the clock but its deadlines.

    def advance(self, state: InitiativeState, now: int) -> InitiativeState:
        return state

    def next_change(self, state: InitiativeState, knowledge: Knowledge, now: int) -> int | None:
        return None

    def next_due(self, state: InitiativeState) -> int | None:
        return None

    def fall_due(self, state: InitiativeState, dice: Dice, now: int) -> Step[InitiativeState]:
        return Step(state)


INITIATIVE: RuleSet[InitiativeState, view.View] = InitiativeRules()
