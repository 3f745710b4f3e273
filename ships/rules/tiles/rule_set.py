"""Tile combat, as the rules service sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.engine.captaincy import Captain
from battles.engine.dice import Dice
from battles.engine.errors import FormatError
from battles.engine.events import Knowledge
from battles.engine.protocol import Preview, RuleSet, Seat, Step, Table
from ships.rules.tiles import captain, ending, facts, forking, muster, offers, posting, seats, view
from ships.rules.tiles.round import expire
from ships.rules.tiles.state import TileState

PURPOSES = ("skill", "gunnery", "pilot", "drift", "intercept", "drone", "ram", "medical", "repair", "escape")


class TileRules:
    id = "tiles"
    version = 1
    state_type = TileState
    state_format = 2
    units_field = "ship"
    dice: Mapping[str, int] = dict.fromkeys(PURPOSES, 10)

    start = staticmethod(muster.start)
    join = staticmethod(muster.join)
    leave = staticmethod(muster.leave)
    come_back = staticmethod(muster.come_back)
    standing = staticmethod(seats.standing)
    seats = staticmethod(seats.seats)
    play = staticmethod(posting.play)
    expire = staticmethod(expire)
    end = staticmethod(ending.end)
    settle = staticmethod(ending.settle)
    correct = staticmethod(facts.correct)
    outcomes = staticmethod(facts.outcomes)
    facts = staticmethod(facts.facts)
    view = staticmethod(view.view)
    captains: Mapping[str, Captain] = captain.CAPTAINS
    captain = staticmethod(captain.orders)
    fork = staticmethod(forking.fork)

    def upgrade(self, stored: dict[str, Any], stored_format: int) -> dict[str, Any]:
        if stored_format != 1:
            raise FormatError(f"There is no tiles format {stored_format}")
        return stored | {"armoury": {}}

    def muster(self, setup: Table) -> Sequence[Seat]:
        ships = muster.assemble(setup).battle.crewed()
        return [seat for ship in ships for seat in seats.seats_of(ship)]

    def preview(self, state: TileState, seats: Sequence[str], orders: str, now: int, focus: str = "") -> Preview:
        return offers.preview(state, seats, orders, now, focus)

    # Nothing in this game runs on the clock but its deadlines.

    def advance(self, state: TileState, now: int) -> TileState:
        return state

    def next_change(self, state: TileState, knowledge: Knowledge, now: int) -> int | None:
        return None

    def next_due(self, state: TileState) -> int | None:
        return None

    def fall_due(self, state: TileState, dice: Dice, now: int) -> Step[TileState]:
        return Step(state)


TILES: RuleSet[TileState, view.View] = TileRules()
