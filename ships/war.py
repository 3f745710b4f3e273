from pathlib import Path

from django.db.models.signals import post_save

from battles.models import Character
from battles.war import hooks
from ships.initiative.roster import DRIVE_ENGINES, InitiativeShip
from ships.officers import roster
from ships.power.roster import POWER_ENGINES, PowerShip
from ships.roster import crews, derelicts, repairs
from ships.roster.fleet_actions import FleetAction
from ships.tiles.roster import TileShip


def register_ships() -> None:
    ships = (PowerShip(), TileShip(), InitiativeShip())
    hooks.register(
        chapter=("Ships and officers", Path(__file__).parent / "roster" / "rulebook.md"),
        kinds=[*ships, roster.OFFICER],
        war_orders=[repairs.Repair, crews.TakeOnCrew, crews.Recruit, derelicts.Dock],
        figures=[POWER_ENGINES, DRIVE_ENGINES, repairs.REPAIR_HOURS, crews.RECRUITING_HOURS, derelicts.DOCKING_HOURS],
        battle_adapters=[FleetAction(kind) for kind in ships],
    )
    post_save.connect(roster.follow_name, Character)
