"""Boarding (B2 to B6). A launch shows both ships to everyone, so the deck battle has nothing to hide."""

from collections.abc import Mapping

from battles.engine.errors import Refusal
from battles.engine.events import Weight
from battles.engine.protocol import Fact
from battles.engine.resolution import Resolution
from ships.boarding import parties, results
from ships.boarding.barracks import Party
from ships.rules.initiative.deployment import make_room
from ships.rules.initiative.detection import reveal
from ships.rules.initiative.reporting import seeing
from ships.rules.initiative.state import InitiativeState, Ship, Status


def launch(resolution: Resolution[InitiativeState], ship: Ship, target: str, size: int) -> bool:
    """Whether they set out. If not, only their own side learns that they were to."""
    battle, enemy = resolution.battle, resolution.battle.ships[target]
    try:
        event = parties.launch_sealed(battle.ships, ship, enemy, size, battle.options)
    except Refusal as refusal:
        resolution.report(
            refusal.rule, f"{ship.name}’s boarders stay at home. {refusal.reason}", (ship.side,), Weight.ROUTINE
        )
        return False
    reveal(resolution, ship, "by its shuttles")
    reveal(resolution, enemy, "as shuttles close on it")
    resolution.events.append(event)
    return True


def take_result(
    resolution: Resolution[InitiativeState], ship: Ship, party: Party, facts: Mapping[str, Fact]
) -> Mapping[str, Fact]:
    """Returns the facts that are not the boarding's."""
    verdict = results.decide(resolution.battle.ships, ship, party, facts, resolution.battle.options)
    resolution.events += verdict.events
    results.thin_crew(ship, verdict.crew_lost)
    if verdict.captor:
        ship.status, ship.captor = Status.CAPTURED, verdict.captor
    else:
        ship.status = Status.FIGHTING
        # Were it the boarded ship that moved, everyone would learn of a hidden one in its square.
        for other in resolution.battle.fighting():
            if other.at == ship.at and other is not ship:
                make_room(resolution.battle, other)
                resolution.report(
                    "B5",
                    f"{other.name} gives way to {ship.name}, and is at {other.at}",
                    seeing(resolution.battle, other),
                )
    return verdict.other_facts
