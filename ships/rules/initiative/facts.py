"""A battle's flat, named values, as the GM has them."""

from battles.engine.protocol import Fact, Outcome
from ships.boarding.troops import troop_facts
from ships.rules.initiative.state import InitiativeState, Ship, Status, in_initiative


def contacts(battle: InitiativeState, ship: Ship) -> list[Ship]:
    return [other for other in battle.ships.values() if other.side != ship.side and battle.sees(ship.side, other)]


def ship_facts(battle: InitiativeState, ship: Ship) -> dict[str, Fact]:
    return {
        "at": str(ship.at),
        "hull": ship.hull,
        "missiles": ship.missiles,
        "initiative": ship.initiative,
        "aware": ship.id in battle.aware,
        "strained": ship.strained,
        "rail_hot": ship.rail_hot,
        "disabled": list(ship.disabled),
        "working": ship.working,
        "contacts": [other.name for other in contacts(battle, ship)],
        "registry": list(battle.registries[ship.id]),
        "status": str(ship.status),
        **({"captor": ship.captor} if ship.status is Status.CAPTURED else {}),
        **troop_facts(ship, destroyed=ship.status is Status.DESTROYED),
    }


def facts(battle: InitiativeState) -> dict[str, Fact]:
    ships = battle.ships.values()
    return {
        "winner": battle.winner,
        "round": battle.round,
        "order": [ship.name for ship in in_initiative(ships)],
        "missiles": [str(missile.at) for missile in battle.missiles],
        **{f"{ship.name}.{fact}": value for ship in ships for fact, value in ship_facts(battle, ship).items()},
    }


def outcomes(battle: InitiativeState) -> list[Outcome]:
    return [
        Outcome(
            unit=ship.id,
            name=ship.name,
            status=str(ship.status),
            holder="" if ship.status is Status.DESTROYED else ship.holder,
            facts={"troops": 0} | ship_facts(battle, ship),
        )
        for ship in battle.ships.values()
    ]
