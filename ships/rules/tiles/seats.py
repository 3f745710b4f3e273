"""The six seats of a ship, and whom a round waits for (T4, T5)."""

from collections.abc import Collection
from copy import copy

from battles.engine.protocol import Seat, Standing
from ships.rules.tiles import parts
from ships.rules.tiles.bridge import can_command
from ships.rules.tiles.engineering import attempts, repairable
from ships.rules.tiles.ordering import make_plan
from ships.rules.tiles.plan import NO_FIRING, NO_TURNING
from ships.rules.tiles.state import Job, Sealed, Ship, TileState


def seat_key(ship: Ship, job: Job) -> str:
    return f"{ship.id}/{job}"


def seat_for(ship: Ship, job: Job) -> Job:
    """A dead or dismissed officer's orders come from the captain's player."""
    return job if ship.serving(job) else Job.CAPTAIN


def awaited(battle: TileState, ship: Ship) -> set[Job]:
    """The jobs that have a decision to make, and have not been posted for."""
    if battle.winner or not ship.fighting or battle.stands_still:
        return set()
    sealed = battle.sealed.get(ship.id, {})
    step_one: Sealed = {job: sealed[job] for job in (Job.CAPTAIN, Job.ENGINEER) if job in sealed}
    plan, _ = make_plan(battle, copy(ship), step_one)
    ship, may_fire = plan.ship, plan.command not in NO_FIRING
    can_turn = ship.working(parts.ENGINE) and plan.command not in NO_TURNING
    decides = {
        Job.CAPTAIN: can_command(ship),
        Job.ENGINEER: can_turn or (attempts(battle.armoury, ship) and repairable(ship, battle.options)),
        Job.LOGISTICS: ship.working(parts.COMPUTER_CORE) and (ship.loaded_bays or (ship.drones and may_fire)),
        Job.GUNNERY: may_fire and any(ship.firing_tiles(weapon, ship.facing) for weapon in ship.design.weapons),
        Job.PILOT: battle.fighters(ship),
    }
    return {job for job, has_decision in decides.items() if has_decision and job not in sealed}


def waits(battle: TileState) -> bool:
    return any(awaited(battle, ship) for ship in battle.crewed())


def seats(battle: TileState) -> list[Seat]:
    return [seat for ship in battle.crewed() for seat in seats_of(ship, awaited(battle, ship))]


def seats_of(ship: Ship, awaited_jobs: Collection[Job] = ()) -> list[Seat]:
    waiting = {seat_for(ship, job) for job in awaited_jobs}
    return [
        Seat(
            key=seat_key(ship, job),
            name=f"{ship.name}/{job}",
            unit=ship.id,
            unit_name=ship.name,
            side=ship.side,
            active=seat_for(ship, job) is job,
            awaited=job in waiting,
        )
        for job in Job
    ]


def standing(battle: TileState) -> Standing:
    label = f"round {battle.round}"
    if battle.winner:
        return Standing(label=label, winner=battle.winner, finished=True, settled=battle.settled)
    return Standing(turn="" if battle.stands_still else str(battle.turn), label=label, awaiting="sealed orders")
