"""A captain's console. An order is offered only if it passes its check."""

from collections.abc import Iterator

from battles.engine.names import spelt
from battles.engine.protocol import Aim, Offer
from ships.boarding import parties
from ships.rules.initiative import odds
from ships.rules.initiative.armoury import WEAPONS
from ships.rules.initiative.figures import GUNS, HIGH_G, MISSILE, PDC, RAIL, TUBES
from ships.rules.initiative.ordering import Draft
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Ship, Shot

BURNS = {1: "Move 1", 2: "Burn 2", 3: "High-G burn 3"}
ICONS = {RAIL: "rail", PDC: "bolt", MISSILE: "missile"}


def ship_place(ship_id: str) -> str:
    """A ship, as the controls name it to the board. A square goes by its own name."""
    return f"ship:{ship_id}"


class Console:
    def __init__(self, bridge: Bridge, draft: Draft, target: Ship | None) -> None:
        self.bridge, self.draft, self.target = bridge, draft, target
        self.ship, self.enemies = bridge.ship, bridge.view.enemies_of(bridge.ship)
        self.armoury = bridge.view.armoury
        self.there = odds.destination(bridge, draft.plan)
        self.names = [ship.name for ship in bridge.view.ships.values()]

    def offers(self) -> list[Offer]:
        desks = (self._gunners, self._called_shots, self._helm, self._actions, self._boarders, self._last_resorts)
        return [offer for desk in desks for offer in desk()]

    def _gunners(self) -> Iterator[Offer]:
        for weapon in WEAPONS.stock:
            kind, tubes = self.armoury.weapon(weapon), self.armoury.subsystem(TUBES).name
            aims = [
                self._aim(self._name(enemy), Shot(weapon, enemy.id), ship_place(enemy.id))
                for enemy in self._targets(weapon)
            ]
            reach = f"range {kind.range}" if weapon in GUNS else f"{self.ship.missiles:,} in the {tubes}"
            if aims:
                yield Offer(
                    group="Gunners",
                    label=f"Fire {kind.name}",
                    order=f"fire {self.armoury.weapon_word(weapon)} at {{n}}",
                    note=f"{odds.damage_of(kind)}; {reach}",
                    kind=ICONS[weapon],
                    aims=aims,
                    button=weapon,
                )
        if self._allows("guard"):
            note = f"{self.ship.needs('gunnery')}% to stop {self.armoury.missile.with_article}"
            yield Offer(group="Gunners", label="Guard", order="guard", note=note, kind="raise", button="guard")

    def _called_shots(self) -> Iterator[Offer]:
        for weapon in GUNS:
            if (target := self.target) is None or target not in self._targets(weapon):
                continue
            parts = [p for p in target.working if self._allows("fire", weapon=weapon, target=target.name, called=p)]
            if aims := [self._aim(self.armoury.subsystem_word(part), Shot(weapon, target.id, part)) for part in parts]:
                yield Offer(
                    group="Gunners",
                    label=f"Called {self.armoury.weapon(weapon).name} shot",
                    order=f"fire {self.armoury.weapon_word(weapon)} at {self._name(target)} called {{n}}",
                    note=f"disables a part of {target.name}",
                    kind="target",
                    aims=aims,
                    places=[ship_place(target.id)],
                )

    def moves(self) -> dict[int, Offer]:
        """By the length of the burn."""
        here, moves = self.ship.at, {}
        for burn, label in BURNS.items():
            squares = [str(square) for square in here.within(burn) if here.distance(square) == burn]
            if self._allows("move", square=squares[0]):
                aims, note = [Aim(square, square) for square in squares], odds.price(self.bridge, burn)
                moves[burn] = Offer(
                    group="Helm", label=label, order="move to {n}", note=note, kind="engines", aims=aims, direct=True
                )
        return moves

    def _helm(self) -> Iterator[Offer]:
        burns = self.moves()
        yield from burns.values()
        if self.target and burns:
            for words, kind in (("close on", "pursue"), ("open from", "retreat")):
                yield Offer(
                    group="Helm",
                    label=f"{words.capitalize()} {self.target.name}",
                    order=f"{words} {self._name(self.target)} {{n}}",
                    note="wherever it has got to",
                    kind=kind,
                    amounts=range(1, max(burns) + 1),
                    suggested=1,
                )
        if self._allows("withdraw"):
            yield Offer(group="Helm", label="Withdraw", order="withdraw", note="leave for good", kind="escape")

    def _actions(self) -> Iterator[Offer]:
        ship = self.ship
        if self._allows("scan"):
            note = f"{ship.needs('perception', ship.sensors)}%, less stealth"
            yield Offer(group="Action", label="Scan", order="scan", note=note, kind="radar", button="scan")
        chance = f"{ship.needs('engineering')}%"
        parts = [part for part in ship.disabled if self._allows("repair", subsystem=part)]
        if aims := [Aim(self.armoury.subsystem_word(part), odds=chance) for part in parts]:
            yield Offer(group="Action", label="Damage control", order="damage control {n}", kind="repair", aims=aims)
        if self.target and not self.draft.plan.hails and self._allows("hail", target=self.target.name):
            order, note = f"hail {self._name(self.target)}", "add a colon and your words"
            yield Offer(group="Action", label="Hail", order=order, note=note, kind="talk")

    def _boarders(self) -> Iterator[Offer]:
        if self.target and self._allows("boarders", target=self.target.name):
            yield parties.offer(self.bridge.view.ships, self.ship, self.target, "Boarding", self.bridge.view.options)

    def _last_resorts(self) -> Iterator[Offer]:
        offers = self.bridge.view.draw_offers
        if not self.draft.orders and self._allows("hold"):
            yield Offer(group="Command", label="Hold", order="hold", kind="hold", note="no orders this round")
        if self.ship.side not in offers and "draw" not in self.draft.verbs:
            yield Offer(
                group="Command", label=f"{'Accept' if offers else 'Offer'} draw", order="offer draw", kind="draw"
            )
        yield Offer(group="Command", label="Surrender", order="surrender", kind="surrender")

    def _targets(self, weapon: str) -> list[Ship]:
        """Those that are in reach, or that their own move could bring into it."""
        reach = self.armoury.range(weapon) + (1 if self.bridge.view.surprise else HIGH_G)
        near = [enemy for enemy in self.enemies if self.there.distance(enemy.at) <= reach]
        return near if near and self._allows("fire", weapon=weapon, target=near[0].name) else []

    def _aim(self, value: str, shot: Shot, place: str = "") -> Aim:
        chance, reach = odds.shot_odds(self.bridge, self.there, shot)
        distance = self.there.distance(self.bridge.view.ships[shot.target].at)
        return Aim(value, place, reach, chance if distance <= self.armoury.range(shot.weapon) else f"({chance})")

    def _allows(self, verb: str, **details: str) -> bool:
        return self.bridge.tried(self.draft.plan, verb, **details) is not None

    def _name(self, ship: Ship) -> str:
        return spelt(ship.name, self.names)
