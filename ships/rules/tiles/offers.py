"""The preview of a draft, and each officer's console. An order is offered only if it passes its check."""

from collections.abc import Iterator, Sequence
from functools import partial

from battles.engine.errors import Refusal
from battles.engine.names import spelt
from battles.engine.orders import has_orders
from battles.engine.protocol import Aim, Offer, Preview
from battles.engine.rehearsing import as_far_as_legal
from battles.engine.wording import counted
from ships.boarding import parties
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.bridge import GIVES
from ships.rules.tiles.cards import card_for
from ships.rules.tiles.engineering import repairable
from ships.rules.tiles.grid import Cell, Side, cell_name
from ships.rules.tiles.gunnery import KINDS, ORDNANCE, percent, strike_chance
from ships.rules.tiles.officers import TITLES
from ships.rules.tiles.ordering import FORMS, apply, job_of
from ships.rules.tiles.plan import Attack, Plan
from ships.rules.tiles.posting import Draft, rehearse
from ships.rules.tiles.reporting import lane_place, place
from ships.rules.tiles.state import Job, Ship, TileState

BUTTONS = {"lock on": "lock", "repair auto": "repair", "present": "turn"}


class ArmedPreview(Preview, frozen=True, kw_only=True):
    """It says how often each kind of attack can be given, for Fire all."""

    shots: dict[str, int]


def preview(battle: TileState, seats: Sequence[str], text: str, now: int, focus: str) -> Preview:
    try:
        draft, problem = as_far_as_legal(partial(rehearse, battle, seats), text)
    except Refusal as refusal:
        return Preview(refusal=refusal if has_orders(text) else None)  # talk is free (C4)
    ship = draft.plan.ship
    enemies = [other for other in battle.ships.values() if other.fighting and other.side != ship.side]
    target = next((other for other in enemies if other.id == focus), enemies[0] if enemies else None)
    sealed = battle.sealed.get(ship.id, {})
    verbs = {order.verb for order in draft.orders}
    offers = [] if "surrender" in verbs else Console(draft, seats, target).offers()
    fired = len({attack.weapon for attack in draft.plan.attacks if attack.weapon and attack.ship.id == ship.id})
    idle = _idle_weapons(draft, offers)
    is_wasteful = idle > fired and "hold" not in verbs
    return ArmedPreview(
        lines=[card_for(battle, ship, order, draft.notes.get(order.line, "")) for order in draft.orders],
        refusal=problem,
        summary=f"{fired} of {counted(fired + idle, 'weapon')} aimed" if fired + idle else "Sealed until all are in",
        spent=fired,
        budget=fired + idle,
        offers=offers,
        unused=f"{counted(idle, 'weapon')} of {ship.name}’s could still fire." if is_wasteful else "",
        choices=[(other.id, other.name) for other in enemies],
        places={other.id: other.id for other in enemies},
        focus=target.id if target else "",
        replaces="\n".join(order.text for job in draft.jobs for order in sealed.get(job, ())),
        shots={kind: battle.armoury.arm(part).shots for part, kind in KINDS.items()},
    )


def _idle_weapons(draft: Draft, offers: Sequence[Offer]) -> int:
    """The ship's own that could fire, and have not been aimed at all."""
    ship = draft.plan.ship
    offered = {spot for offer in offers if offer.kind in KINDS.values() for spot in offer.places}
    aimed = {attack.weapon for attack in draft.plan.attacks if attack.ship.id == ship.id}
    return sum(weapon not in aimed and place(ship, weapon.cells[0]) in offered for weapon in ship.design.weapons)


class Console:
    def __init__(self, draft: Draft, seats: Sequence[str], target: Ship | None) -> None:
        self.draft, self.seats, self.target = draft, seats, target
        self.plan, self.ship, self.battle = draft.plan, draft.plan.ship, draft.plan.battle
        self.armoury = self.battle.armoury

    def offers(self) -> list[Offer]:
        desks = {
            Job.CAPTAIN: self._captain,
            Job.GUNNERY: lambda: self._guns(self.ship),
            Job.PILOT: self._pilot,
            Job.LOGISTICS: self._logistics,
            Job.ENGINEER: self._engineer,
            Job.MEDICAL: self._medical,
        }
        offers = [offer for job, desk in desks.items() if job in self.draft.jobs for offer in desk()]
        return [offer for offer in (*offers, *self._last_resorts()) if offer]

    def _captain(self) -> Iterator[Offer | None]:
        for order in GIVES:
            if order != "ram":
                yield self._offer(order.capitalize(), order.split()[0], order)
        if target := self.target:
            lanes = [Aim(name, spot, front) for name, spot, front, _ in _lanes(self.armoury, target, target.facing)]
            yield self._offer(f"Ram {target.name}", "ram", "ram", "lane", lanes, target=target.name)
            if self._tried("boarders all", target=target.name):
                yield parties.offer(self.battle.ships, self.ship, target, self._desk("ram"), self.battle.options)
            if self.plan.fighters_attack != target.id:
                yield self._offer(f"Fighters: attack {target.name}", "pursue", "fighters attack", target=target.name)
        if not self.plan.fighters_hold:
            yield self._offer("Fighters: hold fire", "hold", "fighters hold")
        if self.plan.fighters_hold or self.plan.fighters_attack:
            yield self._offer("Fighters: fire at will", "warp", "fighters free")

    def _guns(self, ship: Ship) -> Iterator[Offer | None]:
        if self.target is None:
            return
        verb, whose = ("fighter fire", {"fighter": ship.name}) if ship.carrier else ("fire", {})
        for weapon in ship.design.weapons:
            name = self.armoury.label(weapon)
            label = f"{ship.name}: {name}" if ship.carrier else name[0].upper() + name[1:]
            places = [place(ship, cell) for cell in weapon.cells]
            details = {"cell": cell_name(weapon.cells[0]), **whose}
            yield self._attack(label, KINDS[weapon.part], verb, self.target, self.target.facing, places, details)

    def _pilot(self) -> Iterator[Offer | None]:
        for fighter in self.battle.fighters(self.ship):
            yield from self._guns(fighter)
            turns = [Aim(side) for side in Side if self._tried("fighter present", fighter=fighter.name, side=side)]
            yield self._offer(f"{fighter.name}: turn", "return", "fighter present", "side", turns, fighter=fighter.name)

    def _logistics(self) -> Iterator[Offer | None]:
        yield self._offer("Launch drones", "drone", "launch")
        if target := self.target:
            for side in Side:
                yield self._attack(f"Drone at its {side}", "drone", "drones", target, side, [], {"side": side})
        if not self.plan.intercept_first:
            yield self._offer("Intercept first", "raise", "intercept", "ordnance", [Aim(kind) for kind in ORDNANCE])

    def _engineer(self) -> Iterator[Offer | None]:
        ship, plan = self.ship, self.plan
        damaged = [cell for cell in repairable(ship, self.battle.options) if cell not in plan.repairs]
        yield self._offer("Repair a tile", "repair", "repair", "cells", self._tiles(damaged))
        if not plan.repair_auto:
            yield self._offer("Repair automatically", "repair", "repair auto")
        turns = [Aim(side, note=tried.note) for side in Side if (tried := self._tried("present", side=side))]
        yield self._offer("Turn to show", "return", "present", "side", turns)
        yield self._offer("Escape", "escape", "escape")
        if (set(ship.unpowered) - ship.shut_down) & ship.design.fed(ship.lost):
            idle = [cell for cell in sorted(ship.powered) if self._fits(f"shut down {cell_name(cell)}")]
            yield self._offer("Shut down a tile", "restart", "shut down", "cells", self._tiles(idle))

    def _medical(self) -> Iterator[Offer | None]:
        if self.ship.design.of(parts.MEDBAY) and not self.plan.treat_first:
            patients = [Aim(job) for job in Job if self._tried("treat", job=job)]
            yield self._offer("Treat first", "casualties", "treat", "job", patients)

    def _last_resorts(self) -> Iterator[Offer | None]:
        if not self.draft.orders:
            yield Offer(group="Command", label="Hold", order="hold", kind="hold", note="no orders this round")
        if Job.CAPTAIN not in self.draft.jobs:
            return
        if aims := [Aim(job) for job in Job if self._tried("dismiss", job=job) and self._fits(f"dismiss {job}")]:
            yield Offer(group="Command", label="Dismiss an officer", order="dismiss {n}", kind="crew", aims=aims)
        if self.ship.side not in self.battle.draw_offers and not any(o.verb == "draw" for o in self.draft.orders):
            label = "Accept draw" if self.battle.draw_offers else "Offer draw"
            yield Offer(group="Command", label=label, order="offer draw", kind="draw")
        yield Offer(group="Command", label="Surrender", order="surrender", kind="surrender")

    def _attack(
        self, label: str, kind: str, verb: str, target: Ship, side: Side, places: list[str], details: dict[str, str]
    ) -> Offer | None:
        known: dict[str, str | int] = {**details, "target": target.name, "count": 1}
        tried = self._tried(verb, lane=side.lane_name(0), **known)
        if tried is None:
            return None
        attack = tried.attacks[-1]
        aims = [_odds(tried, attack, *lane) for lane in _lanes(self.armoury, target, side)]
        note = f"{attack.damage} damage"
        if splash := self.armoury.arm(attack.weapon.part if attack.weapon else parts.DRONE_BAY).splash:
            note += f", and {splash} to each neighbour"
        order = self._written(verb, "lane", known)
        return Offer(group=self._desk(verb), label=label, order=order, note=note, kind=kind, aims=aims, places=places)

    def _offer(
        self,
        label: str,
        kind: str,
        verb: str,
        slot: str = "",
        aims: Sequence[Aim] = (),
        **details: str,
    ) -> Offer | None:
        if slot and not aims:
            return None
        aimed = {slot: aims[0].value} if slot else {}
        tried = self._tried(verb, **details, **aimed)
        order = self._written(verb, slot, dict(details))
        if tried is None:
            return None
        note = tried.note if verb in ("ram", "repair") or not slot else ""
        offer = Offer(
            group=self._desk(verb),
            label=label,
            order=order,
            note=note,
            kind=kind,
            aims=aims,
            direct=verb == "repair",
            button=BUTTONS.get(verb, ""),
        )
        # A captain's order is judged before the lines above it, and may forbid one of them.
        return offer if job_of(verb) is not Job.CAPTAIN or self._fits(offer.line()) else None

    def _tried(self, verb: str, **details: str | int) -> Plan | None:
        fork = self.plan.fork()
        try:
            apply(fork, verb, details)
        except Refusal:
            return None
        return fork

    def _fits(self, line: str) -> bool:
        """Whether a line that is legal in itself leaves the lines above it legal."""
        if not self.draft.orders:
            return True
        try:
            rehearse(self.battle, self.seats, line, self.draft.orders)
        except Refusal:
            return False
        return True

    def _tiles(self, cells: list[Cell]) -> list[Aim]:
        tiles = self.ship.design.tiles
        return [Aim(cell_name(cell), place(self.ship, cell), self.armoury.noun(tiles[cell])) for cell in cells]

    def _desk(self, verb: str) -> str:
        job = job_of(verb) or Job.CAPTAIN
        skill = "" if job is Job.CAPTAIN else f", skill {self.ship.skill(job)}"
        return f"{TITLES[job].capitalize()}{'' if self.ship.serving(job) else '’s stand-in'}{skill}"

    def _written(self, verb: str, open_slot: str, details: dict[str, str | int]) -> str:
        def spell(slot: str, kind: str) -> str:
            if not kind or slot == open_slot:
                return "{n}" if kind else slot
            names = (ship.name for ship in self.battle.ships.values())
            return spelt(str(details[slot]), names) if kind == "ship" else str(details[slot])

        return " ".join(spell(*part) for part in FORMS[verb].parts if part[1] != "count").replace(" : ", ": ")


def _lanes(armoury: Armoury, target: Ship, side: Side) -> Iterator[tuple[str, str, str, int]]:
    """Each lane's name, place, first tile and number."""
    for lane in range(target.design.breadth(side)):
        front = target.front(side, lane)
        noun = armoury.noun(target.design.tiles[front]) if front else "empty"
        yield side.lane_name(lane), lane_place(target, side, lane), noun, lane


def _odds(plan: Plan, attack: Attack, name: str, spot: str, front: str, lane: int) -> Aim:
    anywhere, there = (percent(strike_chance(plan, attack, lane, exactly)) for exactly in (False, True))
    return Aim(name, spot, front if anywhere == there else f"{front}; {there} in this lane", anywhere)
