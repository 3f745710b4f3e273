"""A battle as one viewer may know it (I1).

The board, the check of a post, its preview and the computer captain all work from a View and never from the Battle,
so none of them has a hidden ship to give away.
"""

from dataclasses import dataclass

from battles.engine.events import EVERYONE, Knowledge, Mark
from battles.engine.names import fold
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.state import SURPRISE, InitiativeState, Missile, Options, Plan, Ship


@dataclass(frozen=True, kw_only=True)
class Desk:
    """What only a ship's own side knows of it."""

    acts: bool
    sealed: Plan | None
    registry: frozenset[str]

    def has_on_file(self, ship: Ship) -> bool:
        return not self.registry.isdisjoint({fold(ship.name), fold(ship.class_name)} - {""})


@dataclass(frozen=True, kw_only=True)
class View:
    options: Options
    armoury: Armoury
    round: int
    ships: dict[str, Ship]
    desks: dict[str, Desk]
    unseen: frozenset[str]  # those of `ships` that some side has yet to find
    missiles: tuple[Missile, ...]
    marks: tuple[Mark, ...]
    draw_offers: tuple[str, ...]
    over: bool
    stands_still: bool

    @property
    def surprise(self) -> bool:
        return self.round == SURPRISE

    def enemies_of(self, ship: Ship) -> list[Ship]:
        return [other for other in self.ships.values() if other.fighting and other.side != ship.side]

    def named(self, name: str) -> Ship:
        return next(ship for ship in self.ships.values() if ship.name == name)


def view(battle: InitiativeState, knowledge: Knowledge) -> View:
    ships = {key: ship for key, ship in battle.ships.items() if knowledge.admits(battle.seen_by[key])}
    return View(
        options=battle.options,
        armoury=battle.armoury,
        round=battle.round,
        ships=ships,
        desks={key: _desk(battle, ship) for key, ship in ships.items() if knowledge.admits((ship.side,))},
        unseen=frozenset(key for key in ships if battle.seen_by[key] is not EVERYONE),
        missiles=battle.missiles,
        marks=tuple(mark for mark, audience in battle.marks if knowledge.admits(audience)),
        draw_offers=() if battle.winner else battle.draw_offers,
        over=bool(battle.winner),
        stands_still=battle.stands_still,
    )


def side_view(battle: InitiativeState, side: str) -> View:
    return view(battle, Knowledge(frozenset({side})))


def _desk(battle: InitiativeState, ship: Ship) -> Desk:
    registry = frozenset(map(fold, battle.registries[ship.id]))
    return Desk(acts=battle.acts(ship), sealed=battle.sealed.get(ship.id), registry=registry)
