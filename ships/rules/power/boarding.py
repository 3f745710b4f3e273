"""Boarding, docking and prizes (P13 to P15, P20, P21, P26)."""

from fractions import Fraction
from math import ceil

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.boarding.barracks import heads, percent, troops_of
from ships.rules.power.damage import stand_down
from ships.rules.power.figures import ENGINES, TRANSPORTERS, Borg, Options
from ships.rules.power.state import ADRIFT, Command, PowerState, Ship, Status
from ships.rules.power.turn import Turn


def boarding_party(defenders: int, borg: Borg | None) -> int:
    """How many must go over to take a ship (P13, P14)."""
    if borg is Borg.ASSIMILATED:
        return 2 * defenders
    return ceil(defenders * Fraction(5, 4))


def defenders_of(ship: Ship, boarders: str) -> int:
    """Guards fight only for a prize with no crew, and not their own side (P20). Nobody fights after surrender (P13)."""
    return 0 if ship.status is Status.SURRENDERED or ship.holder == boarders else ship.crew or ship.guards


def infantry_against(ship: Ship, boarders: str) -> int:
    """B1: they swell the party that P13 calls for, and are then prisoners."""
    return 0 if ship.status is Status.SURRENDERED or ship.holder == boarders else heads(troops_of(ship))


def can_be_taken(ship: Ship, side: str) -> bool:
    """Whether this side could ever make a prize of it."""
    return ship.borg is not Borg.ORIGINAL and (ship.holder != side or ship.status is Status.DERELICT)


def is_jamming(ship: Ship, options: Options) -> bool:
    """P26."""
    return ship.fighting and percent(ship.hull, ship.figures.hull) > options.transporter_hull


def board(turn: Turn, target: str) -> None:
    prize = approach(turn, target, "P13")
    require_takeable(turn, prize, "P13")
    if prize.raised:
        raise Refusal("P13", f"{prize.name}’s shields are up, at {prize.shields:,}")
    if is_jamming(prize, turn.battle.options):
        limit, left = turn.battle.options.transporter_hull, percent(prize.hull, prize.figures.hull)
        raise Refusal("P26", f"Transporters need a hull at {limit}% or less, and {prize.name}’s is at {left}%")
    turn.require(TRANSPORTERS, "P13")
    _take(turn, prize, "P13", "boards")


def dock(turn: Turn, target: str) -> None:
    ship, prize = turn.ship, approach(turn, target, "P15")
    in_peace = ship.id in prize.welcomes
    if not in_peace:
        require_takeable(turn, prize, "P15")
    if prize.status not in ADRIFT and not prize.disabled:
        raise Refusal("P15", f"{prize.name} is not derelict, surrendered or disabled (engines destroyed, shields down)")
    if enemy := _other_enemy(turn, prize):
        raise Refusal("P15", f"Nobody can dock while {enemy.name} is still fighting")
    if not in_peace:
        _take(turn, prize, "P15", "docks with")
    elif ship.id in prize.docked_by:
        raise Refusal("P15", f"{ship.name} is already docked with {prize.name}")
    else:
        turn.note = "in peace"
        turn.resolution.report("P15", f"{ship.name} docks with {prize.name} in peace", EVERYONE, Weight.NOTABLE)
    prize.docked_by += (ship.id,)


def welcome(turn: Turn, target: str) -> None:
    ship, guest = turn.ship, turn.battle.named(target)
    if guest is ship or not guest.fighting:
        raise Refusal("P15", f"{guest.name} cannot come to dock with {ship.name}")
    if ship.borg is Borg.ORIGINAL:
        raise Refusal("P14", f"{ship.name} is an original Borg ship, and cannot be docked with")
    if guest.id not in ship.welcomes:
        ship.welcomes += (guest.id,)
    turn.resolution.report("P15", f"{ship.name} welcomes {guest.name} to dock", EVERYONE, Weight.ROUTINE)


def send_crew(turn: Turn, target: str, people: int) -> None:
    ship, prize = turn.ship, turn.battle.named(target)
    require_alongside(turn, prize, "P13")
    if ship.id not in prize.docked_by and _other_enemy(turn, prize):
        turn.require(TRANSPORTERS, "P13")
    fewest = max(1, prize.figures.min_crew - prize.crew)
    if people < fewest:
        raise Refusal("P13", f"{prize.name} needs a crew of at least {fewest:,}, not {people:,}")
    _require_people(ship, people, "P13", f"Crewing {prize.name}")
    ship.recount(ship.crew - people)
    prize.recount(prize.crew + people)
    turn.note = f"leaves {ship.crew:,} aboard {ship.name}"
    text = f"{ship.name} sends {counted(people, 'person', 'people')} to crew {prize.name}"
    if prize.status is Status.TAKEN:
        _commission(turn, prize)
        text += f", which joins {ship.side}"
    turn.resolution.report("P13", text, EVERYONE, Weight.NOTABLE, marks=(Mark("transport", ship.id, prize.id, people),))


def tow(turn: Turn, target: str) -> None:
    ship, prize = turn.ship, turn.battle.named(target)
    require_alongside(turn, prize, "P15")
    turn.require(ENGINES, "P15")
    if prize.towed_by == ship.id:
        raise Refusal("P15", f"{ship.name} is already towing {prize.name}")
    prize.towed_by = ship.id
    turn.resolution.report("P15", f"{ship.name} takes {prize.name} in tow", EVERYONE, Weight.NOTABLE)


def require_alongside(turn: Turn, prize: Ship, rule: str) -> None:
    """Only a taken or docked ship can be crewed, towed or repaired by another (P15)."""
    ship = turn.ship
    held = prize.holder == ship.side and (prize.status is Status.TAKEN or (prize.is_prize and prize.fighting))
    if prize is ship or not (held or ship.id in prize.docked_by):
        raise Refusal(rule, f"{prize.name} is not a ship that {ship.side} has taken, or that {ship.name} has docked")
    approach(turn, prize.name, rule)


def break_truce(turn: Turn, target: Ship) -> None:
    """An attack withdraws its side's offer of a draw (C11), and ends a docking in peace (P21)."""
    battle = turn.battle
    ship = battle.ships[turn.ship.id]  # in a sealed round, a copy of it fires
    battle.draw_offers = tuple(side for side in battle.draw_offers if side != ship.side)
    for host, guest in ((ship, target), (target, ship)):
        host.welcomes = tuple(key for key in host.welcomes if key != guest.id)
        host.docked_by = tuple(key for key in host.docked_by if key != guest.id)
        if host.towed_by == guest.id:
            host.towed_by = ""


def approach(turn: Turn, target: str, rule: str) -> Ship:
    ship, prize = turn.ship, turn.battle.named(target)
    if prize is ship:
        raise Refusal(rule, f"{ship.name} needs another ship for that")
    if prize.status in (Status.DESTROYED, Status.ESCAPED, Status.AWAY):
        raise Refusal(rule, f"{prize.name} is gone ({prize.status})")
    # Once the fight is won, where its last moves left the ships no longer matters.
    fighting_on = not turn.battle.winner
    if not turn.battle.within_reach(prize) and (fighting_on or prize.holder != ship.side):
        raise Refusal("P16", f"{prize.name} is out of reach")
    if ship.status is not Status.ENGAGED and fighting_on:
        raise Refusal("P16", f"{ship.name} must be engaged to reach another ship")
    return prize


def require_takeable(turn: Turn, prize: Ship, rule: str) -> None:
    if prize.borg is Borg.ORIGINAL:
        ruling = ", unless the GM rules otherwise" if prize.status is Status.DERELICT else ""
        raise Refusal("P14", f"{prize.name} is an original Borg ship, and cannot be boarded{ruling}")
    if not can_be_taken(prize, turn.ship.side):
        raise Refusal(rule, f"{prize.name} already belongs to {turn.ship.side}")


def _require_people(ship: Ship, people: int, rule: str, purpose: str) -> None:
    if people >= ship.crew:
        raise Refusal(rule, f"{purpose} needs {people:,} people and one to stay behind; {ship.name} has {ship.crew:,}")


def _other_enemy(turn: Turn, prize: Ship) -> Ship | None:
    others = (other for other in turn.battle.ships.values() if other is not prize and other.side != turn.ship.side)
    return next((other for other in others if other.fighting), None)


def _take(turn: Turn, prize: Ship, rule: str, verb: str) -> None:
    ship, defenders = turn.ship, defenders_of(prize, turn.ship.side)
    if turn.done_this_turn(f"fire at {prize.id}") and not turn.battle.winner:
        when = turn.when_free(f"fire at {prize.id}", "it can board")
        raise Refusal("P13", f"{ship.name} cannot both fire at {prize.name} and board it in one turn{when}")
    to_the_death = prize.borg is Borg.ASSIMILATED and defenders > 0
    rule = "P14" if to_the_death else rule
    resisting = defenders + infantry_against(prize, ship.side)
    party = boarding_party(resisting, prize.borg)
    _require_people(ship, party, rule, f"Boarding {prize.name}")

    fallen = defenders if to_the_death else defenders - defenders // 2
    if party:
        ship.recount(ship.crew - party)
    seize(turn.resolution, prize, ship.side, fallen, guards=0 if to_the_death else party // 2)
    turn.record(f"board {prize.id}")
    break_truce(turn, prize)

    aboard = f"{counted(prize.guards, 'guard')} and {counted(prize.prisoner_count, 'prisoner')}"
    turn.note = f"a party of {party:,}, leaving {aboard}" if party else "no party, no loss"
    force = f"with {party:,} against {resisting:,}" if party else "without loss"
    mark = Mark("transport", ship.id, prize.id, party)
    turn.resolution.report(
        rule, f"{ship.name} {verb} {prize.name} {force} and takes it", EVERYONE, Weight.DECISIVE, marks=(mark,)
    )
    turn.resolution.report(rule, f"{prize.name} holds {aboard}; {ship.name} has {ship.crew:,} crew left", EVERYONE)


def seize(resolution: Resolution[PowerState], prize: Ship, side: str, fallen: int, guards: int) -> None:
    """Its living defenders become prisoners, and the captor's own people aboard become guards (P13, P20)."""
    own_guards = prize.guards if prize.holder == side else 0
    captives = prize.crew + prize.guards - own_guards - fallen
    freed = own_guards + prize.prisoners.pop(side, 0)
    if captives:
        prize.prisoners[prize.holder] = prize.prisoners.get(prize.holder, 0) + captives
    prize.recount(0)
    prize.guards = guards + freed
    stand_down(resolution, prize, Status.TAKEN)
    prize.captor, prize.borg, prize.power = side, None, 0
    prize.towed_by, prize.docked_by, prize.welcomes = "", (), ()
    resolution.battle.progress = True


def _commission(turn: Turn, prize: Ship) -> None:
    """A crewed prize gets a new seat, no power until its next recharge (P13), and waits for the next round (P18)."""
    prize.commands += (Command(turn.ship.side, turn.ship.seat),)
    prize.status, prize.captor, prize.towed_by = Status.ENGAGED, "", ""
    prize.power, prize.spent_at, prize.steps = 0, turn.resolution.now, 0
    prize.posted = True
