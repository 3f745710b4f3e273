"""A computer crew, for any of a ship's officers. Each order is checked against what their crewmates have sealed."""

from collections.abc import Sequence
from copy import copy

from battles.engine import limits
from battles.engine.captaincy import written
from battles.engine.errors import Refusal
from ships.rules.tiles import appraisal
from ships.rules.tiles.bridge import can_command
from ships.rules.tiles.engineering import ALL_POWER
from ships.rules.tiles.grid import cell_name
from ships.rules.tiles.gunnery import MISSILES_A_POD
from ships.rules.tiles.ordering import FORMS, apply, job_of, make_plan
from ships.rules.tiles.parts import Part
from ships.rules.tiles.seats import seat_for, seat_key
from ships.rules.tiles.state import Job, Ship, TileState
from ships.rules.tiles.view import View

OVERKILL = 3  # the damage to aim at a ship, over the tiles that it can still lose, before turning to the next
FIRST_TO_TREAT = (Job.GUNNERY, Job.CAPTAIN, Job.ENGINEER)


def orders(view: View, seats: Sequence[str], now: int, temper: int) -> str:
    battle = view.battle
    for ship in battle.crewed():
        jobs = [job for job in Job if seat_key(ship, seat_for(ship, job)) in seats]
        if jobs and ship.fighting and not battle.winner and not battle.stands_still:
            return _Crew(battle, ship, jobs, temper).orders()
    return ""


class _Crew:
    def __init__(self, battle: TileState, ship: Ship, jobs: list[Job], temper: int) -> None:
        crewmates = {job: given for job, given in battle.sealed.get(ship.id, {}).items() if job not in jobs}
        self.plan, _ = make_plan(battle, copy(ship), crewmates)
        self.battle, self.ship, self.jobs, self.temper = battle, self.plan.ship, jobs, temper
        self.enemies = appraisal.ranked_enemies(battle, ship.side, temper)
        self.facing = appraisal.next_facing(self.ship)
        self.lanes: dict[str, str] = {}
        self.lines: list[str] = []

    def orders(self) -> str:
        if self._gives_up():
            return "surrender"
        if self.enemies:
            self._command()
            self._fire(self.ship, "fire")
            self._send_drones()
            self._fly_fighters()
        if self.facing is not self.ship.facing:
            self.give("present", side=str(self.facing))
        self.give("repair auto")
        if self.jobs == [Job.MEDICAL]:
            any(self.give("treat", job=str(job)) for job in FIRST_TO_TREAT)
        return "\n".join(self.lines) or "hold"

    def give(self, verb: str, **details: str | int) -> bool:
        if job_of(verb) not in self.jobs or len(self.lines) >= limits.ORDER_LINES:
            return False
        try:
            apply(self.plan, verb, details)
        except Refusal:
            return False
        self.lines.append(written(FORMS[verb], details, [ship.name for ship in self.battle.ships.values()]))
        return True

    def _gives_up(self) -> bool:
        """It spares everyone the rounds of shooting at a hulk, but never decides that for a human crewmate."""
        battle, ship = self.battle, self.ship
        if len(self.jobs) < len(Job) or not appraisal.is_beaten(battle, ship) or self._would_ram():
            return False
        return not all(appraisal.is_beaten(battle, enemy) for enemy in self.enemies)

    def _would_ram(self) -> bool:
        """A ram costs both ships alike, so it suits the one that can lose more."""
        ship, able = self.ship, can_command(self.ship) and self.ship.working(Part.ENGINE)
        return bool(able and self.enemies) and appraisal.staying_power(ship) > appraisal.staying_power(self.enemies[0])

    def _command(self) -> None:
        """The order that suits what the crew will do. It never overrides what a crewmate has sealed."""
        plan, ship, enemy = self.plan, self.ship, self.enemies[0]
        if ship.fighters_hold or ship.fighters_attack:
            self.give("fighters free")
        guns = appraisal.battery(ship, ship.facing)
        drones = ship.drones and ship.working(Part.COMPUTER_CORE)
        fired = any(attack.ship.id == ship.id for attack in plan.attacks)
        if plan.escape or plan.quarters > 1:
            if not fired:
                self.give(ALL_POWER)
        elif ship.id in plan.facings or self.facing is not ship.facing:
            if not (guns or drones):
                self.give("evasive action")
        elif guns:
            self.give("lock on")
        elif self._would_ram() and not drones:
            self.give("ram", target=enemy.name, lane=self._lane(enemy))
        elif not drones:
            self.give("brace")

    def _fire(self, ship: Ship, verb: str, **who: str) -> None:
        if job_of(verb) not in self.jobs:
            return
        for weapon in appraisal.battery(ship, ship.facing):
            enemy = self._quarry(ship)
            count = MISSILES_A_POD if weapon.part is Part.MISSILE_POD else 1
            aim = {"cell": cell_name(weapon.cells[0]), "target": enemy.name, "lane": self._lane(enemy)}
            self.give(verb, count=count, **aim, **who)

    def _quarry(self, ship: Ship) -> Ship:
        """The one that the captain has named for the fighters; or else the first that is not yet sure to fall."""
        named = self.battle.ships.get(self.plan.fighters_attack)
        if ship.carrier and named and named.fighting:
            return named
        for enemy in self.enemies:
            aimed = sum(attack.damage for attack in self.plan.attacks if attack.target is enemy)
            if not enemy.carrier and aimed < OVERKILL * appraisal.staying_power(enemy):
                return enemy
        return self.enemies[0]

    def _lane(self, enemy: Ship) -> str:
        if enemy.id not in self.lanes:
            self.lanes[enemy.id] = appraisal.best_lane(enemy, self.temper)
        return self.lanes[enemy.id]

    def _send_drones(self) -> None:
        self.give("launch")
        if self.ship.drones:
            enemy = self._quarry(self.ship)
            side, lane = appraisal.softest_spot(enemy)
            self.give("drones", target=enemy.name, side=str(side), lane=lane, count=min(self.ship.drones, limits.COUNT))

    def _fly_fighters(self) -> None:
        for fighter in self.battle.fighters(self.ship):
            self._fire(fighter, "fighter fire", fighter=fighter.name)
            if (side := appraisal.next_facing(fighter)) is not fighter.facing:
                self.give("fighter present", fighter=fighter.name, side=str(side))
