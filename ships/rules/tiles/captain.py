"""A computer crew, for any of a ship's officers. Each order is checked against what their crewmates have sealed."""

from collections.abc import Sequence
from copy import copy
from functools import partial

from battles.engine import limits
from battles.engine.captaincy import VETERAN, Captain, written
from battles.engine.errors import Refusal
from ships.boarding import parties
from ships.boarding.barracks import heads, troops_of
from ships.rules.tiles import aiming, appraisal, foresight, parts, teamwork
from ships.rules.tiles.bridge import can_command
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.engineering import ALL_POWER, attempts, repairable
from ships.rules.tiles.grid import cell_name
from ships.rules.tiles.ordering import FORMS, apply, job_of, make_plan
from ships.rules.tiles.seats import seat_for, seat_key
from ships.rules.tiles.state import Job, Ship, TileState
from ships.rules.tiles.styles import STYLES, Style
from ships.rules.tiles.view import View

OVERKILL = 3  # the damage to aim at a ship, over the tiles that it can still lose, before turning to the next
FIRST_TO_TREAT = (Job.GUNNERY, Job.CAPTAIN, Job.ENGINEER)
FIRING_ORDER = (parts.LASER, parts.RAIL, parts.TORPEDO_BAY, parts.MISSILE_POD)


def orders(view: View, seats: Sequence[str], now: int, temper: int, style: Style = STYLES[VETERAN]) -> str:
    battle = view.battle
    for ship in battle.crewed():
        jobs = [job for job in Job if seat_key(ship, seat_for(ship, job)) in seats]
        if jobs and ship.fighting and not battle.winner and not battle.stands_still:
            return _Crew(battle, ship, jobs, temper, style).orders()
    return ""


CAPTAINS = {key: Captain(style.about, partial(orders, style=style)) for key, style in STYLES.items()}


class _Crew:
    def __init__(self, battle: TileState, ship: Ship, jobs: list[Job], temper: int, style: Style) -> None:
        crewmates = {job: given for job, given in battle.sealed.get(ship.id, {}).items() if job not in jobs}
        self.plan, _ = make_plan(battle, copy(ship), crewmates)
        self.battle, self.ship, self.jobs, self.temper = battle, self.plan.ship, jobs, temper
        self.style, self.armoury = style, battle.armoury
        self.allied = teamwork.allied_plans(battle, ship) if style.seasoned else []
        rank = teamwork.ranked_enemies if style.seasoned else appraisal.ranked_enemies
        self.enemies = rank(battle, ship.side, temper)
        self.facing = appraisal.next_facing(self.armoury, self.ship)
        self.lanes: dict[str, int] = {}
        self.lines: list[str] = []

    def orders(self) -> str:
        self._board()
        if self._withdraws():
            self.give(ALL_POWER)
            self.give("escape")
        elif self._gives_up():
            return "surrender"
        else:
            self._fight()
        self._repair()
        if self.jobs == [Job.MEDICAL]:
            any(self.give("treat", job=str(job)) for job in FIRST_TO_TREAT)
        return "\n".join(self.lines) or "hold"

    def _fight(self) -> None:
        self._spare_prizes()
        if self.enemies:
            self._command()
            self._fire(self.ship, "fire")
            self._send_drones()
            self._fly_fighters()
        if self.facing is not self.ship.facing:
            self.give("present", side=str(self.facing))

    def give(self, verb: str, **details: str | int) -> bool:
        if job_of(verb) not in self.jobs or len(self.lines) >= limits.ORDER_LINES:
            return False
        try:
            apply(self.plan, verb, details)
        except Refusal:
            return False
        self.lines.append(written(FORMS[verb], details, [ship.name for ship in self.battle.ships.values()]))
        return True

    def _board(self) -> None:
        if self.style.boards_at is None or not (troops := parties.spare(self.battle.ships, self.ship)):
            return
        claimed = self._prizes()
        for enemy in self.enemies:
            defenders = heads(troops_of(enemy)) + parties.armed_crew(enemy, self.battle.options)
            can_win = not enemy.systems_left or troops >= self.style.boards_at * defenders
            if can_win and enemy.id not in claimed and self.give("boarders all", target=enemy.name):
                return

    def _prizes(self) -> set[str]:
        """The ships that the side is sending boarders to."""
        return {plan.boarders[0] for plan in (self.plan, *self.allied) if plan.boarders}

    def _spare_prizes(self) -> None:
        """Boarders set out after the firing (B2), which might leave them only a wreck."""
        if self.style.boards_at is not None:
            prizes = self._prizes()
            self.enemies = [enemy for enemy in self.enemies if enemy.id not in prizes]

    def _may_quit(self) -> bool:
        """It never decides that for a human crewmate, nor while it has a prize to take."""
        return len(self.jobs) == len(Job) and not self.plan.boarders

    def _is_opposed(self) -> bool:
        return not all(appraisal.is_beaten(self.battle, enemy) for enemy in self.enemies)

    def _withdraws(self) -> bool:
        ship = self.ship
        if not (self.style.seasoned and self._may_quit() and can_command(ship) and ship.working(parts.ENGINE)):
            return False
        # To escape loses no more than to surrender, and keeps the ship.
        return self._gives_up() or (teamwork.should_withdraw(self.battle, ship, self.allied) and self._is_opposed())

    def _gives_up(self) -> bool:
        """It spares everyone the rounds of shooting at a hulk."""
        if not self._may_quit() or not appraisal.is_beaten(self.battle, self.ship) or self._would_ram():
            return False
        return self._is_opposed()

    def _would_ram(self) -> bool:
        """A ram costs both ships alike, so it suits the one that can lose more."""
        ship, able = self.ship, can_command(self.ship) and self.ship.working(parts.ENGINE)
        if self.style.timid or not (able and self.enemies):
            return False
        return appraisal.staying_power(ship) > appraisal.staying_power(self._hulk())

    def _hulk(self) -> Ship:
        """The one to ram: no fighter is worth it."""
        return min(self.enemies, key=lambda enemy: bool(enemy.carrier))

    def _shelters(self) -> bool:
        """Bracing binds the gunner and the drones, so it must hold those seats too."""
        ship = self.ship
        if not (
            self.style.shelters and {Job.GUNNERY, Job.LOGISTICS} <= set(self.jobs) and attempts(self.armoury, ship)
        ):
            return False
        damaged = (ship.design.tiles[cell] for cell in repairable(ship, self.battle.options))
        return any(part not in (parts.HULL, parts.ARMOR) for part in damaged)

    def _command(self) -> None:
        """The order that suits what the crew will do. It never overrides what a crewmate has sealed."""
        plan, ship, enemy = self.plan, self.ship, self._hulk()
        if ship.fighters_hold or ship.fighters_attack:
            self.give("fighters free")
        guns = appraisal.battery(self.armoury, ship, ship.facing)
        drones = ship.drones and ship.working(parts.COMPUTER_CORE)
        fired = any(attack.ship.id == ship.id for attack in plan.attacks)
        if plan.escape or plan.quarters > 1:
            if not fired:
                self.give(ALL_POWER)
        elif ship.id in plan.facings or self.facing is not ship.facing:
            if not (guns or drones):
                self.give("evasive action")
        elif self._shelters():
            self.give("brace")
        elif guns:
            if not self.style.timid:
                self.give("lock on")
        elif self._would_ram() and not drones:
            self.give("ram", target=enemy.name, lane=self._lane(enemy))
        elif not drones:
            self.give("brace")

    def _fire(self, ship: Ship, verb: str, **who: str) -> None:
        if job_of(verb) not in self.jobs:
            return
        for weapon in self._guns(ship):
            enemy = self._quarry(ship)
            count = 1 if self.style.timid else self.armoury.arm(weapon.part).shots
            aim = {"cell": cell_name(weapon.cells[0]), "target": enemy.name, "lane": self._lane(enemy)}
            self.give(verb, count=count, **aim, **who)

    def _guns(self, ship: Ship) -> list[Weapon]:
        guns = appraisal.battery(self.armoury, ship, ship.facing)
        if self.style.seasoned:
            return sorted(guns, key=self._place_in_salvo)
        return guns[-1:] if self.style.timid else guns

    def _place_in_salvo(self, gun: Weapon) -> tuple[bool, int]:
        """What pierces armor strips it at half the cost, and what follows goes deeper."""
        return not self.armoury.arm(gun.part).pierces_armor, FIRING_ORDER.index(gun.part)

    def _quarry(self, ship: Ship) -> Ship:
        """The one that the captain has named for the fighters; or else the first that is not yet sure to fall."""
        named = self.battle.ships.get(self.plan.fighters_attack)
        if ship.carrier and named and named.fighting:
            return named
        if self.style.seasoned:
            return teamwork.quarry(self.enemies, [self.plan, *self.allied])
        for enemy in self.enemies:
            aimed = sum(attack.damage for attack in self.plan.attacks if attack.target is enemy)
            if not enemy.carrier and aimed < OVERKILL * appraisal.staying_power(enemy):
                return enemy
        return self.enemies[0]

    def _lane(self, enemy: Ship) -> str:
        if enemy.id not in self.lanes:
            if self.style.seasoned:
                ships = teamwork.firing_with(self.battle, self.ship, enemy, self.allied)
                self.lanes[enemy.id] = foresight.best_lane(self.armoury, ships, enemy, self.temper)
            else:
                self.lanes[enemy.id] = aiming.best_lane(enemy, self.style.prize, self.temper)
        return enemy.facing.lane_name(self.lanes[enemy.id])

    def _send_drones(self) -> None:
        self.give("launch")
        if not (self.ship.drones and self.ship.working(parts.COMPUTER_CORE) and Job.LOGISTICS in self.jobs):
            return
        enemy, count = self._quarry(self.ship), min(self.ship.drones, 1 if self.style.timid else limits.COUNT)
        if self.style.seasoned:
            side, lane = foresight.softest_spot(self.armoury, self.ship, enemy, count)
        else:
            side, lane = aiming.softest_spot(enemy, self.style.prize)
        self.give("drones", target=enemy.name, side=str(side), lane=side.lane_name(lane), count=count)

    def _fly_fighters(self) -> None:
        for fighter in self.battle.fighters(self.ship):
            self._fire(fighter, "fighter fire", fighter=fighter.name)
            if (side := appraisal.next_facing(self.armoury, fighter)) is not fighter.facing:
                self.give("fighter present", fighter=fighter.name, side=str(side))

    def _repair(self) -> None:
        if self.style.repairs is None:
            self.give("repair auto")
        elif cells := repairable(self.ship, self.battle.options)[: self.style.repairs]:
            self.give("repair", cells=" ".join(map(cell_name, cells)))
