"""A computer captain. It sees only its side's view, and passes each order through the referee's own check."""

from collections.abc import Sequence
from functools import partial

from battles.engine import captaincy
from battles.engine.names import spelt
from battles.engine.squares import SIZE, Square
from ships.rules.initiative import aiming, appraisal, launching
from ships.rules.initiative.armoury import WEAPONS
from ships.rules.initiative.dodging import MIDDLE, can_outlast, dodge, gives_ground
from ships.rules.initiative.figures import DRIVE, GUNS, MISSILE, PDC, RAIL, SENSORS, TUBES
from ships.rules.initiative.missiles import flown
from ships.rules.initiative.odds import destination
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Plan, Ship
from ships.rules.initiative.styles import STYLES, Boards, Style
from ships.rules.initiative.view import View

REPAIRS = (PDC, RAIL, DRIVE, TUBES, SENSORS)
HULL_A_SQUARE = 6  # how much weaker a target must be to be worth a longer flight


def orders(style: Style, view: View, seats: Sequence[str], now: int, temper: int) -> str:
    """One post for a seat, from `view(state, its side)`. It is empty if the seat has no turn."""
    desk = view.desks.get(seats[0])
    if desk is None or not desk.acts or view.stands_still:
        return ""
    return Captain(Bridge(view, view.ships[seats[0]]), style).orders()


CAPTAINS = {key: captaincy.Captain(style.about, partial(orders, style)) for key, style in STYLES.items()}


class Captain:
    def __init__(self, bridge: Bridge, style: Style) -> None:
        self.bridge, self.view, self.ship, self.style = bridge, bridge.view, bridge.ship, style
        self.armoury = bridge.view.armoury
        self.plan, self.lines = Plan(), list[str]()
        self.outlasting = False  # it is running from missiles until the fight is over
        self.fleet = [ship for ship in self.view.ships.values() if ship.fighting and ship.side == self.ship.side]
        # To count on a hidden ally would tell the enemy that there is one.
        self.allies = [ship for ship in self.fleet if ship.id != self.ship.id and ship.id not in self.view.unseen]
        sealed = [
            (ally, plan) for ally in self.allies if style.reads_allies and (plan := self.view.desks[ally.id].sealed)
        ]
        self.allied_fire = [(ally, shot) for ally, plan in sealed for shot in plan.shots]
        self.prizes = {plan.boarders[0] for _, plan in sealed if plan.boarders}
        # Every captain of a side ranks its enemies alike, which concentrates their fire.
        self.enemies = sorted(self.view.enemies_of(self.ship), key=self._cost)

    def orders(self) -> str:
        if self.view.surprise:
            self._fire()
        self._steer()
        self._board()
        self._guard()
        self._fire()
        for subsystem in REPAIRS:
            if subsystem in self.ship.disabled and (subsystem != TUBES or self.ship.missiles):
                self._order(f"damage control {self.armoury.subsystem_word(subsystem)}", "repair", subsystem=subsystem)
        self._order("scan", "scan")
        return "\n".join(self.lines) or "hold"

    def _cost(self, enemy: Ship) -> float:
        flight = sum(ship.at.distance(enemy.at) for ship in self.fleet)
        return len(self.fleet) * appraisal.hull_after(self.armoury, self.allied_fire, enemy) + HULL_A_SQUARE * flight

    def _steer(self) -> None:
        if self._should_leave():
            self._flee()
        elif not self.enemies:
            # Two ships that hide from each other meet in the middle, where one must come too close (I1).
            self._move_to(self.ship.at.toward(MIDDLE))
        elif self.style.dodges and (square := dodge(self.bridge, self.enemies[0])):
            self._move_to(square)
            self.outlasting = can_outlast(self.bridge, self.enemies[0])
        elif self.style.dodges and gives_ground(self.bridge, self.enemies[0]):
            self._open_from(self.enemies[0])
        elif self.style.withdraws and (pursuer := self._pursuer()):
            self._open_from(pursuer)
        else:
            self._close_on(self.enemies[0])

    def _should_leave(self) -> bool:
        ship, figures = self.ship, self.ship.figures
        if not figures.gunners or not (figures.pdc or figures.rail or ship.missiles):
            return True
        if not self.style.withdraws or not appraisal.is_doomed(self.view, ship):
            return False
        # To leave when nobody else can fight on would be to concede.
        return not all(appraisal.is_doomed(self.view, ally) for ally in self.allies)

    def _pursuer(self) -> Ship | None:
        """The weakest ship of a fleet draws the fire, so once it is hurt it keeps its defence and its distance."""
        ship = self.ship
        hulls = [ally.hull for ally in self.allies]
        if not hulls or ship.hull >= min(ship.figures.hull, *hulls):
            return None
        nearest = min(self.enemies, key=lambda enemy: ship.at.distance(enemy.at))
        return nearest if ship.at.distance(nearest.at) <= self.armoury.range(PDC) else None

    def _open_from(self, enemy: Ship) -> None:
        self._order(f"open from {self._name(enemy)} 1", "open", target=enemy.name)

    def _close_on(self, quarry: Ship) -> None:
        distance, name = self.ship.at.distance(quarry.at), self._name(quarry)
        longest = max(map(self.armoury.range, WEAPONS.stock))
        nearest = self.armoury.range(PDC) if self.style.stands_off else 1
        if distance > longest and self._order(f"close on {name} 2", "close", target=quarry.name, squares=2):
            return
        if distance > max(nearest, self._best_range(quarry)):
            self._order(f"close on {name} 1", "close", target=quarry.name)

    def _best_range(self, quarry: Ship) -> int:
        """Adjacent, nobody has a defence, which suits whoever has the worse one."""
        if self.ship.figures.defence <= quarry.figures.defence:
            return 1
        return self.armoury.range(PDC if self.ship.figures.pdc else RAIL) - 1

    def _flee(self) -> None:
        here = self.ship.at
        edges = [Square(0, here.row), Square(SIZE - 1, here.row), Square(here.column, 0), Square(here.column, SIZE - 1)]
        if not self._order("withdraw", "withdraw"):
            self._move_to(here.toward(min(edges, key=here.distance)))

    def _board(self) -> None:
        if self.style.boards is Boards.NEVER or not self.ship.barracks.aboard:
            return
        for enemy in self.enemies:
            willing = self.style.boards is Boards.AT_ONCE or appraisal.would_take(self.view, self.ship, enemy)
            line = f"send boarders to {self._name(enemy)}"
            if willing and enemy.id not in self.prizes and self._order(line, "boarders", target=enemy.name):
                self.prizes.add(enemy.id)

    def _guard(self) -> None:
        """Gunners for each missile at this ship or a friend, from the first round in which it is in reach."""
        there, speed, ships = destination(self.bridge, self.plan), self.view.options.missile_speed, self.view.ships
        wanted, strikes, reach = 0, False, self.armoury.range(PDC)
        for missile in self.view.missiles:
            target = ships[missile.target]
            aim = there if target is self.ship else target.at
            soon = flown(missile, aim, speed).at
            # A friend's own guards have time for a missile that is not about to strike it.
            can_wait = self.outlasting if target is self.ship else self.style.reads_allies
            if can_wait and soon != aim:
                continue
            if target.side == self.ship.side and soon.distance(there) <= reach:
                wanted += self.style.guards
                strikes |= soon == aim
        # While it can still dodge, a rail that is ready does more than a second guard.
        if self.style.dodges and not strikes and self.ship.has_rail_ready:
            wanted = min(wanted, max(1, self.ship.figures.gunners - 1))
        near = [shot for ally, shot in self.allied_fire if ally.at.distance(there) <= reach]
        for _ in range(wanted - sum(not shot.target for shot in near)):
            self._order("guard", "guard")

    def _fire(self) -> None:
        there = destination(self.bridge, self.plan)
        lurking = self.ship.id in self.view.unseen and self.ship.figures.stealth > 0
        reaches = {gun: self.armoury.range(gun) for gun in GUNS}
        flight = launching.longest_flight(self.style.launches, self.view)
        # A ship that lurks holds its missiles until they are too close to be run from.
        reaches[MISSILE] = min(flight, reaches[RAIL]) if lurking else flight
        # Boarders set out after the guns have fired, and a wreck is no prize.
        targets = [enemy for enemy in self.enemies if enemy.id not in self.prizes]
        heavier, lighter = self.armoury.heaviest_guns()
        for weapon in (heavier, MISSILE, lighter):
            # With a gunner to spare, a shot at an enemy that may yet close costs nothing (C3).
            hopeful = weapon in GUNS and not lurking and not self.view.surprise
            for reach in range(reaches[weapon], reaches[weapon] + 1 + hopeful):
                if in_reach := [enemy for enemy in targets if there.distance(enemy.at) <= reach]:
                    self._volley(weapon, in_reach)

    def _volley(self, weapon: str, enemies: list[Ship]) -> None:
        while len(self.plan.shots) < min(self.style.most_gunners, self.ship.figures.gunners):
            fire = self.allied_fire + [(self.ship, shot) for shot in self.plan.shots]
            enemy = self._target(enemies, fire)
            if weapon == MISSILE and self._holds_missile(enemy):
                return
            called = aiming.call(self.style.calls, self.bridge, weapon, enemy, fire)
            line = f"fire {self.armoury.weapon_word(weapon)} at {self._name(enemy)}"
            if called:
                line += f" called {self.armoury.subsystem_word(called)}"
            if not self._order(line, "fire", weapon=weapon, target=enemy.name, called=called or ""):
                return

    def _target(self, enemies: list[Ship], fire: appraisal.Fire) -> Ship:
        """One who reads its allies' orders passes over an enemy that they should already destroy."""
        if not self.style.reads_allies:
            return enemies[0]
        return next((enemy for enemy in enemies if appraisal.hull_after(self.armoury, fire, enemy) > 0), enemies[0])

    def _holds_missile(self, enemy: Ship) -> bool:
        left = self.ship.missiles - sum(shot.weapon == MISSILE for shot in self.plan.shots)
        return launching.holds_missile(self.style.launches, self.bridge, enemy, left)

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
