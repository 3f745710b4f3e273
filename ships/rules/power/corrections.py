"""The GM's corrections (C9): the named facts and their tallies change, and nobody is hurt by it."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import fold
from battles.engine.protocol import Fact, Step
from battles.engine.resolution import Resolution
from battles.engine.shapes import shaped
from ships.boarding.troops import correct_troops, is_troop_fact, require_correctable
from ships.rules.power.damage import stand_down, take_stock
from ships.rules.power.facts import ship_facts
from ships.rules.power.figures import GENERATORS, Borg
from ships.rules.power.pacing import move_on
from ships.rules.power.state import ADRIFT, Command, PowerState, Ship, Status


def correct(battle: PowerState, facts: Mapping[str, Fact], dice: Dice, now: int) -> Step[PowerState]:
    resolution = Resolution(battle, now, dice)
    apply_corrections(resolution, facts)
    move_on(resolution)
    return resolution.step()


def apply_corrections(resolution: Resolution[PowerState], facts: Mapping[str, Fact]) -> None:
    battle = resolution.battle
    known = {fold(f"{ship.name}.{fact}"): (ship, fact) for ship in battle.ships.values() for fact in ship_facts(ship)}
    touched: dict[str, set[str]] = {}
    crews = {ship.id: (ship.crew, ship.lowest_hull) for ship in battle.ships.values()}
    for name, value in facts.items():
        if fold(name) == "round":
            before: Fact = battle.round
            battle.round = _number(name, value, 1, limits.FIGURE)
        elif fold(name) in known:
            ship, fact = known[fold(name)]
            require_correctable(ship)
            before = ship_facts(ship).get(fact, 0)
            _set(resolution, ship, fact, name, value)
            touched.setdefault(ship.id, set()).add(fact)
        elif fold(name) == "winner":
            raise Refusal("C9", "The winner is not corrected: end the battle, or rewind it")
        else:
            close = get_close_matches(fold(name), known, n=1)
            hint = f". The nearest is “{known[close[0]][0].name}.{known[close[0]][1]}”" if close else ""
            raise Refusal("C9", f"There is no fact called “{name}”{hint}")
        resolution.report("C9", f"The GM corrects {name}: {_shown(before)} → {_shown(value)}", EVERYONE, Weight.NOTABLE)
    for key, corrected in touched.items():
        ship, (crew, lowest_hull) = battle.ships[key], crews[key]
        if ship.lowest_hull < lowest_hull:
            # A hit put in by hand: its casualties may yet be found alive (P12).
            ship.lost_to_hull += max(0, crew - ship.crew)
        _tally(resolution, ship, corrected)


def _set(resolution: Resolution[PowerState], ship: Ship, fact: str, name: str, value: Fact) -> None:
    figures = ship.figures
    sides = sorted({command.side for other in resolution.battle.ships.values() for command in other.commands})
    maxima = {"power": figures.power, "battery": figures.battery, "shields": figures.shields, "guards": limits.FIGURE}
    if fact in maxima:
        setattr(ship, fact, _number(name, value, 0, maxima[fact]))
    elif is_troop_fact(fact):
        correct_troops(ship, fact, name, value)
    elif fact.startswith("system."):
        ship.systems[fact.removeprefix("system.")] = _number(name, value, 0, figures.system_hp)
    elif fact == "hull":
        ship.hull = _number(name, value, 0, figures.hull)
        ship.lowest_hull = min(ship.lowest_hull, ship.hull) or ship.hull
    elif fact == "lowest_hull":
        ship.lowest_hull = _number(name, value, min(1, ship.hull), ship.hull)
    elif fact == "crew":
        crew = _number(name, value, 0, limits.FIGURE)
        ship.lost_to_hull = max(0, ship.lost_to_hull - max(0, crew - ship.crew))
        ship.crew = crew
    elif fact == "prisoners":
        whose = next(iter(ship.prisoners), ship.commands[0].side)
        count = _number(name, value, 0, limits.FIGURE)
        ship.prisoners = {whose: count} if count else {}
    elif fact == "raised":
        ship.raised = _one_of(name, _shown(value), ["true", "false"]) == "true"
    elif fact == "side":
        if (side := _one_of(name, value, sides)) != ship.side:
            ship.commands += (Command(side),)
    elif fact == "captor":
        ship.captor = _one_of(name, value, ["", *sides])
    elif fact == "borg":
        kind = _one_of(name, value, ["", *Borg])
        ship.borg = Borg(kind) if kind else None
    else:
        status = Status(_one_of(name, value, [status for status in Status if status is not Status.AWAY]))
        if status is not ship.status:
            ship.status, ship.pursuing, ship.since = status, "", resolution.battle.moment(resolution.now)


def _tally(resolution: Resolution[PowerState], ship: Ship, corrected: set[str]) -> None:
    """Make what follows from the corrected facts agree with them."""
    if corrected & {"hull", "lowest_hull", "crew"}:
        ship.recount(ship.crew)
    if "status" not in corrected:
        if "captor" in corrected and ship.captor:
            ship.status = Status.TAKEN
        elif ship.hull and ship.status in (Status.DESTROYED, Status.DERELICT):
            ship.status = Status.ENGAGED if ship.crew else Status.DERELICT
    elif ship.status is Status.DESTROYED:
        ship.hull = ship.lowest_hull = 0
        ship.status = Status.DERELICT  # so that take_stock finishes the job
    elif ship.status is Status.DERELICT:
        ship.recount(0)
    elif not ship.hull or (ship.fighting and not ship.crew):
        raise Refusal("C9", f"{ship.name} needs hull and crew to be {ship.status}; correct those too")

    if ship.status is not Status.TAKEN:
        ship.captor = ""
    elif not ship.captor:
        raise Refusal("C9", f"A taken ship needs a captor; set “{ship.name}.captor” to a side")
    elif ship.crew and corrected & {"captor", "status"} and "crew" not in corrected:
        # Left as crew, they would run the ship for its captor as soon as it sent one person over (P13).
        ship.prisoners[ship.side] = ship.prisoners.get(ship.side, 0) + ship.crew
        ship.recount(0)
    if ship.raised and not (ship.shields and ship.works(GENERATORS)):
        if "raised" in corrected:
            raise Refusal("C9", f"{ship.name} needs shield points and generators to have its shields up")
        ship.raised = False
    if ship.status in ADRIFT:
        stand_down(resolution, ship, ship.status)
    take_stock(resolution, ship)


def _number(name: str, value: Fact, least: int, most: int) -> int:
    """Read as a setup's figures are, so a number in quotes is a number."""
    with suppress(FormatError):
        if least <= (number := shaped(value, int)) <= most:
            return number
    raise Refusal("C9", f"{name} is a whole number from {least:,} to {most:,}, not {_shown(value)}")


def _one_of(name: str, value: Fact, choices: list[str]) -> str:
    for choice in choices:
        if isinstance(value, str) and fold(value) == fold(choice):
            return str(choice)
    raise Refusal("C9", f"{name} is one of {', '.join(map(_shown, choices))}, not {_shown(value)}")


def _shown(value: Fact) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value) or "nothing"
