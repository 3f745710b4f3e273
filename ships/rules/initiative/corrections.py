"""The GM's corrections (C9). Each is told only to those who may know of its ship."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import Names, fold, tidy
from battles.engine.protocol import Fact, Step
from battles.engine.resolution import Resolution
from battles.engine.shapes import Figure, PositiveFigure, shaped
from battles.engine.squares import read_square
from ships.boarding.troops import correct_troops, is_troop_fact, require_correctable, troop_facts
from ships.rules.initiative.deployment import make_room, require_free
from ships.rules.initiative.detection import reveal_the_unstealthy, spot
from ships.rules.initiative.ending import leave_fight
from ships.rules.initiative.facts import contacts
from ships.rules.initiative.figures import DIE_ORDER
from ships.rules.initiative.reporting import seeing
from ships.rules.initiative.round import move_on
from ships.rules.initiative.state import SURPRISE, InitiativeState, Ship, Status

OPEN_FACTS = ("at", "hull", "missiles", "initiative", "strained", "rail_hot", "disabled", "status")
SECRET_FACTS = ("contacts", "registry")


def correct(battle: InitiativeState, changes: Mapping[str, Fact], dice: Dice, now: int) -> Step[InitiativeState]:
    resolution = Resolution(battle)
    apply_corrections(resolution, changes)
    move_on(resolution, battle, dice)
    return resolution.step()


def apply_corrections(resolution: Resolution[InitiativeState], changes: Mapping[str, Fact]) -> None:
    battle, facts = resolution.battle, (*OPEN_FACTS, *SECRET_FACTS)
    known = {
        fold(f"{ship.name}.{fact}"): (ship, fact)
        for ship in battle.ships.values()
        for fact in (*facts, *troop_facts(ship, destroyed=False))
    }
    for name, value in changes.items():
        shown = ", ".join(map(str, value)) or "none" if isinstance(value, list) else value
        text = f"The GM sets {name} to “{shown}”"
        try:
            if fold(name) == "round" and battle.round != SURPRISE:
                battle.round = shaped(value, PositiveFigure, name)
                resolution.report("C9", text, EVERYONE, Weight.NOTABLE)
            elif fold(name) in known:
                ship, fact = known[fold(name)]
                resolution.report(
                    "C9",
                    text,
                    (ship.side,) if fact in SECRET_FACTS else seeing(resolution.battle, ship),
                    Weight.NOTABLE,
                )
                _set(resolution, ship, fact, name, value)
            else:
                close = get_close_matches(fold(name), known, n=1)
                hint = f". The nearest is “{known[close[0]][0].name}.{known[close[0]][1]}”" if close else ""
                raise Refusal("C9", f"There is no fact called “{name}” that can be corrected{hint}")
        except FormatError as error:
            raise Refusal("C9", str(error)) from None
    for ship in battle.fighting():
        if not ship.hull:
            resolution.report(
                "C9", f"{ship.name} has no hull, and is destroyed", seeing(resolution.battle, ship), Weight.DECISIVE
            )
            leave_fight(resolution, ship, Status.DESTROYED)


def rejoin(resolution: Resolution[InitiativeState], ship: Ship) -> None:
    ship.status = Status.FIGHTING
    make_room(resolution.battle, ship)
    if resolution.battle.round != SURPRISE:
        reveal_the_unstealthy(resolution)


def _set(resolution: Resolution[InitiativeState], ship: Ship, fact: str, name: str, value: Any) -> None:
    require_correctable(ship)
    if is_troop_fact(fact):
        correct_troops(ship, fact, name, value)
    elif fact == "at":
        square = read_square(shaped(value, str, name), "C9")
        require_free(resolution.battle, ship, square, "C9")
        ship.at = square
    elif fact in ("hull", "missiles"):
        number, most = shaped(value, Figure, name), getattr(ship.figures, fact)
        if number > most:
            raise Refusal("C9", f"{name} can be {most:,} at most")
        setattr(ship, fact, number)
        ship.lowest_hull = min(ship.lowest_hull, ship.hull)
    elif fact == "initiative":
        ship.initiative = shaped(value, Figure, name)
    elif fact in ("strained", "rail_hot"):
        setattr(ship, fact, shaped(value, bool, name))
    elif fact == "disabled":
        armoury = resolution.battle.armoury
        named = [armoury.subsystem_key(word, name) for word in shaped(value, list[str], name)]
        if lacking := [subsystem for subsystem in named if subsystem not in ship.figures.subsystems]:
            raise Refusal("C9", f"{ship.name} has no {armoury.subsystem(lacking[0]).name}")
        ship.disabled = tuple(subsystem for subsystem in DIE_ORDER if subsystem in named)
    elif fact == "registry":
        resolution.battle.registries[ship.id] = tuple(filter(None, map(tidy, shaped(value, list[str], name))))
    elif fact == "contacts":
        _set_contacts(resolution, ship, shaped(value, list[str], name))
    else:
        _set_status(resolution, ship, shaped(fold(shaped(value, str, name)), Status, name))


def _set_contacts(resolution: Resolution[InitiativeState], ship: Ship, names: list[str]) -> None:
    enemies = {other.name: other for other in resolution.battle.ships.values() if other.side != ship.side}
    wanted = []
    for name in names:
        if not (found := Names("ship", enemies).whole(name)):
            raise Refusal("C9", f"{ship.name} has no enemy called “{name}”")
        wanted.append(enemies[found[0]])
    if dropped := [other for other in contacts(resolution.battle, ship) if other not in wanted]:
        raise Refusal("C9", f"A side keeps its contacts, so {dropped[0].name} must stay in the list")
    for other in wanted:
        spot(resolution, ship.side, other)


def _set_status(resolution: Resolution[InitiativeState], ship: Ship, status: Status) -> None:
    if status in (Status.AWAY, Status.CAPTURED):
        raise Refusal("C9", f"{ship.name} cannot be made {status} by a correction")
    if status is Status.FIGHTING:
        rejoin(resolution, ship)
    else:
        leave_fight(resolution, ship, status)
