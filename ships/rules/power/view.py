"""What a viewer may know. The ships hide nothing; sealed orders are only for their own side (C5)."""

from msgspec.structs import replace

from battles.engine.events import Knowledge
from ships.rules.power.state import PowerState


def view(battle: PowerState, knowledge: Knowledge) -> PowerState:
    if not battle.sealed:
        return battle
    known = [ship.seat for ship in battle.ships.values() if knowledge.admits((ship.side,))]
    return replace(battle, sealed={seat: battle.sealed[seat] for seat in known if seat in battle.sealed})
