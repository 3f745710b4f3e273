"""How ships and battles end (C6)."""

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.rules.initiative.state import InitiativeState, Ship, Status


def leave_fight(resolution: Resolution[InitiativeState], ship: Ship, status: Status) -> None:
    ship.status = status
    resolution.battle.sealed.pop(ship.id, None)


def judge(resolution: Resolution[InitiativeState]) -> None:
    battle = resolution.battle
    if not battle.winner and (found := parties.verdict(battle.ships, battle.draw_offers)):
        declare(resolution, found.winner, "C6", found.text)


def declare(resolution: Resolution[InitiativeState], winner: str, rule: str, text: str) -> None:
    """Missiles still flying are lost (I4)."""
    resolution.battle.winner, resolution.battle.sealed, resolution.battle.missiles = winner, {}, ()
    resolution.report(rule, text, EVERYONE, Weight.DECISIVE)


def end(battle: InitiativeState, winner: str) -> Step[InitiativeState]:
    endings.require_open(bool(battle.winner))
    parties.require_decided(battle.ships)
    resolution, ruled = Resolution(battle), endings.ruling(winner, battle.sides)
    declare(resolution, ruled.winner, "C6", ruled.text)
    return resolution.step()


def settle(battle: InitiativeState, dice: Dice) -> Step[InitiativeState]:
    endings.require_unsettled(bool(battle.winner), battle.settled)
    resolution = Resolution(battle)
    resolution.battle.settled = True
    text = "The crews stand down. Whatever was hidden is shown when the battle is archived"
    resolution.report("C6", text, EVERYONE, Weight.ROUTINE)
    return resolution.step()
