"""The clock (P17), rounds (P18, P23), deadlines (C7) and stalemate (C8)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import Standing, Step
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.boarding import parties
from ships.rules.power.ending import call_draw, close, judge
from ships.rules.power.helm import attempt_escape, end_lost_pursuits, unasked_escapes
from ships.rules.power.sealed_round import resolve
from ships.rules.power.state import PowerState, Ship


def recharged(ship: Ship, steps: int) -> int:
    """A ship's power once its clock has run this many steps (P17). Only the total is rounded."""
    main = ship.figures.power
    return min(main, ship.power + main * steps // 4 - main * ship.steps // 4)


def advance(battle: PowerState, now: int) -> PowerState:
    if battle.by_rounds or battle.finished:
        return battle
    battle = battle.copy()
    for ship in battle.ships.values():
        steps = max(ship.steps, (now - ship.spent_at) // battle.step_seconds)
        if ship.fighting:
            ship.power = recharged(ship, steps)
        ship.steps = steps
    return battle


def next_quarter(battle: PowerState, ship: Ship) -> tuple[int, int] | None:
    """When the ship's next quarter comes, and the power that it will then have."""
    if battle.by_rounds or battle.finished or not ship.fighting or ship.power >= ship.figures.power:
        return None
    return ship.spent_at + (ship.steps + 1) * battle.step_seconds, recharged(ship, ship.steps + 1)


def next_change(battle: PowerState, now: int) -> int | None:
    """The next quarter of power, or the next time that a weapon or a manoeuvre comes free."""
    if battle.by_rounds or battle.finished:
        return None
    ships = [ship for ship in battle.ships.values() if ship.fighting]
    quarters = [quarter[0] for ship in ships if (quarter := next_quarter(battle, ship))]
    moments = [deed.moment for ship in ships for deed in ship.deeds] + [ship.since for ship in ships if ship.moving]
    return min((time for time in quarters + [m + battle.turn_length for m in moments] if time > now), default=None)


def next_due(battle: PowerState) -> int | None:
    return None if battle.by_rounds else min((moment for moment, _ in unasked_escapes(battle)), default=None)


def fall_due(battle: PowerState, dice: Dice, now: int) -> Step[PowerState]:
    resolution = Resolution(battle, now, dice)
    _escape_unasked(resolution)
    return resolution.step()


def _escape_unasked(resolution: Resolution[PowerState]) -> None:
    """Those who are due together try together, so two sides that both flee make a draw."""
    for moment, ship in unasked_escapes(resolution.battle):
        if moment <= resolution.battle.moment(resolution.now):
            resolution.report("P16", f"{ship.name} has been at warp for two turns, and tries to escape", EVERYONE)
            attempt_escape(resolution, ship)
    judge(resolution)


def is_awaited(battle: PowerState, ship: Ship) -> bool:
    if battle.finished or not ship.fighting or battle.stands_still:
        return False
    return ship.side == battle.winner if battle.winner else battle.by_rounds and not battle.has_posted(ship)


def standing(battle: PowerState) -> Standing:
    label = f"round {battle.round}" if battle.by_rounds else f"{battle.options.step_minutes}-minute clock"
    if battle.finished:
        return Standing(label=label, winner=battle.winner, finished=True, settled=battle.settled)
    if battle.winner:
        return Standing(turn="prizes", label=label, awaiting="prize orders, then “done”", winner=battle.winner)
    turn = str(battle.turn) if battle.by_rounds and not battle.stands_still else ""
    return Standing(turn=turn, label=label, awaiting="sealed orders" if battle.seals else "orders")


def expire(battle: PowerState, dice: Dice, now: int) -> Step[PowerState]:
    """C7."""
    if not standing(battle).turn:
        raise Refusal("C7", "No deadline is running")
    resolution = Resolution(battle, now, dice)
    if battle.winner:
        close(resolution, "C7", f"{battle.winner} misses the deadline to deal with its prizes, and the battle is over")
        return resolution.step()
    for ship in resolution.battle.ships.values():
        if is_awaited(resolution.battle, ship):
            ship.posted = True
            resolution.report("C7", f"{ship.name} misses the deadline, and holds", EVERYONE, Weight.ROUTINE)
    _end_round(resolution)
    return resolution.step()


def move_on(resolution: Resolution[PowerState]) -> None:
    """What follows any change: chases end, a side may have won, the round may be over."""
    battle = resolution.battle
    parties.stand_down_strays(battle.ships)
    end_lost_pursuits(resolution)
    judge(resolution)
    fighting = [ship for ship in battle.ships.values() if ship.fighting]
    seats = set() if battle.winner else {ship.seat for ship in fighting}
    battle.sealed = {seat: orders for seat, orders in battle.sealed.items() if seat in seats}
    if battle.winner or (battle.seals and battle.stands_still):
        return
    if fighting and all(map(battle.has_posted, fighting)):
        _end_round(resolution)


def _end_round(resolution: Resolution[PowerState]) -> None:
    battle = resolution.battle
    if battle.seals:
        resolve(resolution)
        parties.stand_down_strays(battle.ships)
    if not battle.winner:
        _next_round(resolution)


def _next_round(resolution: Resolution[PowerState]) -> None:
    battle = resolution.battle
    battle.quiet_rounds = 0 if battle.progress or parties.boarded(battle.ships) else battle.quiet_rounds + 1
    if 0 < battle.options.stalemate_rounds <= battle.quiet_rounds:
        rounds = counted(battle.quiet_rounds, "round")
        call_draw(resolution, "C8", f"After {rounds} with no capture and no new low in any hull, the battle is a draw")
        return
    battle.round, battle.turn, battle.progress = battle.round + 1, battle.turn + 1, False
    for ship in battle.ships.values():
        ship.posted = False
        if ship.fighting:
            ship.power = ship.figures.power
    resolution.report(battle.pacing_rule, f"Round {battle.round} begins, with full power", EVERYONE)
    _escape_unasked(resolution)
