"""A computer captain. It sees only its side's view, and passes each order through the referee's own check."""

from collections.abc import Sequence

from battles.engine.names import spelt
from battles.engine.squares import SIZE, Square
from ships.rules.initiative.figures import FUEL, RANGE, Subsystem, Weapon
from ships.rules.initiative.missiles import flown
from ships.rules.initiative.odds import destination
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Plan, Ship
from ships.rules.initiative.view import View

MIDDLE = Square(SIZE // 2, SIZE // 2)
REPAIRS = (Subsystem.PDC, Subsystem.RAIL, Subsystem.DRIVE, Subsystem.TUBES, Subsystem.SENSORS)
HULL_A_SQUARE = 6  # how much weaker a target must be to be worth a longer flight
LONGEST_FLIGHT = 6  # in rounds
MOST_GUNNERS = 20  # orders enough for any stock ship, and a short post for a monster


def orders(view: View, seats: Sequence[str]) -> str:
    """One post for a seat, from `view(state, its side)`. It is empty if the seat has no turn."""
    desk = view.desks.get(seats[0])
    if desk is None or not desk.acts or view.stands_still:
        return ""
    return Captain(Bridge(view, view.ships[seats[0]])).orders()


class Captain:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge, self.view, self.ship = bridge, bridge.view, bridge.ship
        self.plan, self.lines = Plan(), list[str]()
        fleet = [ship for ship in self.view.ships.values() if ship.fighting and ship.side == self.ship.side]

        def cost(enemy: Ship) -> int:
            return len(fleet) * enemy.hull + HULL_A_SQUARE * sum(ship.at.distance(enemy.at) for ship in fleet)

        # Every captain of a side ranks its enemies alike, which concentrates their fire.
        self.enemies = sorted(self.view.enemies_of(self.ship), key=cost)

    def orders(self) -> str:
        if self.view.surprise:
            self._fire()
        self._steer()
        self._guard()
        self._fire()
        for subsystem in REPAIRS:
            if subsystem in self.ship.disabled and (subsystem is not Subsystem.TUBES or self.ship.missiles):
                self._order(f"damage control {subsystem}", "repair", subsystem=subsystem)
        self._order("scan", "scan")
        return "\n".join(self.lines) or "hold"

    def _steer(self) -> None:
        figures, here = self.ship.figures, self.ship.at
        if not figures.gunners or not (figures.pdc or figures.rail or self.ship.missiles):
            self._flee()
        elif not self.enemies:
            # Two ships that hide from each other meet in the middle, where one must come too close (I1).
            self._move_to(here.toward(MIDDLE))
        else:
            quarry = self.enemies[0]
            distance, name = here.distance(quarry.at), self._name(quarry)
            if distance > FUEL and self._order(f"close on {name} 2", "close", target=quarry.name, squares=2):
                return
            if distance > self._best_range(quarry):
                self._order(f"close on {name} 1", "close", target=quarry.name)

    def _best_range(self, quarry: Ship) -> int:
        """Adjacent, nobody has a defence, which suits whoever has the worse one."""
        if self.ship.figures.defence <= quarry.figures.defence:
            return 1
        return RANGE[Weapon.PDC if self.ship.figures.pdc else Weapon.RAIL] - 1

    def _flee(self) -> None:
        here = self.ship.at
        edges = [Square(0, here.row), Square(SIZE - 1, here.row), Square(here.column, 0), Square(here.column, SIZE - 1)]
        if not self._order("withdraw", "withdraw"):
            self._move_to(here.toward(min(edges, key=here.distance)))

    def _guard(self) -> None:
        """One gunner for each missile at this ship or a friend, from the first round in which it is in reach."""
        there, speed, ships = destination(self.bridge, self.plan), self.view.options.missile_speed, self.view.ships
        for missile in self.view.missiles:
            target = ships[missile.target]
            aim = there if target is self.ship else target.at
            soon = flown(missile, aim, speed).at
            if target.side == self.ship.side and soon.distance(there) <= RANGE[Weapon.PDC]:
                self._order("guard", "guard")

    def _fire(self) -> None:
        there = destination(self.bridge, self.plan)
        lurking = self.ship.id in self.view.unseen and self.ship.figures.stealth > 0
        # A ship that lurks holds its missiles until they are too close to be run from.
        flight = min(FUEL - 2, LONGEST_FLIGHT * self.view.options.missile_speed)
        reaches = {**RANGE, Weapon.MISSILE: min(flight, RANGE[Weapon.RAIL]) if lurking else flight}
        for weapon in (Weapon.RAIL, Weapon.MISSILE, Weapon.PDC):
            # With a gunner to spare, a shot at an enemy that may yet close costs nothing (C3).
            hopeful = weapon in RANGE and not lurking and not self.view.surprise
            for reach in range(reaches[weapon], reaches[weapon] + 1 + hopeful):
                if enemy := next((enemy for enemy in self.enemies if there.distance(enemy.at) <= reach), None):
                    self._volley(weapon, enemy)

    def _volley(self, weapon: Weapon, enemy: Ship) -> None:
        line = f"fire {weapon} at {self._name(enemy)}"
        while len(self.plan.shots) < MOST_GUNNERS and self._order(line, "fire", weapon=weapon, target=enemy.name):
            pass

    def _move_to(self, square: Square) -> None:
        self._order(f"move to {square}", "move", square=str(square))

    def _order(self, line: str, verb: str, **details: str | int) -> bool:
        plan = self.bridge.tried(self.plan, verb, **details)
        if plan is not None:
            self.plan = plan
            self.lines.append(line)
        return plan is not None

    def _name(self, ship: Ship) -> str:
        return spelt(ship.name, (other.name for other in self.view.ships.values()))
