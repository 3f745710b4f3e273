"""A battle's flat, named values, as an all-seeing GM has them."""

from battles.engine.protocol import Fact
from ships.boarding.troops import troop_facts
from ships.rules.power.state import PowerState, Ship, Status


def ship_facts(ship: Ship) -> dict[str, Fact]:
    return {
        "power": ship.power,
        "battery": ship.battery,
        "shields": ship.shields,
        "raised": ship.raised,
        "hull": ship.hull,
        "lowest_hull": ship.lowest_hull,
        "crew": ship.crew,
        "guards": ship.guards,
        "prisoners": ship.prisoner_count,
        "side": ship.side,
        "captor": ship.captor,
        "borg": str(ship.borg or ""),
        "status": str(ship.status),
        **{f"system.{system}": points for system, points in ship.systems.items()},
        **troop_facts(ship, destroyed=ship.status is Status.DESTROYED),
    }


def facts(battle: PowerState) -> dict[str, Fact]:
    named = {f"{ship.name}.{fact}": value for ship in battle.ships.values() for fact, value in ship_facts(ship).items()}
    return {"winner": battle.winner, "round": battle.round, **named}
