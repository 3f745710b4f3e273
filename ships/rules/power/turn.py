"""One ship's post, while it is carried out."""

from dataclasses import dataclass, field

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.rules.power.state import Deed, PowerState, Ship


@dataclass
class Salvo:
    """All of one post's fire at one ship, for the sentence that sums it up."""

    shields: int
    hull: int
    shots: int = 0
    hits: int = 0


@dataclass
class Turn:
    """One ship's post, as far as it has been carried out."""

    resolution: Resolution[PowerState]
    ship: Ship
    reserve: int = 0  # battery power that the post may still draw (P9)
    spent: int = 0
    charged: int = 0  # into the batteries, which this post cannot draw again (P9)
    shots: int = 0
    most_damage: int = 0
    note: str = ""  # what the preview says about the last order
    salvos: dict[str, Salvo] = field(default_factory=dict)

    @property
    def battle(self) -> PowerState:
        return self.resolution.battle

    @property
    def moment(self) -> int:
        return self.battle.moment(self.resolution.now)

    @property
    def available(self) -> int:
        return self.ship.power + self.reserve

    def fork(self) -> "Turn":
        """A rehearsal that goes on from here, to try one more order."""
        resolution = Resolution(self.battle, self.resolution.now)
        return Turn(
            resolution, resolution.battle.ships[self.ship.id], self.reserve, self.spent, self.charged, self.shots
        )

    def afford(self, cost: int) -> None:
        """P1."""
        if cost > self.available:
            raise Refusal("P1", f"{self.ship.name} needs {cost:,} power, has {self.available:,}")

    def pay(self, cost: int) -> None:
        """Batteries are drawn only once main power is gone (P9)."""
        self.afford(cost)
        drawn = max(0, cost - self.ship.power)
        self.ship.power -= cost - drawn
        self.ship.battery -= drawn
        self.reserve -= drawn
        self.spent += cost

    def report_spending(self) -> None:
        if self.spent:
            left = f"{self.ship.power:,} main and {self.ship.battery:,} in its batteries"
            self.resolution.report("P1", f"{self.ship.name} spent {self.spent:,} power, and has {left}", EVERYONE)

    def require(self, system: str, rule: str = "P3") -> None:
        if self.ship.works(system) and not self.done_this_turn(f"restart {system}"):
            return
        named = self.battle.armoury.systems[system]
        if self.ship.works(system):
            raise Refusal("P25", f"{self.ship.name}’s {named.are} just restarted, and cannot be used until next turn")
        back = "brings them back" if named.plural else "brings it back"
        raise Refusal(rule, f"{self.ship.name}’s {named.are} destroyed. “restart {named.name}” {back}")

    def record(self, what: str, amount: int = 1) -> None:
        """Note something that is limited by the turn, and forget what no longer is."""
        again = (what, self.moment)
        recent = self._recent()
        earlier = sum(deed.amount for deed in recent if (deed.what, deed.moment) == again)
        others = (deed for deed in recent if (deed.what, deed.moment) != again)
        self.ship.deeds = (*others, Deed(*again, earlier + amount))

    def done_this_turn(self, what: str) -> int:
        return sum(deed.amount for deed in self._recent() if deed.what == what)

    def when_free(self, what: str, then: str) -> str:
        """A closing clause for a refusal: when the earliest such deed stops counting."""
        moments = [deed.moment for deed in self._recent() if deed.what == what and deed.moment < self.moment]
        return f"; {then} {self.a_turn_after(min(moments))}" if moments else ""

    def a_turn_after(self, moment: int) -> str:
        if self.battle.by_rounds:
            return "next round"
        minutes = -((self.resolution.now - moment - self.battle.turn_length) // 60)
        return f"in {counted(minutes, 'minute')}"

    def _recent(self) -> list[Deed]:
        a_turn_ago = self.moment - self.battle.turn_length
        return [deed for deed in self.ship.deeds if deed.moment > a_turn_ago]
