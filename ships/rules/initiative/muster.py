"""Ships enter a battle: from the setup, as reinforcements, or back from a linked battle."""

from collections import Counter
from collections.abc import Mapping

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.names import fold
from battles.engine.protocol import Fact, Step, Table
from battles.engine.resolution import Resolution
from battles.engine.squares import Square
from battles.engine.wording import counted
from ships.boarding import parties
from ships.rules.initiative.boarders import take_result
from ships.rules.initiative.corrections import apply_corrections, rejoin
from ships.rules.initiative.deployment import deploy
from ships.rules.initiative.detection import look, reveal_the_unstealthy, spot
from ships.rules.initiative.ending import leave_fight
from ships.rules.initiative.entries import ShipSpec, enter, read_entry, read_setup
from ships.rules.initiative.figures import SENSORS
from ships.rules.initiative.reporting import seeing
from ships.rules.initiative.round import begin_round, move_on, roll_initiative
from ships.rules.initiative.state import SURPRISE, InitiativeState, Plan, Ship, Status


def assemble(setup: Table) -> InitiativeState:
    """The muster so far. Each side is checked alone, since a refusal over an enemy's ship would tell of it (I16)."""
    battle, entries = read_setup(setup)
    for entry in entries:
        enter(battle, entry, [ship for ship in battle.ships.values() if fold(ship.side) == fold(entry.side)])
    _require_room(battle)
    return battle


def start(setup: Table, dice: Dice) -> Step[InitiativeState]:
    empty, entries = read_setup(setup)
    resolution = Resolution(empty)
    battle = resolution.battle
    arrivals = [(enter(battle, entry, battle.fighting()), entry) for entry in entries]
    _require_room(battle)
    endings.require_two_sides(ship.side for ship in battle.fighting())
    _place(resolution, arrivals, dice)
    _perceive(resolution, dice)
    everyone = len(battle.aware) == len(battle.ships)
    surprise = bool(battle.aware) and not (everyone and battle.options.surprise == "mixed")
    text = "The battle begins with a surprise round" if surprise else "The battle begins, with no surprise round"
    resolution.report("I3", text, EVERYONE, Weight.DECISIVE)
    begin_round(resolution, SURPRISE if surprise else 1, dice)
    return resolution.step()


def join(battle: InitiativeState, table: Table, dice: Dice, now: int) -> Step[InitiativeState]:
    if battle.winner:
        raise Refusal("C6", "The battle is over")
    resolution, entry = Resolution(battle), read_entry(table, "join")
    ship = enter(resolution.battle, entry, battle.ships.values())
    _place(resolution, [(ship, entry)], dice)
    if battle.round != SURPRISE:
        reveal_the_unstealthy(resolution)
    resolution.report(
        "C9", f"{ship.name} joins the battle for {ship.side}", seeing(resolution.battle, ship), Weight.NOTABLE
    )
    roll_initiative(resolution, [ship], dice)
    # A side that was ready, and was awaited again, would have told of the newcomer.
    ready = ship.side in {other.side for other in battle.fighting()} - set(battle.awaited_sides())
    if (
        ready
        and not battle.stands_still
        and seeing(resolution.battle, ship) is not EVERYONE
        and resolution.battle.acts(ship)
    ):
        resolution.battle.sealed[ship.id] = Plan(lines=("hold",))
    return resolution.step()


def leave(battle: InitiativeState, unit: str, dice: Dice, now: int) -> Step[InitiativeState]:
    resolution = Resolution(battle)
    ship = resolution.battle.ships[unit]
    if battle.winner or not ship.fighting:
        raise Refusal("C9", f"{ship.name} is not fighting, so it cannot leave for another battle")
    if boarding := parties.go_aboard(resolution.battle.ships, ship):
        resolution.events.append(boarding)
        resolution.battle.missiles = tuple(missile for missile in battle.missiles if missile.target != unit)
    else:
        text = f"{ship.name} is out of this fight until another is decided"
        resolution.report("C9", text, seeing(resolution.battle, ship), Weight.NOTABLE)
    leave_fight(resolution, ship, Status.AWAY)
    move_on(resolution, battle, dice)
    return resolution.step()


def come_back(
    battle: InitiativeState, unit: str, facts: Mapping[str, Fact], dice: Dice, now: int
) -> Step[InitiativeState]:
    resolution = Resolution(battle)
    ship = resolution.battle.ships[unit]
    if ship.status is not Status.AWAY:
        raise Refusal("C9", f"{ship.name} is not away")
    if party := ship.barracks.boarders:
        facts = take_result(resolution, ship, party, facts)
    else:
        rejoin(resolution, ship)
        resolution.report(
            "C9",
            f"{ship.name} is back at {ship.at}, its other battle over",
            seeing(resolution.battle, ship),
            Weight.NOTABLE,
        )
    apply_corrections(resolution, facts)
    move_on(resolution, battle, dice)
    return resolution.step()


def _require_room(battle: InitiativeState) -> None:
    most = battle.options.ships_a_side
    for side, ships in Counter(ship.side for ship in battle.ships.values()).items():
        if most and ships > most:
            raise Refusal("I16", f"In this battle a side can have {counted(most, 'ship')}, and {side} is full")


def _place(resolution: Resolution[InitiativeState], arrivals: list[tuple[Ship, ShipSpec]], dice: Dice) -> None:
    """Stealthy ships are placed last, so that none can push a seen one off its square."""
    adrift = {ship.id: ship for ship, entry in arrivals if not entry.at}
    taken: dict[Square, Ship] = {}
    for ship in resolution.battle.fighting():
        if ship.id not in adrift and taken.setdefault(ship.at, ship) is not ship:
            raise Refusal("I16", f"{ship.name} and {taken[ship.at].name} cannot both be at {ship.at}")
    for ship in sorted(adrift.values(), key=lambda ship: ship.figures.stealth > 0):
        deploy(ship, ship.at, set(taken), dice)
        taken[ship.at] = ship
        # The die is not shown: its number of sides counts the free squares, and so the hidden ships.
        resolution.report("I16", f"{ship.name} takes station at {ship.at}", (ship.side,))


def _perceive(resolution: Resolution[InitiativeState], dice: Dice) -> None:
    """Step 1 (I1)."""
    battle, watchful = resolution.battle, set()
    for ship in battle.fighting():
        throw, found = look(battle, ship, dice)
        seen = ", ".join(other.name for other in found) or "no enemy"
        text = f"{ship.name} makes out {seen} on its {battle.armoury.subsystem(SENSORS).name}"
        resolution.report("I1", text, (ship.side,), throws=[throw])
        for other in found:
            spot(resolution, ship.side, other)
            watchful.add(ship.side)
    battle.aware = tuple(ship.id for ship in battle.fighting() if ship.side in watchful)
