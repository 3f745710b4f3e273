"""Where officers sit, and step 7 (T20)."""

from msgspec.structs import replace

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Weight
from battles.engine.resolution import Resolution
from ships.rules.tiles import parts
from ships.rules.tiles.reporting import check
from ships.rules.tiles.state import Fate, Job, Ship, TileState

ROOMS = {
    Job.CAPTAIN: parts.BRIDGE,
    Job.ENGINEER: parts.ENGINEERING,
    Job.LOGISTICS: parts.COMPUTER_CORE,
    Job.MEDICAL: parts.MEDBAY,
    Job.GUNNERY: parts.GUNNERY_CONTROL,
    Job.PILOT: parts.BRIDGE,
}
TITLES = {job: f"{job} officer" for job in Job} | {Job.CAPTAIN: "captain", Job.ENGINEER: "engineer", Job.PILOT: "pilot"}


def take_stations(battle: TileState) -> None:
    """Whoever has no tile takes the next that survives in their room."""
    for ship in battle.crewed():
        for job, officer in ship.officers.items():
            host = next(iter(battle.fighters(ship)), None) if job is Job.PILOT else ship
            if host is None or officer.fate is not Fate.ALIVE:
                ship.officers[job] = replace(officer, aboard="", station=None)
                continue
            free = [cell for cell in host.design.of(ROOMS[job]) if cell not in host.lost]
            old = officer.station if officer.aboard == host.id else None
            station = next((cell for cell in free if old is None or cell >= old), free[0] if free else None)
            ship.officers[job] = replace(officer, aboard=host.id, station=station)


def treat_casualties(resolution: Resolution[TileState], ship: Ship, first: tuple[Job, ...], dice: Dice) -> None:
    ships = resolution.battle.ships
    fallen = [
        job
        for job, officer in ship.officers.items()
        if officer.station and officer.station in ships[officer.aboard].lost
    ]
    attempts = (
        resolution.battle.armoury.attempts(parts.MEDBAY) * len(ship.working(parts.MEDBAY)) if ship.fighting else 0
    )
    # The medical officer dies first, so that the stand-in makes this round's attempts.
    for job in (job for job in dict.fromkeys([Job.MEDICAL, *first, *Job]) if job in fallen):
        who, throws = f"{ship.name}’s {TITLES[job]}", []
        if attempts and job is not Job.MEDICAL:
            attempts -= 1
            throws.append(check(dice, "medical", ship, ship.skill(Job.MEDICAL), "saved", "lost"))
        if throws and throws[0].passed:
            resolution.report("T20", f"{who} is hit, and saved", EVERYONE, Weight.ROUTINE, throws)
        else:
            ship.officers[job] = replace(ship.officers[job], fate=Fate.DEAD)
            resolution.report("T20", f"{who} is killed", EVERYONE, Weight.NOTABLE, throws)
