from pathlib import Path

from battles.war import hooks
from ground.war import conversions, garrisons
from ground.war.assaults import Assault
from ground.war.troops import TROOPS


def register_troops() -> None:
    hooks.register(
        chapter=("Space to ground", Path(__file__).parent / "rulebook.md"),
        kinds=[TROOPS, garrisons.GARRISON],
        war_orders=[garrisons.Rebuild],
        figures=[*conversions.FIGURES, garrisons.REBUILDING_HOURS],
        battle_adapters=[Assault()],
    )
