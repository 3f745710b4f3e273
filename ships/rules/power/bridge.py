"""A computer captain's draft. Each order passes the referee's own rehearsal, so none is ever refused."""

from battles.engine import limits
from battles.engine.captaincy import written
from battles.engine.errors import Refusal
from battles.engine.resolution import Resolution
from ships.rules.power.ordering import FORMS, carry_out
from ships.rules.power.state import PowerState, Ship
from ships.rules.power.turn import Turn
from ships.rules.power.vocabulary import with_names


class Bridge:
    def __init__(self, view: PowerState, ship: Ship, now: int) -> None:
        resolution = Resolution(view, now)
        self.battle, self.ship = resolution.battle, resolution.battle.ships[ship.id]
        self.turn = Turn(resolution, self.ship)
        self.lines: list[str] = []

    def give(self, verb: str, **details: str | int) -> bool:
        if len(self.lines) >= limits.ORDER_LINES - 2 and verb != "done":
            return False
        try:
            carry_out(self.turn, verb, details)
        except Refusal:
            return False
        ships = [ship.name for ship in self.battle.ships.values()]
        self.lines.append(written(FORMS[verb], with_names(details, self.battle.armoury), ships))
        return True

    def price(self, power: int) -> int:
        """P10."""
        return power * (2 if self.ship.skeleton_crew else 1)

    def volley(self, verb: str, shots: int, each: int, **details: str | int) -> int:
        """As many of the shots as can be fired. Returns how many."""
        allowed = (self.battle.shots_a_post or limits.COUNT) - self.turn.shots
        count = min(shots, allowed, limits.COUNT, self.turn.available // self.price(each))
        return count if count > 0 and self.give(verb, count=count, **details) else 0
