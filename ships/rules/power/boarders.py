"""Boarding with infantry, in a deck battle of its own (B2 to B6). P13's boarding by transporter is in `boarding`."""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.protocol import Fact
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.boarding import parties, results
from ships.boarding.barracks import Party
from ships.rules.power.boarding import approach, break_truce, require_takeable, seize
from ships.rules.power.figures import Borg
from ships.rules.power.state import PowerState, Ship
from ships.rules.power.turn import Turn


def send(turn: Turn, target: str, troops: int | None = None) -> None:
    battle, ship = turn.battle, turn.ship
    if not battle.options.deck_battles:
        raise Refusal("B2", "This battle is fought without deck battles. “board” takes a ship by transporter (P13)")
    party = parties.muster_party(battle.ships, ship, battle.named(target), troops, battle.options)
    enemy = approach(turn, target, "B2")
    require_takeable(turn, enemy, "B2")
    turn.note = parties.prospect(enemy, battle.options)
    event = parties.launch(ship, enemy, party)
    turn.resolution.events.append(replace(event, marks=(Mark("transport", ship.id, enemy.id, party.size),)))
    battle.progress = True
    break_truce(turn, enemy)


def take_result(
    resolution: Resolution[PowerState], ship: Ship, party: Party, facts: Mapping[str, Fact]
) -> Mapping[str, Fact]:
    """Returns the facts that are not the boarding's."""
    verdict = results.decide(resolution.battle.ships, ship, party, facts, resolution.battle.options)
    resolution.events += verdict.events
    ship.recount(ship.crew - verdict.crew_lost)
    if verdict.captor:
        to_the_death, crew = ship.borg is Borg.ASSIMILATED, ship.crew
        seize(resolution, ship, verdict.captor, fallen=crew if to_the_death else 0, guards=0)
        if crew and to_the_death:
            resolution.report(
                "P14", f"The last {crew:,} of {ship.name}’s crew fight to the death", EVERYONE, Weight.ROUTINE
            )
        elif crew:
            resolution.report(
                "B6",
                f"{ship.name} holds {counted(ship.prisoner_count, 'prisoner')} from its crew",
                EVERYONE,
                Weight.ROUTINE,
            )
    return verdict.other_facts
