"""What a ship may be ordered to do, as far as its side can know (C3). Each order gives a new plan, or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.squares import read_square
from ships.boarding import parties
from ships.rules.initiative.figures import DRIVE, HIGH_G, MISSILE, MOST_SHOTS, PDC, RAIL, SENSORS, SUBSYSTEM_OF
from ships.rules.initiative.state import Move, Plan, Ship, Shot
from ships.rules.initiative.view import Desk, View


@dataclass(frozen=True)
class Bridge:
    """One ship, and all that its captain knows."""

    view: View
    ship: Ship

    @property
    def desk(self) -> Desk:
        return self.view.desks[self.ship.id]

    def amend(self, plan: Plan, verb: str, **details: str | int) -> Plan:
        if not self.desk.acts:
            raise Refusal("I3", f"{self.ship.name} is surprised, and does nothing until round 1")
        orders: dict[str, Callable[..., Plan]] = {
            "hold": self._hold,
            "hail": self._hail,
            "scan": self._scan,
            "repair": self._repair,
            "move": self._move,
            "close": self._close,
            "open": self._open,
            "withdraw": self._withdraw,
            "guard": self._guard,
            "fire": self._fire,
            "boarders": self._boarders,
        }
        amended = orders[verb](plan, **details)
        self._require_fit(amended)
        return amended

    def tried(self, plan: Plan, verb: str, **details: str | int) -> Plan | None:
        try:
            return self.amend(plan, verb, **details)
        except Refusal:
            return None

    def _hold(self, plan: Plan) -> Plan:
        return plan

    def _hail(self, plan: Plan, target: str, words: str = "") -> Plan:
        return replace(plan, hails=(*plan.hails, (self._other(target, "I5").id, words)))

    def _scan(self, plan: Plan) -> Plan:
        self._require(SENSORS, "I5", "scan")
        self._require_free_hands(plan)
        return replace(plan, scan=True)

    def _repair(self, plan: Plan, subsystem: str) -> Plan:
        if subsystem not in self.ship.disabled:
            raise Refusal("I5", f"{self.ship.name} has no disabled {self._noun(subsystem)} to restore")
        self._require_free_hands(plan)
        return replace(plan, repair=subsystem)

    def _move(self, plan: Plan, square: str) -> Plan:
        to = read_square(square, "I6")
        if to == self.ship.at:
            raise Refusal("I6", f"{self.ship.name} is already at {to}")
        return self._moving(plan, Move("to", self.ship.at.distance(to), to=to))

    def _close(self, plan: Plan, target: str, squares: int = 1) -> Plan:
        return self._moving(plan, Move("close", squares, ship=self._other(target, "I6").id))

    def _open(self, plan: Plan, target: str, squares: int = 1) -> Plan:
        return self._moving(plan, Move("open", squares, ship=self._other(target, "I6").id))

    def _withdraw(self, plan: Plan) -> Plan:
        if not self.ship.at.on_edge:
            raise Refusal("I6", f"A ship withdraws from an edge square, and {self.ship.name} is at {self.ship.at}")
        return self._moving(plan, Move("withdraw"))

    def _guard(self, plan: Plan, count: int = 1) -> Plan:
        self._require(PDC, "I14", "guard")
        return replace(plan, shots=plan.shots + (Shot(PDC),) * count)

    def _fire(self, plan: Plan, weapon: str, target: str, called: str = "", count: int = 1) -> Plan:
        rule = "I13" if weapon == MISSILE else "I9"
        self._require(SUBSYSTEM_OF[weapon], rule, "fire")
        enemy = self._other(target, rule)
        if enemy.side == self.ship.side:
            raise Refusal(rule, f"{enemy.name} is on your own side")
        shot = Shot(weapon, enemy.id, self._called(weapon, enemy, called) if called else None)
        return replace(plan, shots=plan.shots + (shot,) * count)

    def _boarders(self, plan: Plan, target: str, troops: int | None = None) -> Plan:
        enemy = self.view.named(target)
        party = parties.muster_party(self.view.ships, self.ship, enemy, troops, self.view.options)
        if plan.boarders:
            raise Refusal("B2", "A ship sends one party of boarders a round")
        return replace(plan, boarders=(enemy.id, party.size))

    def _called(self, weapon: str, enemy: Ship, subsystem: str) -> str:
        if weapon == MISSILE:
            raise Refusal("I11", f"Only a gun can call its shot, not {self.view.armoury.missile.with_article}")
        if not self.desk.has_on_file(enemy):
            raise Refusal("I11", f"{enemy.name} is not in {self.ship.name}’s registry. A scan can file it")
        if subsystem not in enemy.figures.subsystems:
            raise Refusal("I11", f"{enemy.name} has no {self._noun(subsystem)}")
        return subsystem

    def _moving(self, plan: Plan, move: Move) -> Plan:
        self._require(DRIVE, "I6", "move")
        if plan.move:
            raise Refusal("I3" if self.view.surprise else "I6", "A ship moves once a round")
        if not 1 <= move.squares <= HIGH_G:
            raise Refusal("I6", f"A ship moves 1 to {HIGH_G} squares, and this is {move.squares:,}")
        return replace(plan, move=move)

    def _other(self, name: str, rule: str) -> Ship:
        other = self.view.named(name)
        if other.id == self.ship.id:
            raise Refusal(rule, f"{name} is your own ship")
        if not other.fighting:
            raise Refusal(rule, f"{name} is no longer fighting ({other.status})")
        return other

    def _noun(self, subsystem: str) -> str:
        return self.view.armoury.subsystem(subsystem).name

    def _require(self, subsystem: str, rule: str, deed: str) -> None:
        if subsystem not in self.ship.figures.subsystems:
            raise Refusal(rule, f"{self.ship.name} has no {self._noun(subsystem)}, and cannot {deed}")
        if subsystem in self.ship.disabled:
            raise Refusal(rule, f"{self.ship.name} cannot {deed} with its {self._noun(subsystem)} disabled")

    def _require_free_hands(self, plan: Plan) -> None:
        if plan.scan or plan.repair:
            raise Refusal("I5", "A ship has one action a round: damage control, a scan, or a burn")

    def _require_fit(self, plan: Plan) -> None:
        """What no one order breaks alone, so that the order of the lines does not matter."""
        ship, weapons = self.ship, [shot.weapon for shot in plan.shots]
        armoury = self.view.armoury
        if self.view.surprise:
            barred = plan.scan or plan.repair or plan.boarders or not all(shot.target for shot in plan.shots)
            if barred or plan.burn + len(plan.shots) > 1:
                raise Refusal("I3", "In the surprise round a ship makes one attack, or one move of one square")
        if plan.burn > 1 and plan.shots:
            raise Refusal("I6", f"A burn of {plan.burn} squares allows no weapon that round, nor a guard")
        if plan.move and plan.move.kind == "withdraw" and plan.shots:
            raise Refusal("I6", "A ship that withdraws is gone before the weapons fire")
        if plan.move and plan.move.kind == "withdraw" and plan.boarders:
            raise Refusal("B2", "A ship that withdraws is gone before its boarders could set out")
        if plan.burn > 1 and (plan.scan or plan.repair):
            raise Refusal("I5", f"A burn of {plan.burn} squares is the round’s one action: it engages the engines")
        if len(weapons) > (gunners := ship.figures.gunners):
            raise Refusal("I8", f"Each gunner takes one order a round, and {ship.name} has {gunners or 'none'}")
        if len(weapons) > MOST_SHOTS:
            raise Refusal("I8", f"At most {MOST_SHOTS} of a ship’s gunners take orders in a round")
        if weapons.count(RAIL) > 1:
            raise Refusal("I8", f"The {armoury.weapon(RAIL).name} fires once a round")
        if RAIL in weapons and ship.rail_hot:
            raise Refusal(
                "I8", f"The {armoury.weapon(RAIL).name} fired last round, and cannot fire in two rounds running"
            )
        if weapons.count(MISSILE) > ship.missiles:
            left = armoury.missile.counted(ship.missiles) if ship.missiles else f"no {armoury.missile.plural}"
            raise Refusal("I13", f"{ship.name} has {left} left")
