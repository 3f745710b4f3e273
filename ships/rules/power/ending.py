"""How a battle ends (C6, P15), and the after-battle step (P9, P12)."""

from fractions import Fraction
from math import floor

from battles.engine import endings
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Throw, Weight
from battles.engine.protocol import DRAW, Fact, Outcome, Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.boarding.barracks import heads, troops_of
from ships.rules.power.boarding import can_be_taken
from ships.rules.power.damage import stand_down
from ships.rules.power.facts import ship_facts
from ships.rules.power.state import ADRIFT, FIGHTING, PowerState, Ship, Status
from ships.rules.power.turn import Turn


def surrender(turn: Turn) -> None:
    ship = turn.ship
    if ship.borg:
        raise Refusal("P14", "The Borg never surrender")
    stand_down(turn.resolution, ship, Status.SURRENDERED)
    turn.resolution.report("C6", f"{ship.name} surrenders", EVERYONE, Weight.DECISIVE)


def offer_draw(turn: Turn) -> None:
    battle, side = turn.battle, turn.ship.side
    if side not in battle.draw_offers:
        battle.draw_offers += (side,)
    turn.note = "stands until your side next attacks"
    turn.resolution.report("C6", f"{side} offers a draw", EVERYONE, Weight.NOTABLE)


def done(turn: Turn) -> None:
    battle = turn.battle
    if battle.sides_in_fight() != {turn.ship.side}:
        raise Refusal("P15", "“done” closes a battle that is won, and this one is still being fought. Try “hold”")
    turn.note = "closes the battle"
    close(turn.resolution, "P15", f"{turn.ship.side} is done, and the battle is over")


def judge(resolution: Resolution[PowerState]) -> None:
    """C6. A winner with prizes to deal with keeps the battle open (P15)."""
    battle = resolution.battle
    if battle.winner:
        can_act = any(ship.fighting and ship.side == battle.winner for ship in battle.ships.values())
        if not battle.finished and not can_act:
            close(
                resolution, "P15", f"{battle.winner} has no ship left to deal with its prizes, and the battle is over"
            )
        return
    found = parties.verdict(battle.ships, battle.draw_offers)
    if found and found.winner == DRAW:
        call_draw(resolution, "C6", found.text)
    elif found:
        battle.winner = found.winner
        resolution.report("C6", found.text, EVERYONE, Weight.DECISIVE)
        battle.finished = not _has_prizes(battle)


def _has_prizes(battle: PowerState) -> bool:
    ships, winner = battle.ships.values(), battle.winner
    adrift = (ship for ship in ships if ship.status in ADRIFT and (battle.within_reach(ship) or ship.captor == winner))
    can_act = any(ship.fighting for ship in ships)
    return can_act and any(ship.captor == winner or can_be_taken(ship, winner) for ship in adrift)


def call_draw(resolution: Resolution[PowerState], rule: str, text: str) -> None:
    resolution.battle.winner = DRAW
    close(resolution, rule, text)


def close(resolution: Resolution[PowerState], rule: str, text: str) -> None:
    resolution.battle.finished, resolution.battle.sealed = True, {}
    resolution.report(rule, text, EVERYONE, Weight.DECISIVE)
    for ship in resolution.battle.ships.values():
        if _left_behind(ship):
            resolution.report(
                "P15", f"{ship.name} is neither crewed nor towed, and is left behind", EVERYONE, Weight.ROUTINE
            )


def _left_behind(ship: Ship) -> bool:
    """Infantry who hold a prize bring it home (B6)."""
    return ship.status is Status.TAKEN and not ship.towed_by and not heads(troops_of(ship))


def end(battle: PowerState, winner: str) -> Step[PowerState]:
    """The GM's ending: a draw unless they name a winner, or the fight already has one."""
    endings.require_open(battle.finished)
    parties.require_decided(battle.ships)
    resolution = Resolution(battle)
    sides = sorted({command.side for ship in battle.ships.values() for command in ship.commands})
    resolution.battle.winner, text = endings.ruling(winner or battle.winner, sides)
    close(resolution, "C6", text)
    return resolution.step()


def settle(battle: PowerState, dice: Dice) -> Step[PowerState]:
    endings.require_unsettled(battle.finished, battle.settled)
    resolution = Resolution(battle, dice=dice)
    resolution.battle.settled = True
    for ship in resolution.battle.ships.values():
        if rolls_for_survival(ship):
            _survival(resolution, ship, dice.roll("survival", ship.id, 20))
        if ship.status is not Status.DESTROYED:
            ship.battery = ship.figures.battery
    if not resolution.events:
        resolution.report("P12", "No ship has to roll for crew survival", EVERYONE, Weight.ROUTINE)
    resolution.report("P9", "The surviving ships’ batteries are recharged", EVERYONE)
    return resolution.step()


def rolls_for_survival(ship: Ship) -> bool:
    in_own_hands = ship.status in (*FIGHTING, Status.ESCAPED, Status.SURRENDERED) and not ship.is_prize
    return in_own_hands and ship.lowest_hull < ship.at_start[0] and not ship.figures.small_craft


def _survival(resolution: Resolution[PowerState], ship: Ship, roll: int) -> None:
    """P12."""
    (hull, crew), sheltered = ship.at_start, ship.crew
    n = Fraction(20 * ship.lowest_hull, hull)
    further = floor((roll - 2 * n) * Fraction(5, 100) * crew)
    found = max(0, min(further, ship.lost_to_hull))
    ship.recount(sheltered + found)
    ship.lost_to_hull -= found

    total = f"{sheltered:,} sheltered + {found:,} found = {ship.crew:,} crew"
    resolution.report(
        "P12", f"{ship.name} rolls {roll} for survival: {total}", EVERYONE, Weight.NOTABLE, (Throw(20, roll),)
    )
    shown = f"{float(n):.2f}".rstrip("0").rstrip(".")
    exact = "=" if Fraction(shown) == n else "≈"
    working = (
        f"n = 20 × {ship.lowest_hull:,} ÷ {hull:,} {exact} {shown}, "
        f"and ({roll} − 2n) × 5% × {crew:,} = {further:,}".replace("-", "−")
    )
    if found != further:
        working += ", but never fewer than none" if further < 0 else f", but only {found:,} were lost to hull damage"
    resolution.report("P12", f"{ship.name}: {working}", EVERYONE)


def outcomes(battle: PowerState) -> list[Outcome]:
    def holder(ship: Ship) -> str:
        abandoned = ship.status is Status.DERELICT or _left_behind(ship)
        return "" if abandoned or ship.status is Status.DESTROYED else ship.holder

    def facts(ship: Ship) -> dict[str, Fact]:
        return {"troops": 0} | ship_facts(ship) | {f"prisoners.{side}": count for side, count in ship.prisoners.items()}

    return [
        Outcome(unit=ship.id, name=ship.name, status=str(ship.status), holder=holder(ship), facts=facts(ship))
        for ship in battle.ships.values()
    ]
