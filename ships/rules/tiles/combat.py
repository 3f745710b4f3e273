"""Steps 2 to 5 of a round: launches, point defence, weapons, drones and rams (T7, T8, T14 to T17)."""

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Mark, Throw, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import plural
from ships.rules.tiles import parts
from ships.rules.tiles.damage import Blow, collision, lesser, shot
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.grid import cell_name
from ships.rules.tiles.gunnery import DRIFT, ORDNANCE, locked_on
from ships.rules.tiles.plan import Attack, Plan
from ships.rules.tiles.reporting import check, lane_place, listed, place
from ships.rules.tiles.state import Job, Ship, TileState

RULES = {"laser": "T10", "rail": "T11", "missile": "T12", "torpedo": "T13", "drone": "T14"}


class Combat:
    """Every attack was measured when the plans were made, so fire is simultaneous (T4)."""

    def __init__(self, resolution: Resolution[TileState], plans: dict[str, Plan], dice: Dice) -> None:
        self.resolution, self.plans, self.dice = resolution, plans, dice
        self.armoury = resolution.battle.armoury
        order = {key: number for number, key in enumerate(resolution.battle.ships)}
        attacks = (attack for plan in plans.values() for attack in plan.attacks)
        self.attacks = sorted(attacks, key=lambda attack: order[attack.ship.id])
        self.rolled_again: set[tuple[str, Weapon | None]] = set()

    def fight(self) -> None:
        for plan in self.plans.values():
            self._launch(plan)
        for ship in self.resolution.battle.ships.values():
            if ship.fighting:
                self._defend(ship)
        for attack in sorted(self.attacks, key=lambda attack: attack.kind == "drone"):
            if attack.kind == "torpedo" and attack.weapon:
                attack.ship.spent |= set(attack.weapon.cells)
            if not attack.stopped:
                self._attack(attack)
        for plan in self.plans.values():
            if plan.ram:
                self._ram(plan.ram)

    def _plan(self, ship: Ship) -> Plan:
        return self.plans[ship.carrier or ship.id]

    def _command(self, ship: Ship) -> str:
        """A carrier's fighters take no captain's order of their own (T21)."""
        return "" if ship.carrier else self.plans[ship.id].command

    def _launch(self, plan: Plan) -> None:
        if plan.launch:
            ship, bays = plan.ship, plan.ship.loaded_bays
            drones = self.armoury.arm(parts.DRONE_BAY).shots * len(bays)
            ship.spent, ship.drones = ship.spent.union(bays), ship.drones + drones
            self.resolution.report(
                "T14", f"{ship.name} launches {drones} {plural(drones, 'drone')}", EVERYONE, Weight.ROUTINE
            )

    def _defend(self, ship: Ship) -> None:
        if not ship.working(parts.COMPUTER_CORE):
            return
        plan = self._plan(ship)
        kinds = [*plan.intercept_first, *ORDNANCE.values()]
        aimed = (attack for attack in self.attacks if attack.target.id == ship.id and attack.kind in kinds)
        incoming = sorted(aimed, key=lambda attack: kinds.index(attack.kind))
        throws, skill = [], plan.ship.skill(Job.LOGISTICS)
        for _ in range(self.armoury.attempts(parts.POINT_DEFENCE) * len(ship.working(parts.POINT_DEFENCE))):
            if incoming:
                what = f"{incoming[0].ship.name}’s {incoming[0].kind}"
                throws.append(check(self.dice, "intercept", ship, skill, f"stops {what}", "miss"))
                if throws[-1].passed:
                    stopped = incoming.pop(0)
                    stopped.stopped = True
                    stopped.ship.drones -= stopped.kind == "drone"
        if throws:
            stops = sum(bool(throw.passed) for throw in throws)
            text = f"{ship.name}’s {self.armoury.noun(parts.POINT_DEFENCE)} stops {stops}"
            self.resolution.report("T15", text, EVERYONE, throws=throws)

    def _attack(self, attack: Attack) -> None:
        ship, target, side = attack.ship, attack.target, attack.side
        what = f"{ship.name}’s {self.armoury.label(attack.weapon) if attack.weapon else 'drone'}"
        aim = f"{target.name}’s {side}, lane {side.lane_name(attack.lane)}"
        source = place(ship, attack.weapon.cells[0]) if attack.weapon else ship.id
        throws = self._to_hit(attack)
        if not throws[-1].passed:
            marks = [Mark("miss", source, lane_place(target, side, attack.lane))]
            self.resolution.report(
                "T7" if attack.weapon else "T14", f"{what} misses {aim}", EVERYONE, throws=throws, marks=marks
            )
            return

        arm = self.armoury.arm(attack.weapon.part if attack.weapon else parts.DRONE_BAY)

        def blow_for(roll: int) -> Blow:
            return shot(attack.kind, arm, attack.damage, target, side, attack.lane + DRIFT[roll] * side.left)

        # A drone does not drift: it is as if it had rolled a 5.
        rolls = self._against(target, "drift", ship) if attack.weapon else [5]
        kept, blow = lesser(rolls, blow_for)
        drift = DRIFT[rolls[kept]]
        if attack.weapon:
            throws += [
                Throw(10, roll, _drifted(DRIFT[roll]) if n == kept else "braced") for n, roll in enumerate(rolls)
            ]
        if blow.impact is None:
            marks = [Mark("miss", source, lane_place(target, side, attack.lane), drift)]
            self.resolution.report("T8", f"{what}, aimed at {aim}, finds no tile", EVERYONE, throws=throws, marks=marks)
        else:
            mark = Mark(attack.kind, source, place(target, blow.impact), drift)
            self._land(
                RULES[attack.kind], f"{what}, aimed at {aim}, strikes {cell_name(blow.impact)}", blow, throws, mark
            )

    def _to_hit(self, attack: Attack) -> list[Throw]:
        """The last throw decides."""
        ship = attack.ship
        skill_used = "pilot" if ship.carrier else "gunnery"
        purpose = "drone" if attack.kind == "drone" else skill_used
        throws = [check(self.dice, purpose, ship, attack.skill, "hit", "miss")]
        gun = (ship.id, attack.weapon)
        if not throws[-1].passed and locked_on(self._plan(ship), attack) and gun not in self.rolled_again:
            self.rolled_again.add(gun)
            throws.append(check(self.dice, purpose, ship, attack.skill, "locked on: hit", "locked on: miss"))
        if throws[-1].passed and self._command(attack.target) in ("evasive action", "brace"):
            throws.append(check(self.dice, purpose, ship, attack.skill, "again: hit", "evaded"))
        return throws

    def _against(self, ship: Ship, purpose: str, roller: Ship) -> list[int]:
        return [self.dice.roll(purpose, roller.id, 10) for _ in range(2 if self._command(ship) == "brace" else 1)]

    def _ram(self, ram: Attack) -> None:
        rammer, target = ram.ship, ram.target
        breadth = rammer.design.breadth(rammer.facing)
        contact = min(breadth, target.design.breadth(target.facing))
        self.resolution.report("T17", f"{rammer.name} rams {target.name}", EVERYONE, Weight.NOTABLE)
        mark = Mark(
            "ram", lane_place(rammer, rammer.facing, (breadth - 1) // 2), lane_place(target, ram.side, ram.lane)
        )
        self._collide(target, ram.lane, contact, mark)
        self._collide(rammer, (breadth - 1) // 2, contact, mark)

    def _collide(self, ship: Ship, lane: int, contact: int, mark: Mark) -> None:
        rolls = self._against(ship, "ram", ship)
        kept, blow = lesser(rolls, lambda roll: collision(roll, ship, lane, contact))
        throws = [Throw(10, roll, "tiles" if n == kept else "braced") for n, roll in enumerate(rolls)]
        self._land("T17", f"{ship.name} takes the impact in lane {ship.facing.lane_name(lane)}", blow, throws, mark)

    def _land(self, rule: str, text: str, blow: Blow, throws: list[Throw], mark: Mark) -> None:
        ship, dented = blow.ship, [cell for cell in blow.dented if cell not in blow.destroyed]
        effects = [
            f"{verb} {listed(self.armoury, ship, cells)}"
            for verb, cells in (("destroys", blow.destroyed), ("dents", dented))
            if cells
        ]
        marks = [mark, *(Mark("wreck", target=place(ship, cell)) for cell in blow.destroyed)]
        self.resolution.report(
            rule, f"{text}: it {' and '.join(effects) or 'finds nothing left'}", EVERYONE, throws=throws, marks=marks
        )
        for source, taken in blow.explosions:
            marks = [Mark("blast", target=place(ship, source)), *(Mark("wreck", target=place(ship, c)) for c in taken)]
            takes = f", and takes {listed(self.armoury, ship, taken)}" if taken else ""
            self.resolution.report(
                "T9", f"{ship.name}’s {listed(self.armoury, ship, [source])} explodes{takes}", EVERYONE, marks=marks
            )
        blow.land()


def _drifted(drift: int) -> str:
    direction = "left" if drift > 0 else "right"
    return f"drifts {abs(drift)} {direction}" if drift else "no drift"
