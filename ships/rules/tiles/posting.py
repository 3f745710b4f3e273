"""An officer's post: checked against what their own ship has sealed, then sealed in its turn (C2, C3, C5, T16)."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Weight
from battles.engine.orders import Order
from battles.engine.protocol import Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.rules.tiles import bridge
from ships.rules.tiles.ending import leave_fight
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.ordering import AT_ONCE, job_of, make_plan, read
from ships.rules.tiles.plan import Plan
from ships.rules.tiles.round import move_on
from ships.rules.tiles.seats import awaited, seat_for, seat_key
from ships.rules.tiles.state import Fate, Job, Sealed, Ship, Status, TileState


@dataclass
class Draft:
    """A post that has passed its check."""

    plan: Plan
    jobs: list[Job]  # those that it speaks for
    orders: list[Order]
    sealed: Sealed  # the ship's orders, if this is posted
    notes: dict[int, str]  # what each would do, by its line


def rehearse(battle: TileState, seats: Sequence[str], text: str, earlier: Sequence[Order] = ()) -> Draft:
    """`earlier` are lines above the text that have been read already."""
    ship = copy(_ship_of(battle, seats))
    ship.officers = ship.officers.copy()
    held = [job for job in Job if seat_key(ship, job) in seats]
    orders = [*earlier, *read(battle, ship, text)]
    notes = _dismissals(battle, ship, held, orders)
    jobs = [job for job in Job if seat_for(ship, job) in held]
    if not jobs:
        raise Refusal("C2", "That officer no longer serves; the captain’s player gives their orders")
    for order in orders:
        if (job := job_of(order.verb)) and job not in jobs:
            raise Refusal("C2", f"“{order.text}” is an order for {ship.name}’s {TITLES[job]}", order.line)

    mine = {job: tuple(o for o in orders if job_of(o.verb) is job and o.verb not in AT_ONCE) for job in jobs}
    sealed = battle.sealed.get(ship.id, {}) | mine
    plan, results = make_plan(battle, ship, sealed)
    own = sorted(((o, result) for o, result in results if job_of(o.verb) in jobs), key=lambda pair: pair[0].line)
    for order, result in own:
        if isinstance(result, Refusal):
            raise result.on_line(order.line)
        notes[order.line] = result
    return Draft(plan, jobs, orders, sealed, notes)


def _ship_of(battle: TileState, seats: Sequence[str]) -> Ship:
    if battle.winner:
        raise Refusal("C6", "The battle is over")
    if battle.stands_still:
        raise parties.still_refusal()
    for ship in battle.crewed():
        if any(seat_key(ship, job) in seats for job in Job):
            if not ship.fighting:
                raise Refusal("C2", f"{ship.name} is no longer fighting ({ship.status}), and takes no orders")
            return ship
    raise Refusal("C2", "There is no such seat")


def _dismissals(battle: TileState, ship: Ship, held: list[Job], orders: list[Order]) -> dict[int, str]:
    """They come first, so that the same post can give the dismissed officer's orders (T21)."""
    notes = {}
    for order in orders:
        if order.verb == "dismiss" and Job.CAPTAIN in held:
            plan, job = Plan(battle, ship, False), Job(order.details["job"])
            try:
                bridge.dismiss(plan, job)
            except Refusal as refusal:
                raise refusal.on_line(order.line) from None
            ship.officers[job] = replace(ship.officers[job], fate=Fate.DISMISSED)
            notes[order.line] = plan.note
    return notes


def overridden(battle: TileState, ship: Ship) -> list[tuple[Order, Refusal]]:
    """The sealed orders that will be skipped as things stand."""
    _, results = make_plan(battle, copy(ship), battle.sealed.get(ship.id, {}))
    return [(order, result) for order, result in results if isinstance(result, Refusal)]


def play(battle: TileState, seats: Sequence[str], text: str, dice: Dice, now: int) -> Step[TileState]:
    draft = rehearse(battle, seats, text)
    resolution = Resolution(battle)
    ship, verbs = resolution.battle.ships[draft.plan.ship.id], {order.verb for order in draft.orders}
    for job, officer in draft.plan.ship.officers.items():
        if officer != ship.officers[job]:
            ship.officers[job] = officer
            resolution.report("T21", f"{ship.name}’s captain dismisses the {TITLES[job]}", EVERYONE, Weight.NOTABLE)
    if "draw" in verbs:
        resolution.battle.draw_offers = tuple(dict.fromkeys([*battle.draw_offers, ship.side]))
        resolution.report("C6", f"{ship.side} offers a draw", EVERYONE, Weight.NOTABLE)
    if "surrender" in verbs:
        resolution.report("C6", f"{ship.name} surrenders", EVERYONE, Weight.DECISIVE)
        leave_fight(resolution, ship, Status.SURRENDERED)
    elif verbs != {"draw"}:
        _seal(resolution, battle, ship, draft)
    move_on(resolution, battle, dice)
    return resolution.step(sealed=True)


def _seal(resolution: Resolution[TileState], before: TileState, ship: Ship, draft: Draft) -> None:
    battle, crew = resolution.battle, (ship.side,)
    already = [order for order, _ in overridden(before, before.ships[ship.id])]
    battle.sealed[ship.id] = draft.sealed
    whose = "" if len(draft.jobs) == len(Job) else f" for {', '.join(draft.jobs)}"
    resolution.report("C5", f"{ship.name}’s orders{whose} are sealed", crew)
    for order, refusal in overridden(battle, ship):
        if order not in already:
            text = f"“{order.text}” is overridden, and will be skipped. {refusal.reason}"
            resolution.report(refusal.rule, text, crew, Weight.NOTABLE)
    # The enemy learns only whether the ship as a whole is awaited: which officers are would give the captain away.
    was, still = bool(awaited(before, before.ships[ship.id])), bool(awaited(battle, ship))
    if was != still:
        resolution.report("C5", f"{ship.name} is {'awaited again' if still else 'ready'}", EVERYONE)
