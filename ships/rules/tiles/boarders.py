"""Boarding (B2 to B6): the captain's order, its launch as the round ends, and its result."""

from collections.abc import Iterable, Mapping

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Fact
from battles.engine.resolution import Resolution
from ships.boarding import parties, results
from ships.boarding.barracks import Party
from ships.rules.tiles.bridge import require_command
from ships.rules.tiles.ending import leave_fight
from ships.rules.tiles.plan import Plan
from ships.rules.tiles.state import Ship, Status, TileState


def send(plan: Plan, target: str, troops: int | None = None) -> None:
    battle, enemy = plan.battle, plan.battle.named(target)
    require_command(plan)
    if enemy.carrier:
        raise Refusal("B2", f"{enemy.name} is a carrier’s fighter, and has no deck to board")
    party = parties.muster_party(battle.ships, plan.ship, enemy, troops, battle.options)
    if plan.boarders:
        raise Refusal("B2", "A ship sends one party of boarders a round")
    plan.boarders, plan.note = (enemy.id, party.size), parties.prospect(enemy, battle.options)


def launch_boarders(resolution: Resolution[TileState], plans: Iterable[Plan]) -> bool:
    """Whether any set out."""
    ships, launched = resolution.battle.ships, False
    for plan in plans:
        if plan.boarders:
            target, size = plan.boarders
            try:
                resolution.events.append(
                    parties.launch_sealed(ships, plan.ship, ships[target], size, resolution.battle.options)
                )
                launched = True
            except Refusal as refusal:
                resolution.report(
                    refusal.rule,
                    f"{plan.ship.name}’s boarders stay at home. {refusal.reason}",
                    EVERYONE,
                    Weight.ROUTINE,
                )
    return launched


def take_result(
    resolution: Resolution[TileState], ship: Ship, party: Party, facts: Mapping[str, Fact]
) -> Mapping[str, Fact]:
    """Returns the facts that are not the boarding's."""
    verdict = results.decide(resolution.battle.ships, ship, party, facts, resolution.battle.options)
    resolution.events += verdict.events
    results.thin_crew(ship, verdict.crew_lost)
    if verdict.captor:
        leave_fight(resolution, ship, Status.CAPTURED, verdict.captor)
    return verdict.other_facts
