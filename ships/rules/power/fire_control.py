"""Where a computer captain's shots go."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, inf

from ships.rules.power import appraisal
from ships.rules.power.bridge import Bridge
from ships.rules.power.figures import SYSTEMS, Bank
from ships.rules.power.state import Ship, Status
from ships.rules.power.styles import Style
from ships.rules.power.weapons import AIMING_PENALTY, mount_of

MOST_TARGETS = 6  # in one post
OVERKILL = 1.6  # the most damage to send at a ship, over what it has left, before turning to the next
MARGIN = 1.08  # the same for a shrewd captain, who counts only the damage that it can expect
SURE_AIM = 1.3  # and for a system
SURE_STRIP = 2  # and for shields that must be down for boarders
FEW_SHOTS = 5  # with no more to do than this, a torpedo might sink the prize


class FireControl:
    def __init__(self, bridge: Bridge, style: Style, enemies: Sequence[Ship]) -> None:
        self.bridge, self.style, self.enemies = bridge, style, enemies
        self.battle, self.ship = bridge.battle, bridge.ship
        self.heaviest_shot = max((bank.emitter_damage for bank in self.ship.figures.banks), default=0)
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

    def _enough_for_system(self, enemy: Ship, system: str) -> float:
        return SURE_AIM * (enemy.systems[system] + enemy.figures.system_hp / 4)

    def _shields_left(self, enemy: Ship) -> float:
        return appraisal.shields_to_come(self.battle, enemy) - self.expected[enemy.id, ""]

    def _aims(self, enemy: Ship) -> Sequence[str]:
        """No shot is aimed that shields would stop."""
        if not self.battle.options.aimed_shots or not (self.style.is_shrewd or self.style.aims_at):
            return ()
        if self._shields_left(enemy) > self.heaviest_shot:
            return ()
        return appraisal.worth_aiming_at(self.battle, self.ship, enemy) if self.style.is_shrewd else self.style.aims_at

    def _strip_shields(self, enemy: Ship, margin: float) -> None:
        wanted = margin * appraisal.shields_to_come(self.battle, enemy)
        if wanted > FEW_SHOTS * self.heaviest_shot:
            self._fire_tubes(enemy, wanted)
        self._fire_emitters(enemy, wanted)

    def _cripple(self, enemy: Ship) -> None:
        """Through its shields, and then at each system, with as little as may be for the hull (B2)."""
        self._strip_shields(enemy, 1)
        for system in sorted(SYSTEMS, key=enemy.systems.__getitem__, reverse=True):
            self._fire_emitters(enemy, self._enough_for_system(enemy, system), system)

    def _fire_tubes(self, enemy: Ship, wanted: float) -> None:
        figures = self.ship.figures
        if not figures.torpedoes:
            return
        verb, tubes = ("aft", figures.aft_tubes) if self.ship.moving else ("forward", figures.forward_tubes)
        key = self.battle.armoury.best_torpedo(figures)
        kind, ready = self.battle.armoury.torpedoes[key], tubes - self.bridge.turn.done_this_turn(f"{verb} tube")
        each = self._counted_on(kind.damage, kind.hits_on)
        shots = _needed(wanted - self.expected[enemy.id, ""], each, ready)
        self.expected[enemy.id, ""] += each * self.bridge.volley(
            verb, shots, kind.power, torpedo=key, target=enemy.name
        )

    def _fire_emitters(self, enemy: Ship, wanted: float, aim: str = "") -> None:
        """The banks that do the most for their power go first."""
        kinds = self.battle.armoury.emitters

        def worth(bank: Bank) -> float:
            kind = kinds[bank.emitter_type]
            return kind.damage * kind.hits_on / kind.power

        for bank in sorted(self.ship.figures.banks, key=worth, reverse=True):
            self._fire_bank(bank, enemy, wanted, aim)

    def _fire_bank(self, bank: Bank, enemy: Ship, wanted: float, aim: str) -> None:
        """At full power, and then one weaker shot with whatever is left."""
        bridge, kind = self.bridge, self.battle.armoury.emitters[bank.emitter_type]
        verb, accuracy, details = "emitters", kind.hits_on, {"emitter": bank.emitter_type, "target": enemy.name}
        if aim:
            verb, accuracy, details = "aimed emitters", max(1, accuracy - AIMING_PENALTY), details | {"system": aim}
        most = kind.power_for(bank.emitter_damage)
        if self.style.is_green:
            most = max(most // 2, kind.power_for(1))
        for _ in range(2):
            power = min(most, bridge.turn.available // bridge.price(1))
            if power < kind.power_for(1):
                return
            each = self._counted_on(kind.damage_at(power, bank), accuracy)
            shots = _needed(wanted - self.expected[enemy.id, aim], each, self._ready(bank, kind.rapid))
            self.expected[enemy.id, aim] += each * bridge.volley(verb, shots, power, power=power, **details)

    def _ready(self, bank: Bank, is_rapid: bool) -> int:
        turn = self.bridge.turn
        if not is_rapid:
            return bank.emitters - turn.done_this_turn(mount_of(self.ship.figures, bank.emitter_type))
        return 2 * bank.emitters - turn.shots if self.style.is_green else turn.available

    def _counted_on(self, damage: int, accuracy: int) -> float:
        is_plain = not (self.style.is_shrewd or self.style.aims_at)
        return damage if is_plain or self.battle.options.accuracy == "always" else damage * accuracy / 20


def _needed(wanted: float, each: float, most: int) -> int:
    return most if wanted >= each * most else ceil(wanted / each)
