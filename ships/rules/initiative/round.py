"""A round resolves, step by step (I2, I3, I4, C5, C7, C8)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Event, Throw, Weight
from battles.engine.protocol import DRAW, Step
from battles.engine.resolution import Resolution
from ships.boarding import parties
from ships.rules.initiative import missiles
from ships.rules.initiative.actions import act
from ships.rules.initiative.boarders import launch
from ships.rules.initiative.detection import reveal_the_unstealthy
from ships.rules.initiative.ending import declare, judge
from ships.rules.initiative.gunnery import work
from ships.rules.initiative.movement import fly
from ships.rules.initiative.reporting import headed, seeing
from ships.rules.initiative.state import SURPRISE, InitiativeState, Plan, Ship, in_initiative


def roll_initiative(resolution: Resolution[InitiativeState], ships: list[Ship], dice: Dice) -> None:
    """A line for each ship, so that each can have its own audience."""
    rolls = {ship.id: dice.roll("initiative", ship.id, 10) for ship in ships}
    for ship in ships:
        ship.initiative = rolls[ship.id] + ship.figures.agility
    for ship in in_initiative(ships):
        throw = Throw(10, rolls[ship.id], f"+ {ship.figures.agility:,} agility")
        resolution.report(
            "I2", f"{ship.name} has initiative {ship.initiative:,}", seeing(resolution.battle, ship), throws=[throw]
        )


def begin_round(resolution: Resolution[InitiativeState], number: int, dice: Dice) -> None:
    resolution.battle.round = number
    with headed(resolution, "Initiative for " + ("the surprise round" if number == SURPRISE else f"round {number}")):
        if number != SURPRISE:
            reveal_the_unstealthy(resolution)
        roll_initiative(resolution, resolution.battle.fighting(), dice)


def move_on(resolution: Resolution[InitiativeState], before: InitiativeState, dice: Dice) -> None:
    """What follows any change: a side may have won, or the round may have all that it was waiting for."""
    battle = resolution.battle
    judge(resolution)
    if battle.winner or battle.stands_still:
        return
    waiting = battle.awaited_sides()
    if not waiting and battle.fighting():
        resolve(resolution, dice)
        return
    # Sides are awaited, not ships: a round that still waited when every known ship was in would betray another.
    for side in before.awaited_sides():
        if side not in waiting:
            resolution.report("C5", f"{side} is ready", EVERYONE)


def expire(battle: InitiativeState, dice: Dice, now: int) -> Step[InitiativeState]:
    if battle.winner or battle.stands_still:
        raise Refusal("C7", "No deadline is running")
    resolution = Resolution(battle)
    for side in battle.awaited_sides():
        resolution.report("C7", f"The deadline passes with {side} still awaited", EVERYONE)
    for ship in battle.awaited():
        resolution.report("C7", f"{ship.name} has no orders, and holds", (ship.side,))
    resolve(resolution, dice)
    return resolution.step()


def resolve(resolution: Resolution[InitiativeState], dice: Dice) -> None:
    battle, first = resolution.battle, len(resolution.events)
    hulls = {key: ship.hull for key, ship in battle.ships.items()}
    steps = Steps(resolution, dice)
    if battle.round == SURPRISE:
        steps.surprise()
    else:
        steps.in_order()
    boarding = steps.launch_boarders() or bool(parties.boarded(battle.ships))
    steps.tidy()
    resolution.events.insert(first, _summary(battle, hulls))

    progress = boarding or any(ship.hull < ship.lowest_hull for ship in battle.ships.values())
    for ship in battle.ships.values():
        ship.lowest_hull = min(ship.lowest_hull, ship.hull)
    battle.quiet_rounds = 0 if progress or battle.round == SURPRISE else battle.quiet_rounds + 1
    judge(resolution)
    if not battle.winner and 0 < battle.options.stalemate_rounds <= battle.quiet_rounds:
        declare(
            resolution, DRAW, "C8", f"No ship has fallen to a new low in {battle.quiet_rounds} rounds: it is a draw"
        )
    if not battle.winner:
        battle.turn += 1
        begin_round(resolution, battle.round + 1, dice)
    battle.marks = tuple((mark, event.audience) for event in resolution.events[first:] for mark in event.marks)


class Steps:
    """The sealed orders, carried out from the highest initiative down."""

    def __init__(self, resolution: Resolution[InitiativeState], dice: Dice) -> None:
        self.resolution, self.dice = resolution, dice
        self.order = in_initiative(resolution.battle.ships.values())
        self.plans = [(ship, resolution.battle.sealed.get(ship.id, Plan())) for ship in self.order]
        self.cooling = [ship for ship in self.order if ship.rail_hot]
        self.strained: set[str] = set()
        self.attackers: set[str] = set()

    def surprise(self) -> None:
        """Each ship's one action is over before the next ship's begins."""
        for ship, plan in self.plans:
            if ship.fighting:
                act(self.resolution, ship, plan, self.dice)
            self._move(ship, plan)
            self._fire(ship, plan)

    def in_order(self) -> None:
        resolution, dice = self.resolution, self.dice
        ordnance = resolution.battle.armoury.missile.plural
        with headed(resolution, "Step 5: actions"):
            for ship, plan in self.plans:
                act(resolution, ship, plan, dice)
        with headed(resolution, "Step 6: movement"):
            for ship, plan in self.plans:
                self._move(ship, plan)
        with headed(resolution, f"Step 7: {ordnance} fly"):
            missiles.advance(resolution, self.order)
        with headed(resolution, "Step 8: weapons"):
            for ship, plan in self.plans:
                self._fire(ship, plan)
        with headed(resolution, f"Step 9: {ordnance} strike"):
            missiles.strike(resolution, self.order, dice)

    def launch_boarders(self) -> bool:
        """Whether any set out."""
        sides = {
            ship.side for ship, plan in self.plans if plan.boarders and launch(self.resolution, ship, *plan.boarders)
        }
        self.attackers |= sides
        return bool(sides)

    def tidy(self) -> None:
        """Strain and a hot rail last for the one round that follows them."""
        battle = self.resolution.battle
        for ship in self.order:
            ship.strained = ship.id in self.strained
        for ship in self.cooling:
            ship.rail_hot = False
        battle.sealed = {}
        battle.draw_offers = tuple(side for side in battle.draw_offers if side not in self.attackers)

    def _move(self, ship: Ship, plan: Plan) -> None:
        if ship.fighting and plan.move and fly(self.resolution, ship, plan.move, self.dice):
            self.strained.add(ship.id)

    def _fire(self, ship: Ship, plan: Plan) -> None:
        if plan.shots and not ship.fighting:
            self.resolution.report(
                "C3", f"{ship.name} is destroyed before its gunners can act", seeing(self.resolution.battle, ship)
            )
            return
        for shot in plan.shots:
            if work(self.resolution, ship, shot, self.dice):
                self.attackers.add(ship.side)


def _summary(battle: InitiativeState, hulls: dict[str, int]) -> Event:
    """For everyone: whatever damages a ship has also shown it (I1)."""
    losses = [f"{ship.name} loses {n:,}" for key, ship in battle.ships.items() if (n := hulls[key] - ship.hull)]
    told = ", ".join([f"{losses[0]} hull", *losses[1:]]) if losses else "no damage is done"
    name = "Surprise round" if battle.round == SURPRISE else f"Round {battle.round}"
    return Event("I3" if battle.round == SURPRISE else "C5", f"{name}: {told}", Weight.DECISIVE)
