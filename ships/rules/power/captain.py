"""A computer captain, who plays any of the styles."""

from collections.abc import Sequence
from functools import partial

from battles.engine import limits
from battles.engine.captaincy import VETERAN, Captain
from battles.engine.errors import Refusal
from ships.rules.power import appraisal
from ships.rules.power.boarding import is_jamming
from ships.rules.power.bridge import Bridge
from ships.rules.power.engineering import condition, price_of
from ships.rules.power.figures import EMITTERS, GENERATORS, HULL, SHIELDS, SYSTEMS, TUBES
from ships.rules.power.fire_control import FireControl
from ships.rules.power.ordering import ship_of
from ships.rules.power.state import ADRIFT, PowerState, Ship, Status
from ships.rules.power.styles import STYLES, Style


def orders(view: PowerState, seats: Sequence[str], now: int, temper: int, style: Style = STYLES[VETERAN]) -> str:
    try:
        ship = ship_of(view, seats)
    except Refusal:
        return ""
    if view.finished or view.stands_still or not ship.fighting or (view.has_had_turn(ship) and not view.winner):
        return ""
    captain = _Captain(view, ship, now, temper, style)
    if view.winner:
        captain.take_prizes()
    else:
        captain.fight()
    # On the clock nobody waits for a ship, so it has no need to say that it holds.
    if not captain.lines and view.by_rounds:
        captain.give("hold")
    return "\n".join(captain.lines)


CAPTAINS = {key: Captain(style.about, partial(orders, style=style)) for key, style in STYLES.items()}


class _Captain(Bridge):
    def __init__(self, view: PowerState, ship: Ship, now: int, temper: int, style: Style) -> None:
        super().__init__(view, ship, now)
        self.style = style
        self.raising_cost = view.armoury.raising_cost(ship.figures)
        self.ranked = appraisal.ranked_enemies(self.battle, ship.side, temper)

    @property
    def enemies(self) -> list[Ship]:
        """Those that this post has not yet taken."""
        return [enemy for enemy in self.ranked if enemy.fighting]

    def fight(self) -> None:
        ship, battery, style = self.ship, self.ship.battery, self.style
        # The batteries are for the attack. Their line is written last, once it is known how much is drawn.
        self.turn.reserve = 0 if style.is_green else min(battery, limits.FIGURE)
        self._steer()
        self._board()
        if self.enemies:
            if style.is_shrewd and self._could_be_boarded():
                self._raise_shields()
            self._arm()
            if appraisal.needs_shields(self.battle, ship, [] if style.is_shrewd else self.enemies):
                self._raise_shields()
            if style.repairs_first:
                self._mend()
            FireControl(self, style, self._targets()).fire()
            if not style.is_shrewd:
                self.turn.reserve = 0
            self._mend()
            self._crew_prizes()
        if drawn := battery - ship.battery:
            self.lines.insert(0, f"use batteries {drawn}")
        elif spare := min(ship.power, ship.figures.battery - battery):
            self.give("charge", power=spare)

    def _steer(self) -> None:
        """An unarmed ship runs, and so does a doomed one that has a shrewd captain."""
        ship = self.ship
        is_doomed = self.style.is_shrewd and appraisal.is_doomed(self.battle, ship)
        if ship.fleeing_at_warp:
            if not self.battle.pursuers(ship):
                self.give("escape")
        elif is_doomed or not appraisal.firepower(self.battle, ship):
            self.give("restart", system="engines")
            self.give("warp" if ship.moving else "retreat")
        elif any(enemy.status is not Status.WARP for enemy in self.enemies):
            self.give("return")
        elif not self.style.is_shrewd:
            any(self.give("pursue", target=enemy.name) for enemy in self.enemies)

    def _board(self) -> None:
        battle, ship, style = self.battle, self.ship, self.style
        for enemy in self.enemies:
            sends_infantry = style.boards_early or (style.is_shrewd and appraisal.could_take_deck(battle, ship, enemy))
            if sends_infantry and self.give("boarders all", target=enemy.name):
                continue
            if self._would_board(enemy):
                self.give("restart", system="transporters")
                self._take(enemy)

    def _would_board(self, enemy: Ship) -> bool:
        style = self.style
        if style.is_shrewd and self.battle.seals:
            return appraisal.boarder_for(self.battle, self.ship.side, enemy) is self.ship
        is_last = style.boards_early or len(self.enemies) == 1
        return not style.is_green and appraisal.is_worth_boarding(self.ship, enemy, is_last)

    def _take(self, prize: Ship) -> bool:
        return self.give("board", target=prize.name) or self.give("dock", target=prize.name)

    def _targets(self) -> list[Ship]:
        """A shrewd captain sinks no ship that its side's infantry are about to board."""
        if not self.style.is_shrewd:
            return self.enemies
        given = appraisal.allies_orders(self.battle, self.ship)
        spared = {order.details["target"] for order in given if order.verb.startswith("boarders")}
        return [enemy for enemy in self.enemies if enemy.name not in spared]

    def _arm(self) -> None:
        figures = self.ship.figures
        weapons = [TUBES] if figures.torpedoes and figures.forward_tubes else []
        if figures.banks:
            weapons.append(EMITTERS)
        for system in weapons:
            self.give("restart", system=system)

    def _could_be_boarded(self) -> bool:
        is_outnumbered = any(appraisal.left_after_boarding(enemy, self.ship) for enemy in self.enemies)
        return is_outnumbered and not is_jamming(self.ship, self.battle.options)

    def _raise_shields(self) -> None:
        ship = self.ship
        if ship.figures.shields and not ship.raised and self.turn.available > self.raising_cost + 1:
            self.give("restart", system="generators")
            if not ship.shields and ship.works(GENERATORS):
                self.give("repair", part=SHIELDS, points=1)
            self.give("raise")

    def _mend(self) -> None:
        ship = self.ship
        if self.style.is_green:
            return
        systems = [system for system in SYSTEMS if ship.works(system)]
        for system in self._mended_first():
            self._repair(system)
        if self.turn.available >= 3 * self.raising_cost:
            self._raise_shields()
        shields = [SHIELDS] if ship.raised else []
        for part in (*shields, *systems, HULL):
            self._repair(part)

    def _mended_first(self) -> list[str]:
        """Before the shields. A shrewd captain guards weapons that one more aimed shot would silence (P25)."""
        ship, options = self.ship, self.battle.options
        working = [system for system in SYSTEMS if ship.works(system)]
        if self.style.repairs_first:
            return working
        if not (self.style.is_shrewd and options.aimed_shots and options.slow_restarts):
            return []
        weapons = [system for system in working if system in (EMITTERS, TUBES)]
        return [system for system in weapons if 2 * ship.systems[system] < ship.figures.system_hp]

    def _repair(self, part: str) -> None:
        options, means = self.battle.options, self.turn.available
        if options.repair_cap is not None:
            cap = self.ship.figures.power * options.repair_cap // 100
            means = min(means, cap - self.turn.done_this_turn("repairs"))
        affordable = price_of(self.battle, self.ship, part).bought_with(means)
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
