"""Retreat, warp, pursuit and escape (P16)."""

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Throw, Weight
from battles.engine.resolution import Resolution
from ships.rules.power.figures import ENGINES
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.turn import Turn

ESCAPE_ROLL = 11
TURNS_AT_WARP = 2


def retreat(turn: Turn) -> None:
    ship = turn.ship
    if ship.status is not Status.ENGAGED:
        raise Refusal("P16", f"Only an engaged ship can retreat, and {ship.name} is not")
    turn.require(ENGINES, "P16")
    ship.status, ship.since = Status.RETREATING, turn.moment
    _cast_off(turn)
    turn.note = "only aft tubes can fire"
    turn.resolution.report("P16", f"{ship.name} retreats", EVERYONE, Weight.NOTABLE)


def come_about(turn: Turn) -> None:
    """The order `return`."""
    ship = turn.ship
    if ship.status is Status.ENGAGED:
        raise Refusal("P16", f"{ship.name} is already engaged")
    if ship.fleeing_at_warp:
        raise Refusal("P16", f"{ship.name} cannot return from warp")
    if not ship.pursuing:
        _require_later_turn(turn, "return")
    ship.status, ship.pursuing = Status.ENGAGED, ""
    turn.resolution.report("P16", f"{ship.name} returns to the fight", EVERYONE, Weight.NOTABLE)


def warp(turn: Turn) -> None:
    ship = turn.ship
    if ship.status is not Status.RETREATING:
        raise Refusal("P16", f"Only a retreating ship can go to warp, and {ship.name} is not")
    _require_later_turn(turn, "go to warp")
    turn.require(ENGINES, "P16")
    ship.status, ship.since = Status.WARP, turn.moment
    turn.note = "there is no return"
    turn.resolution.report("P16", f"{ship.name} goes to warp", EVERYONE, Weight.NOTABLE)


def pursue(turn: Turn, target: str) -> None:
    ship, quarry = turn.ship, turn.battle.named(target)
    if quarry.side == ship.side or not quarry.fleeing_at_warp:
        raise Refusal("P16", f"Only an enemy that has fled to warp can be pursued, and {quarry.name} is not one")
    if ship.status is not Status.ENGAGED:
        raise Refusal("P16", f"Only an engaged ship can pursue, and {ship.name} is not")
    turn.require(ENGINES, "P16")
    ship.status, ship.pursuing = Status.WARP, quarry.id
    _cast_off(turn)
    turn.note = "a pursuer cannot fire"
    turn.resolution.report("P16", f"{ship.name} pursues {quarry.name} at warp", EVERYONE, Weight.NOTABLE)


def escape(turn: Turn) -> None:
    ship = turn.ship
    if not ship.fleeing_at_warp:
        raise Refusal("P16", f"Only a ship that has fled to warp can escape, and {ship.name} has not")
    _require_later_turn(turn, "escape")
    turn.note = f"{5 * (21 - ESCAPE_ROLL)}%" if turn.battle.pursuers(ship) else "certain: nobody pursues"
    attempt_escape(turn.resolution, ship)


def attempt_escape(resolution: Resolution[PowerState], ship: Ship) -> None:
    pursuers = resolution.battle.pursuers(ship)
    throws: tuple[Throw, ...] = ()
    if pursuers and resolution.dice:
        value = resolution.dice.roll("escape", ship.id, 20)
        throws = (Throw(20, value, "away" if value >= ESCAPE_ROLL else "caught", at_least=ESCAPE_ROLL),)
    if not pursuers or any(throw.passed for throw in throws):
        ship.status = Status.ESCAPED
        resolution.report("P16", f"{ship.name} escapes", EVERYONE, Weight.DECISIVE, throws)
    else:
        ship.status = Status.ENGAGED
        resolution.report(
            "P16", f"{ship.name} fails to escape, and drops back into the fight", EVERYONE, Weight.DECISIVE, throws
        )
    end_lost_pursuits(resolution)


def end_lost_pursuits(resolution: Resolution[PowerState]) -> None:
    """A pursuer returns when it loses its quarry (P16) or its engines (P22)."""
    ships = resolution.battle.ships
    for ship in ships.values():
        if ship.pursuing and not (ships[ship.pursuing].fleeing_at_warp and ship.works(ENGINES)):
            ship.status, ship.pursuing = Status.ENGAGED, ""
            resolution.report(
                "P16" if ship.works(ENGINES) else "P22",
                f"{ship.name} drops out of warp",
                EVERYONE,
                Weight.ROUTINE,
            )


def unasked_escapes(battle: PowerState) -> list[tuple[int, Ship]]:
    """The moment at which each quarry will try without being told to."""
    if battle.winner:
        return []
    quarries = (ship for ship in battle.ships.values() if ship.fleeing_at_warp)
    return [(ship.since + TURNS_AT_WARP * battle.turn_length, ship) for ship in quarries]


def _require_later_turn(turn: Turn, deed: str) -> None:
    ship = turn.ship
    if turn.moment - ship.since < turn.battle.turn_length:
        raise Refusal("P16", f"{ship.name} can {deed} only in a later turn, {turn.a_turn_after(ship.since)}")


def _cast_off(turn: Turn) -> None:
    """A ship that moves off is docked no longer (P21)."""
    turn.ship.docked_by, turn.ship.towed_by = (), ""
    for other in turn.battle.ships.values():
        other.docked_by = tuple(key for key in other.docked_by if key != turn.ship.id)
