"""Where a computer captain's shots go."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, inf

from ships.rules.power import appraisal
from ships.rules.power.bridge import Bridge
from ships.rules.power.figures import Emitter, System, Torpedo
from ships.rules.power.state import Ship, Status
from ships.rules.power.styles import Style
from ships.rules.power.weapons import ACCURACY, AIMING_PENALTY, TORPEDO_DAMAGE, TORPEDO_POWER

MOST_TARGETS = 6  # in one post
OVERKILL = 1.6  # the most damage to send at a ship, over what it has left, before turning to the next
MARGIN = 1.08  # the same for a shrewd captain, who counts only the damage that it can expect
SURE_AIM = 1.3  # and for a system
SURE_STRIP = 2  # and for shields that must be down for boarders
FEW_SHOTS = 5  # with no more to do than this, a torpedo might sink the prize
GREEN_SHARE = 0.6  # of its beams or bolts


class FireControl:
    def __init__(self, bridge: Bridge, style: Style, enemies: Sequence[Ship]) -> None:
        self.bridge, self.style, self.enemies = bridge, style, enemies
        self.battle, self.ship = bridge.battle, bridge.ship
        # The damage that each ship can expect, in all ("") and on each system.
        self.expected: dict[tuple[str, str], float] = defaultdict(float)
        if style.is_shrewd:
            self.expected |= appraisal.allies_fire(self.battle, self.ship)

    def fire(self) -> None:
        """Torpedoes do the most for their power, so they go first."""
        in_reach = [enemy for enemy in self.enemies if enemy.status is not Status.WARP]
        targets = (self.battle.pursuers(self.ship) or in_reach)[:MOST_TARGETS]
        for enemy in targets:
            if self.style.is_shrewd and appraisal.is_to_be_crippled(self.battle, self.ship, enemy):
                self._cripple(enemy)
                continue
            if self.style.is_shrewd and self.battle.seals and appraisal.boarder_for(self.battle, self.ship.side, enemy):
                self._strip_shields(enemy, SURE_STRIP)
                continue
            is_last = enemy is targets[-1] if self.style.is_shrewd else len(self.enemies) == 1
            wanted = inf if is_last else self._enough_for(enemy)
            self._fire_tubes(enemy, wanted)
            for system in self._aims(enemy):
                self._fire_emitters(enemy, self._enough_for_system(enemy, system), system)
            self._fire_emitters(enemy, wanted)

    def _enough_for(self, enemy: Ship) -> float:
        if self.style.is_shrewd:
            return MARGIN * (enemy.hull + appraisal.shields_to_come(self.battle, enemy))
        return int(OVERKILL * appraisal.staying_power(enemy))

    def _enough_for_system(self, enemy: Ship, system: System) -> float:
        return SURE_AIM * (enemy.systems[system] + enemy.figures.system_hp / 4)

    def _shields_left(self, enemy: Ship) -> float:
        return appraisal.shields_to_come(self.battle, enemy) - self.expected[enemy.id, ""]

    def _aims(self, enemy: Ship) -> Sequence[System]:
        """No shot is aimed that shields would stop."""
        if not self.battle.options.aimed_shots or not (self.style.is_shrewd or self.style.aims_at):
            return ()
        if self._shields_left(enemy) > self.ship.figures.emitter_damage:
            return ()
        return appraisal.worth_aiming_at(self.battle, self.ship, enemy) if self.style.is_shrewd else self.style.aims_at

    def _strip_shields(self, enemy: Ship, margin: float) -> None:
        wanted = margin * appraisal.shields_to_come(self.battle, enemy)
        if wanted > FEW_SHOTS * self.ship.figures.emitter_damage:
            self._fire_tubes(enemy, wanted)
        self._fire_emitters(enemy, wanted)

    def _cripple(self, enemy: Ship) -> None:
        """Through its shields, and then at each system, with as little as may be for the hull (B2)."""
        self._strip_shields(enemy, 1)
        for system in sorted(System, key=enemy.systems.__getitem__, reverse=True):
            self._fire_emitters(enemy, self._enough_for_system(enemy, system), system)

    def _fire_tubes(self, enemy: Ship, wanted: float) -> None:
        figures = self.ship.figures
        if not figures.torpedoes:
            return
        verb, tubes = ("aft", figures.aft_tubes) if self.ship.moving else ("forward", figures.forward_tubes)
        kind: Torpedo = max(figures.torpedoes, key=TORPEDO_DAMAGE.__getitem__)
        ready = tubes - self.bridge.turn.done_this_turn(f"{verb} tube")
        each = self._counted_on(TORPEDO_DAMAGE[kind], ACCURACY["torpedo"])
        shots = _needed(wanted - self.expected[enemy.id, ""], each, ready)
        fired = self.bridge.volley(verb, shots, TORPEDO_POWER[kind], torpedo=str(kind), target=enemy.name)
        self.expected[enemy.id, ""] += fired * each

    def _fire_emitters(self, enemy: Ship, wanted: float, aim: System | None = None) -> None:
        """At full power, and then one weaker shot with whatever is left."""
        bridge, figures = self.bridge, self.ship.figures
        verb, accuracy, details = str(figures.emitter_type), ACCURACY[figures.emitter_type], {"target": enemy.name}
        if aim:
            verb, accuracy, details = f"aimed {verb}", accuracy - AIMING_PENALTY, details | {"system": str(aim)}
        for _ in range(2):
            power = min(figures.emitter_power, bridge.turn.available // bridge.price(1))
            if self.style.is_green:
                power = min(power, ceil(GREEN_SHARE * figures.emitter_power) - 1 or 1)
            if not power:
                return
            each = self._counted_on(2 * power, accuracy)
            shots = _needed(wanted - self.expected[enemy.id, aim or ""], each, self._emitters_ready())
            self.expected[enemy.id, aim or ""] += each * bridge.volley(verb, shots, power, power=power, **details)

    def _emitters_ready(self) -> int:
        figures, turn = self.ship.figures, self.bridge.turn
        if figures.emitter_type is Emitter.BEAM:
            return figures.emitters - turn.done_this_turn("emitter")
        return 2 * figures.emitters - turn.shots if self.style.is_green else turn.available

    def _counted_on(self, damage: int, accuracy: int) -> float:
        is_plain = not (self.style.is_shrewd or self.style.aims_at)
        return damage if is_plain or self.battle.options.accuracy == "always" else damage * accuracy / 20


def _needed(wanted: float, each: float, most: int) -> int:
    return most if wanted >= each * most else ceil(wanted / each)
