"""A battle to try things in, built from one viewer's View so that it holds no other side's secret (I1)."""

from copy import copy

from battles.engine.events import EVERYONE, Audience, Knowledge
from battles.engine.forking import require_a_fight
from ships.rules.initiative.state import InitiativeState, Plan, Ship, Status
from ships.rules.initiative.view import view


def fork(battle: InitiativeState, knowledge: Knowledge) -> InitiativeState:
    twin = battle.copy() if knowledge.everything else _as_known(battle, knowledge)
    for ship in twin.ships.values():
        if ship.status is Status.AWAY:
            ship.status = Status.WITHDRAWN
    require_a_fight(battle.winner, (ship.side for ship in twin.fighting()))
    if not twin.awaited():
        # The round was waiting only for ships that are not here.
        twin.sealed, twin.aware = {}, tuple(twin.ships)
    return twin


def _as_known(battle: InitiativeState, knowledge: Knowledge) -> InitiativeState:
    known = view(battle, knowledge)
    ships = {key: copy(ship) for key, ship in known.ships.items()}
    sides = {ship.side for ship in ships.values()}

    def narrowed(audience: Audience, *also: str) -> Audience:
        """The viewer cannot tell who else has found a ship."""
        return EVERYONE if audience is EVERYONE else tuple(sorted({*knowledge.sides.intersection(audience), *also}))

    def seen_by(ship: Ship) -> Audience:
        audience = narrowed(battle.seen_by[ship.id], ship.side)
        return EVERYONE if audience is EVERYONE or sides <= set(audience) else audience

    twin = InitiativeState(
        options=known.options,
        armoury=known.armoury,
        sides=tuple(side for side in battle.sides if side in sides),
        ships=ships,
        missiles=tuple(missile for missile in known.missiles if {missile.source, missile.target} <= ships.keys()),
        seen_by={key: seen_by(ship) for key, ship in ships.items()},
        registries={key: battle.registries[key] if key in known.desks else () for key in ships},
        sealed={key: desk.sealed for key, desk in known.desks.items() if desk.sealed and _fits(desk.sealed, ships)},
        marks=tuple((mark, narrowed(audience)) for mark, audience in battle.marks if knowledge.admits(audience)),
        round=known.round,
        turn=battle.turn,
        draw_offers=tuple(side for side in known.draw_offers if side in sides),
    )
    # Whether an enemy was surprised is its own secret. Here it is aware if it has anybody in sight (I3).
    watchful = {side for side in sides if any(ship.side != side and twin.sees(side, ship) for ship in ships.values())}
    twin.aware = tuple(
        key for key, ship in ships.items() if (key in battle.aware if key in known.desks else ship.side in watchful)
    )
    return twin


def _fits(plan: Plan, ships: dict[str, Ship]) -> bool:
    """A correction can hide a ship again after orders have named it."""
    named = {
        plan.move.ship if plan.move else "",
        plan.boarders[0] if plan.boarders else "",
        *(shot.target for shot in plan.shots),
        *(to for to, _ in plan.hails),
    }
    return named - {""} <= ships.keys()
