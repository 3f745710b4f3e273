"""What the board is drawn from. The ships hide nothing; sealed orders are only for their own side (C5)."""

from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.events import Knowledge, Mark
from ships.rules.tiles.posting import overridden
from ships.rules.tiles.seats import awaited
from ships.rules.tiles.state import Job, Ship, TileState


@dataclass(frozen=True)
class Desk:
    """One officer's part in the coming round. Each order has why it will be skipped, if it will."""

    posted: bool
    awaited: bool
    orders: list[tuple[str, str]]


@dataclass(frozen=True)
class View:
    ships: dict[str, Ship]
    own: frozenset[str]  # the ships whose sealed orders the viewer may know
    marks: tuple[Mark, ...]
    draw_offers: tuple[str, ...]
    battle: TileState  # as the viewer knows it, for the computer crew

    def desks(self, ship: Ship) -> dict[Job, Desk]:
        if ship.id not in self.own or not ship.fighting or self.battle.winner:
            return {}
        return _desks(self.battle, ship)


def as_known(battle: TileState, knowledge: Knowledge) -> TileState:
    own = {key: orders for key, orders in battle.sealed.items() if knowledge.admits((battle.ships[key].side,))}
    return replace(battle, sealed=own)


def view(battle: TileState, knowledge: Knowledge) -> View:
    own = frozenset(ship.id for ship in battle.crewed() if knowledge.admits((ship.side,)))
    draw_offers = () if battle.winner else battle.draw_offers
    return View(battle.ships, own, battle.marks, draw_offers, as_known(battle, knowledge))


def _desks(battle: TileState, ship: Ship) -> dict[Job, Desk]:
    sealed, waiting, skipped = battle.sealed.get(ship.id, {}), awaited(battle, ship), overridden(battle, ship)
    return {
        job: Desk(
            job in sealed,
            job in waiting,
            [
                (order.text, next((why.reason for skip, why in skipped if skip == order), ""))
                for order in sealed.get(job, ())
            ],
        )
        for job in Job
    }
