"""A round resolves, all at once (T4, C5, C7, C8)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.protocol import DRAW, Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.rules.tiles.boarders import launch_boarders
from ships.rules.tiles.combat import Combat
from ships.rules.tiles.ending import declare, judge, remove_the_helpless, remove_wrecks
from ships.rules.tiles.engineering import make_repairs, manoeuvre
from ships.rules.tiles.officers import take_stations, treat_casualties
from ships.rules.tiles.ordering import job_of, make_plan
from ships.rules.tiles.plan import Plan
from ships.rules.tiles.reporting import listed
from ships.rules.tiles.seats import awaited, waits
from ships.rules.tiles.state import Job, Ship, TileState


def move_on(resolution: Resolution[TileState], before: TileState, dice: Dice) -> None:
    """What follows any change: a side may have won, or the round may have all that it was waiting for."""
    battle = resolution.battle
    take_stations(battle)
    judge(resolution)
    if battle.winner or not battle.sealed or waits(battle) or battle.stands_still:
        return
    # A round that never waited for anybody goes on to its deadline, unless every ship posts anyway.
    if (
        waits(before)
        or before.stands_still
        or all(ship.id in battle.sealed for ship in battle.crewed() if ship.fighting)
    ):
        resolve(resolution, dice)


def expire(battle: TileState, dice: Dice, now: int) -> Step[TileState]:
    if battle.winner or battle.stands_still:
        raise Refusal("C7", "No deadline is running")
    resolution = Resolution(battle)
    for ship in battle.crewed():
        if late := awaited(battle, ship):
            resolution.report(
                "C7",
                f"{ship.name} misses the deadline, and holds for {', '.join(j for j in Job if j in late)}",
                EVERYONE,
            )
    resolve(resolution, dice)
    return resolution.step()


def resolve(resolution: Resolution[TileState], dice: Dice) -> None:
    battle = resolution.battle
    earlier, resolution.events = resolution.events, []
    lost_before = {key: len(ship.lost) for key, ship in battle.ships.items()}
    plans = {ship.id: _open_orders(resolution, ship) for ship in battle.crewed() if ship.fighting}
    battle.sealed = {}
    attackers = {plan.ship.side for plan in plans.values() if plan.attacks or plan.ram or plan.boarders}
    battle.draw_offers = tuple(side for side in battle.draw_offers if side not in attackers)

    Combat(resolution, plans, dice).fight()
    losses = [
        f"{ship.name} loses {n}" for key, ship in battle.ships.items() if (n := len(ship.lost) - lost_before[key])
    ]
    progress = any(len(ship.lost) > ship.most_lost for ship in battle.ships.values())
    for ship in battle.ships.values():
        ship.most_lost = max(ship.most_lost, len(ship.lost))
    remove_wrecks(resolution)
    for plan in plans.values():
        treat_casualties(resolution, plan.ship, plan.treat_first, dice)
    take_stations(battle)
    for step in (make_repairs, manoeuvre):
        for plan in plans.values():
            if plan.ship.fighting:
                step(resolution, plan, dice)
    for plan in plans.values():
        plan.ship.shut_down = frozenset()
    remove_the_helpless(resolution)
    progress |= launch_boarders(resolution, plans.values()) or bool(parties.boarded(battle.ships))
    take_stations(battle)

    details, resolution.events = resolution.events, earlier
    resolution.report("T4", f"Round {battle.round}: {_in_tiles(losses)}", EVERYONE, Weight.DECISIVE)
    resolution.events += details
    battle.marks = tuple(mark for event in details for mark in event.marks)
    judge(resolution)
    battle.quiet_rounds = 0 if progress else battle.quiet_rounds + 1
    if not battle.winner and 0 < battle.options.stalemate_rounds <= battle.quiet_rounds:
        declare(
            resolution, DRAW, "C8", f"No ship has fallen to a new low in {battle.quiet_rounds} rounds: it is a draw"
        )
    if not battle.winner:
        battle.round, battle.turn = battle.round + 1, battle.turn + 1


def _in_tiles(losses: list[str]) -> str:
    if not losses:
        return "no tile is lost"
    first, *others = losses
    noun = "tile" if first.endswith(" 1") else "tiles"
    return ", ".join([f"{first} {noun}", *others])


def _open_orders(resolution: Resolution[TileState], ship: Ship) -> Plan:
    """Step 1. What was posted before the captain's order, or before a correction, may no longer be legal."""
    plan, results = make_plan(resolution.battle, ship, resolution.battle.sealed.get(ship.id, {}), final=True)
    ship.fighters_hold, ship.fighters_attack = plan.fighters_hold, plan.fighters_attack
    if ship.shut_down:
        tiles = listed(resolution.battle.armoury, ship, sorted(ship.shut_down))
        resolution.report("T3", f"{ship.name} shuts down {tiles}", EVERYONE)
    for order, result in results:
        if isinstance(result, Refusal):
            resolution.report(result.rule, f"{ship.name}’s “{order.text}” is skipped. {result.reason}", EVERYONE)
        elif job_of(order.verb) is Job.CAPTAIN:
            resolution.report("T16", f"{ship.name}’s captain orders “{order.text}”", EVERYONE)
    return plan
