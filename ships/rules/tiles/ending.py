"""How ships and battles end (T22, C6), and the after-battle step (T5)."""

from msgspec.structs import replace

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.rules.tiles import parts
from ships.rules.tiles.grid import Side
from ships.rules.tiles.state import Job, Ship, Status, TileState

BEST_SKILL = 10


def breaking_point(ship: Ship) -> int:
    """How many lost tiles destroy it: 70%, unrounded."""
    return -(-7 * len(ship.design.tiles) // 10)


def can_fight(battle: TileState, ship: Ship) -> bool:
    drones = not ship.carrier and (ship.drones or ship.loaded_bays) and ship.working(parts.COMPUTER_CORE)
    if ship.working(parts.ENGINEERING) or battle.fighters(ship) or drones:
        return True
    sides = list(Side) if ship.working(parts.ENGINE) else [ship.facing]
    return any(ship.firing_tiles(weapon, side) for weapon in ship.design.weapons for side in sides)


def leave_fight(resolution: Resolution[TileState], ship: Ship, status: Status, captor: str = "") -> None:
    """Its fighters share its fate (T21)."""
    for vessel in (*resolution.battle.fighters(ship), ship):
        vessel.status, vessel.captor = status, captor
        if status is not Status.AWAY:
            vessel.drones = 0
    resolution.battle.sealed.pop(ship.id, None)


def remove_wrecks(resolution: Resolution[TileState]) -> None:
    """Step 6."""
    for ship in resolution.battle.ships.values():
        if ship.fighting and len(ship.lost) >= breaking_point(ship):
            text = f"{ship.name} is destroyed, with {len(ship.lost)} of {len(ship.design.tiles)} tiles lost"
            resolution.report("T22", text, EVERYONE, Weight.DECISIVE)
            leave_fight(resolution, ship, Status.DESTROYED)


def remove_the_helpless(resolution: Resolution[TileState]) -> None:
    """Step 10. Fighters go first, since a carrier may be counting on them."""
    for ship in sorted(resolution.battle.ships.values(), key=lambda ship: not ship.carrier):
        if ship.fighting and not can_fight(resolution.battle, ship):
            resolution.report("T22", f"{ship.name} can no longer fight, and is lost", EVERYONE, Weight.DECISIVE)
            leave_fight(resolution, ship, Status.DESTROYED)


def judge(resolution: Resolution[TileState]) -> None:
    battle = resolution.battle
    if not battle.winner and (found := parties.verdict(battle.ships, battle.draw_offers)):
        declare(resolution, found.winner, "C6", found.text)


def declare(resolution: Resolution[TileState], winner: str, rule: str, text: str) -> None:
    resolution.battle.winner, resolution.battle.sealed = winner, {}
    resolution.report(rule, text, EVERYONE, Weight.DECISIVE)


def end(battle: TileState, winner: str) -> Step[TileState]:
    endings.require_open(bool(battle.winner))
    parties.require_decided(battle.ships)
    resolution, ruled = (
        Resolution(battle),
        endings.ruling(winner, sorted({ship.side for ship in battle.ships.values()})),
    )
    declare(resolution, ruled.winner, "C6", ruled.text)
    return resolution.step()


def is_victor(battle: TileState, ship: Ship, job: Job) -> bool:
    """T5: a victory that both the officer and their ship have survived."""
    return ship.side == battle.winner and ship.status in (Status.FIGHTING, Status.ESCAPED) and ship.serving(job)


def settle(battle: TileState, dice: Dice) -> Step[TileState]:
    endings.require_unsettled(bool(battle.winner), battle.settled)
    resolution = Resolution(battle)
    resolution.battle.settled = True
    for ship in resolution.battle.crewed():
        gains = []
        for job, officer in ship.officers.items():
            if is_victor(battle, ship, job) and 0 < officer.skill < BEST_SKILL:
                ship.officers[job] = replace(officer, skill=officer.skill + 1)
                gains.append(f"{job} {officer.skill} → {officer.skill + 1}")
        if gains:
            resolution.report(
                "T5", f"{ship.name}’s officers gain in skill: {', '.join(gains)}", EVERYONE, Weight.NOTABLE
            )
    if not resolution.events:
        resolution.report("T5", "No officer gains in skill", EVERYONE, Weight.ROUTINE)
    return resolution.step()
