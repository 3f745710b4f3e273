"""A post that has passed its rehearsal, and the trying of one more order after it."""

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.orders import Order
from ships.rules.power.ordering import carry_out, describe, in_sequence, read, rehearse
from ships.rules.power.state import PowerState, Ship

LAST_LINE = limits.FIGURE


class Draft:
    def __init__(self, battle: PowerState, ship: Ship, now: int, text: str) -> None:
        self.battle, self.ship, self.now = battle, ship, now
        self.orders = read(battle, ship, text)
        self.turn, self.forecasts = rehearse(battle, ship, self.orders, now)

    def tried(self, verb: str, details: dict[str, str | int]) -> str | None:
        """What it would cost and do. None, if it or an earlier line would be refused."""
        try:
            if self.battle.seals and self.orders:
                return self._among_the_rest(Order(LAST_LINE, verb, details, ""))
            fork = self.turn.fork()
            carry_out(fork, verb, details)
        except Refusal:
            return None
        return describe(fork, fork.spent - self.turn.spent)

    def _among_the_rest(self, order: Order) -> str:
        """In a sealed round, the last line written may be the first to be carried out."""
        _, forecasts = rehearse(self.battle, self.ship, in_sequence(self.battle, [*self.orders, order]), self.now)
        return forecasts[-1].note
