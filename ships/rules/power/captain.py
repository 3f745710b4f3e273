"""A computer captain. It passes each order through the referee's own rehearsal, so none is ever refused."""

from collections.abc import Sequence

from battles.engine import limits
from battles.engine.captaincy import written
from battles.engine.errors import Refusal
from battles.engine.resolution import Resolution
from ships.rules.power import appraisal
from ships.rules.power.engineering import HULL, SHIELDS, SYSTEM_POINTS_A_POWER, condition, repair_cost
from ships.rules.power.figures import Emitter, System
from ships.rules.power.posting import FORMS, carry_out, ship_of
from ships.rules.power.state import ADRIFT, PowerState, Ship, Status
from ships.rules.power.turn import Turn
from ships.rules.power.weapons import TORPEDO_DAMAGE, TORPEDO_POWER

MOST_TARGETS = 6  # in one post
OVERKILL = 1.6  # the damage to aim at a ship, over what it has left, before turning to the next


def orders(view: PowerState, seats: Sequence[str], now: int, temper: int) -> str:
    try:
        ship = ship_of(view, seats)
    except Refusal:
        return ""
    if view.finished or view.stands_still or not ship.fighting or (view.by_rounds and ship.posted and not view.winner):
        return ""
    captain = _Captain(view, ship, now, temper)
    if view.winner:
        captain.take_prizes()
    else:
        captain.fight()
    # On the clock nobody waits for a ship, so it has no need to say that it holds.
    if not captain.lines and view.by_rounds:
        captain.give("hold")
    return "\n".join(captain.lines)


class _Captain:
    def __init__(self, view: PowerState, ship: Ship, now: int, temper: int) -> None:
        resolution = Resolution(view, now)
        self.battle, self.ship = resolution.battle, resolution.battle.ships[ship.id]
        self.turn = Turn(resolution, self.ship)
        self.ranked = appraisal.ranked_enemies(self.battle, ship.side, temper)
        self.lines: list[str] = []

    @property
    def enemies(self) -> list[Ship]:
        """Those that this post has not yet taken."""
        return [enemy for enemy in self.ranked if enemy.fighting]

    def give(self, verb: str, **details: str | int) -> bool:
        if len(self.lines) >= limits.ORDER_LINES - 2 and verb != "done":
            return False
        try:
            carry_out(self.turn, verb, details)
        except Refusal:
            return False
        self.lines.append(written(FORMS[verb], details, [ship.name for ship in self.battle.ships.values()]))
        return True

    def fight(self) -> None:
        ship, battery = self.ship, self.ship.battery
        # The batteries are for the attack. Their line is written last, once it is known how much is drawn.
        self.turn.reserve = min(battery, limits.FIGURE)
        self._steer()
        self._board()
        if self.enemies:
            self._arm()
            if appraisal.needs_shields(ship, self.enemies):
                self._raise_shields()
            self._fire()
            self.turn.reserve = 0
            self._mend()
            self._crew_prizes()
        if drawn := battery - ship.battery:
            self.lines.insert(0, f"use batteries {drawn}")
        elif spare := min(ship.power, ship.figures.battery - battery):
            self.give("charge", power=spare)

    def _steer(self) -> None:
        """An armed ship fights to the end, and an unarmed one runs."""
        ship = self.ship
        if ship.fleeing_at_warp:
            if not self.battle.pursuers(ship):
                self.give("escape")
        elif not appraisal.firepower(ship):
            self.give("restart", system="engines")
            self.give("warp" if ship.moving else "retreat")
        elif any(enemy.status is not Status.WARP for enemy in self.enemies):
            self.give("return")
        else:
            any(self.give("pursue", target=enemy.name) for enemy in self.enemies)

    def _board(self) -> None:
        for enemy in self.enemies:
            if appraisal.is_worth_boarding(self.ship, enemy, is_last=len(self.enemies) == 1):
                self.give("restart", system="transporters")
                self._take(enemy)

    def _take(self, prize: Ship) -> bool:
        return self.give("board", target=prize.name) or self.give("dock", target=prize.name)

    def _arm(self) -> None:
        figures = self.ship.figures
        if figures.torpedoes and figures.forward_tubes:
            self.give("restart", system="tubes")
        if figures.emitters:
            self.give("restart", system="emitters")

    def _raise_shields(self) -> None:
        ship = self.ship
        if ship.figures.shields and not ship.raised and self.turn.available > ship.figures.raising_cost + 1:
            self.give("restart", system="generators")
            if not ship.shields and ship.works(System.GENERATORS):
                self.give("repair", part=SHIELDS, points=1)
            self.give("raise")

    def _fire(self) -> None:
        """Torpedoes do the most for their power, so they go first."""
        ship, figures = self.ship, self.ship.figures
        chasers = self.battle.pursuers(ship)
        for enemy in (chasers or [enemy for enemy in self.enemies if enemy.status is not Status.WARP])[:MOST_TARGETS]:
            enough = OVERKILL * appraisal.staying_power(enemy) if len(self.enemies) > 1 else limits.FIGURE**2
            wanted = self.turn.most_damage + int(enough)
            verb, tubes = ("aft", figures.aft_tubes) if ship.moving else ("forward", figures.forward_tubes)
            if figures.torpedoes:
                kind = max(figures.torpedoes, key=TORPEDO_DAMAGE.__getitem__)
                ready = tubes - self.turn.done_this_turn(f"{verb} tube")
                shots = min(ready, self._needed(wanted, TORPEDO_DAMAGE[kind]))
                self._volley(verb, shots, TORPEDO_POWER[kind], torpedo=str(kind), target=enemy.name)
            self._fire_emitters(enemy, wanted)

    def _fire_emitters(self, enemy: Ship, wanted: int) -> None:
        """At full power, and then one weaker shot with whatever is left."""
        figures = self.ship.figures
        for _ in range(2):
            if power := min(figures.emitter_power, self.turn.available // self._price(1)):
                shots = self._needed(wanted, 2 * power)
                if figures.emitter_type is Emitter.BEAM:
                    shots = min(shots, figures.emitters - self.turn.done_this_turn("emitter"))
                self._volley(str(figures.emitter_type), shots, power, power=power, target=enemy.name)

    def _needed(self, wanted: int, damage: int) -> int:
        return -((self.turn.most_damage - wanted) // damage)

    def _price(self, power: int) -> int:
        return power * (2 if self.ship.skeleton_crew else 1)

    def _volley(self, verb: str, shots: int, each: int, **details: str | int) -> None:
        allowed = (self.battle.options.shot_limit or limits.COUNT) - self.turn.shots
        if (count := min(shots, allowed, limits.COUNT, self.turn.available // self._price(each))) > 0:
            self.give(verb, count=count, **details)

    def _mend(self) -> None:
        ship = self.ship
        if self.turn.available >= 3 * ship.figures.raising_cost:
            self._raise_shields()
        shields = [SHIELDS] if ship.raised else []
        for part in (*shields, *filter(ship.works, System), HULL):
            self._repair(str(part))

    def _repair(self, part: str) -> None:
        options, means = self.battle.options, self.turn.available
        if options.repair_cap is not None:
            cap = self.ship.figures.power * options.repair_cap // 100
            means = min(means, cap - self.turn.done_this_turn("repairs"))
        if part in (SHIELDS, HULL):
            affordable = means // repair_cost(self.ship, part, 1, options)
        else:
            affordable = means * SYSTEM_POINTS_A_POWER[options.repairs]
        left, whole = condition(self.ship, part)
        if (points := min(affordable, whole - left)) > 0:
            self.give("repair", part=part, points=points)

    def _held(self) -> list[Ship]:
        taken = (ship for ship in self.battle.ships.values() if ship.status is Status.TAKEN)
        return [prize for prize in taken if prize.holder == self.ship.side and not prize.towed_by]

    def _crew_prizes(self) -> None:
        for prize in self._held():
            if people := appraisal.prize_crew(self.ship, prize):
                self.give("crew", target=prize.name, people=people)

    def take_prizes(self) -> None:
        for other in self.battle.ships.values():
            if other.status in ADRIFT:
                self._take(other)
        for prize in self._held():
            self.give("tow", target=prize.name)
        self._crew_prizes()
        self.give("done")
