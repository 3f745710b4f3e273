"""Power combat, as the rules service sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.engine.errors import FormatError
from battles.engine.events import Knowledge
from battles.engine.protocol import Preview, RuleSet, Seat, Table
from ships.rules.power import captain, corrections, ending, facts, forking, muster, offers, pacing, posting, view
from ships.rules.power.state import PowerState


class PowerRules:
    id = "power"
    version = 1
    state_type = PowerState
    state_format = 2
    units_field = "ship"
    dice: Mapping[str, int] = {"hit": 20, "system": 5, "escape": 20, "survival": 20}
    captains = captain.CAPTAINS

    start = staticmethod(muster.start)
    seats = staticmethod(muster.seats)
    join = staticmethod(muster.join)
    leave = staticmethod(muster.leave)
    come_back = staticmethod(muster.come_back)
    play = staticmethod(posting.play)
    standing = staticmethod(pacing.standing)
    advance = staticmethod(pacing.advance)
    next_due = staticmethod(pacing.next_due)
    fall_due = staticmethod(pacing.fall_due)
    expire = staticmethod(pacing.expire)
    correct = staticmethod(corrections.correct)
    end = staticmethod(ending.end)
    settle = staticmethod(ending.settle)
    outcomes = staticmethod(ending.outcomes)
    facts = staticmethod(facts.facts)
    captain = staticmethod(captain.orders)
    view = staticmethod(view.view)
    fork = staticmethod(forking.fork)

    def upgrade(self, stored: dict[str, Any], stored_format: int) -> dict[str, Any]:
        if stored_format != 1:
            raise FormatError(f"There is no power format {stored_format}")
        return stored | {"sealed": {}, "armoury": {}}

    def muster(self, setup: Table) -> Sequence[Seat]:
        return self.seats(muster.assemble(setup).battle)

    def preview(self, state: PowerState, seats: Sequence[str], orders: str, now: int, focus: str = "") -> Preview:
        return offers.preview(state, seats, orders, now, focus)

    def next_change(self, state: PowerState, knowledge: Knowledge, now: int) -> int | None:
        return pacing.next_change(state, now)


POWER: RuleSet[PowerState, PowerState] = PowerRules()
