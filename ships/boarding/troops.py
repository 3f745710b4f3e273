"""A ship's infantry as facts, which the GM can correct."""

from msgspec.structs import replace

from battles.engine.errors import FormatError, Refusal
from battles.engine.protocol import Fact
from battles.engine.shapes import Figure, shaped
from ships.boarding.barracks import Vessel, captives_of, heads, merged, quarter, troops_of


def troop_facts(ship: Vessel, destroyed: bool) -> dict[str, Fact]:
    """None for a ship that has never had infantry aboard. All aboard a destroyed one have fallen (B1)."""
    barracks = ship.barracks
    if not (barracks.aboard or barracks.fallen):
        return {}
    troops, captives = ((), ()) if destroyed else (troops_of(ship), captives_of(ship))
    fallen = merged(barracks.fallen + barracks.aboard if destroyed else barracks.fallen)
    return {
        "troops": heads(troops),
        **{f"troops.{squad.type}": squad.count for squad in troops},
        **{f"captives.{squad.side}.{squad.type}": squad.count for squad in captives if squad.count},
        **{f"fallen.{squad.side}.{squad.type}": squad.count for squad in fallen if squad.count},
    }


def is_troop_fact(fact: str) -> bool:
    return fact.partition(".")[0] in ("troops", "captives", "fallen")


def correct_troops(ship: Vessel, fact: str, name: str, value: Fact) -> None:
    squad = next((squad for squad in troops_of(ship) if fact == f"troops.{squad.type}"), None)
    if squad is None:
        raise Refusal("C9", f"{name} is a tally, and is not corrected. Correct the troops of one type")
    try:
        quarter(ship, [replace(squad, count=shaped(value, Figure, name))], [squad])
    except FormatError as error:
        raise Refusal("C9", str(error)) from None


def require_correctable(ship: Vessel) -> None:
    if ship.away and ship.barracks.boarders:
        raise Refusal("B7", f"Boarders are fighting for {ship.name}. Correct that battle, or this ship once it is back")
