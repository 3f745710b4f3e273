"""The computer commander keeps what it has worked out. That must never change what it orders."""

import pytest

from battles.engine.dice import Dice
from ground.rules import captain
from ground.rules.outlook import Outlook, Targets
from ground.rules.rule_set import DECK, GROUND
from tests.bench.balance import SCENARIOS

NO_DICE = Dice(b"", 0)
RAIDERS = {
    "others": ["Raiders"],
    "group": [{"side": "Raiders", "type": unit, "count": 12} for unit in ("Sith Warrior", "AT-PT", "Fighter")],
    "ship": [{"side": "Raiders", "turbolasers": 2}],
}


class Forgetful(captain._Captain):
    """Works everything out afresh after every order."""

    def give(self, line, keeps_outlook=False):
        given = super().give(line)
        self.outlook = Outlook(self.battle, self.side)
        self.targets = Targets(self.battle, self.side)
        return given


@pytest.mark.parametrize(
    ("rules", "scenario", "more"),
    [(GROUND, "three-fords", {}), (GROUND, "kestrel-pass", RAIDERS), (DECK, "ring-station", {})],
)
def test_it_orders_what_a_commander_with_no_memory_would(rules, scenario, more):
    battle = rules.start(SCENARIOS[scenario].setup | more, NO_DICE).state
    while not battle.winner:
        seats = [seat.key for seat in rules.seats(battle) if seat.awaited][:1]
        forgetful = Forgetful(battle, seats, 0)
        forgetful.command()
        orders = captain.orders(battle, seats)
        assert orders.split("\n") == forgetful.lines
        battle = rules.play(battle, seats, orders, NO_DICE, 0).state
    assert any(side.lost for side in battle.sides.values())
