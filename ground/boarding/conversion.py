"""A boarded ship becomes a deck battle (B4), and that battle's outcomes become the ship's result (B5)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from battles.engine import limits
from battles.engine.names import fold
from battles.engine.protocol import Fact, Outcome
from battles.linked_rules import ChildBattleSpec, LinkedBattleRules
from battles.models import Battle
from ground.boarding import kits
from ground.rules.state import Status
from ground.rules.tables import CREW, Kind, UnitType
from ships.boarding import parties, results
from ships.boarding.barracks import ARMED_CREW, Squad, troops_of


class Boarding(LinkedBattleRules):
    """Each space game's state has `ships`, `options` and `stands_still`, and that is all that this reads."""

    rules_id = "deck"
    noun = "deck battle"

    def leaving(self, state: Any) -> list[str]:
        return [] if state.winner else [ship.id for ship in parties.launched(state.ships)]

    def away(self, state: Any) -> list[str]:
        return list(parties.boarded(state.ships))

    def stands_still(self, state: Any) -> bool:
        return bool(state.stands_still)

    def provision(self, parent: Battle) -> None:
        kits.pack(parent)

    def copy_provisions(self, original: Battle, sandbox: Battle) -> None:
        kit = kits.kit_of(original)
        kit.battle = sandbox
        kit.save()

    def child_spec(self, parent: Battle, state: Any, unit: str) -> ChildBattleSpec:
        kit, options = kits.kit_of(parent), state.options
        ship, party = state.ships[unit], parties.boarded(state.ships)[unit]
        source = state.ships[party.source]
        guards, crew = troops_of(ship), [Squad(ship.holder, ARMED_CREW, parties.armed_crew(ship, options))]
        setup = {
            "attacker": party.side,
            "defender": ship.holder,
            "systems": ship.systems_left,
            "options": {"most_systems": max(options.boarding_systems, ship.systems_left), "named_for_side": True},
            **kits.deck_in(kit, options.boarding_deck, ship.name),
            "unit": _unit_types(kits.units_in(kit), [*party.squads, *guards, *crew]),
            "movement": kit.movement,
            "force": [
                {"side": party.side, "name": source.name, "group": _groups("Boarders", party.squads)},
                {"side": ship.holder, "name": ship.name, "group": _groups("Guards", guards) + _groups("Crew", crew)},
            ],
        }
        commanders = {party.side: source.id, ship.holder: ship.id}
        return ChildBattleSpec(title=f"The boarding of {ship.name}", setup=setup, commanders=commanders)

    def result(self, state: Any, unit: str, outcomes: Sequence[Outcome]) -> dict[str, Fact]:
        ship, party = state.ships[unit], parties.boarded(state.ships)[unit]
        by_side = {outcome.facts["side"]: outcome for outcome in outcomes}
        attackers, defenders = by_side[party.side], by_side[ship.holder]
        crew = Squad(ship.holder, ARMED_CREW, parties.armed_crew(ship, state.options))
        boarders, guards = _dead(attackers, party.squads), _dead(defenders, [*troops_of(ship), crew])
        facts: dict[str, Fact] = {
            results.RESULT: str(_result(attackers)),
            results.CREW_LOST: guards.pop(ARMED_CREW, 0),
            **{f"{results.BOARDERS_LOST}.{kind}": count for kind, count in boarders.items()},
            **{f"{results.DEFENDERS_LOST}.{kind}": count for kind, count in guards.items()},
        }
        return {f"{ship.name}.{fact}": value for fact, value in facts.items()}


def _groups(role: str, squads: Sequence[Squad]) -> list[dict[str, Any]]:
    manned = [squad for squad in squads if squad.count]
    return [
        {"name": f"{role} {number}" if len(manned) > 1 else role, "type": squad.type, "count": _fielded(squad)}
        for number, squad in enumerate(manned, 1)
    ]


def _fielded(squad: Squad) -> int:
    return min(squad.count, limits.FIGURE)


def _unit_types(table: Mapping[str, UnitType], squads: Sequence[Squad]) -> list[dict[str, Any]]:
    """The armed crew, and any type that is not in the table as infantry, fight as Standard Infantry."""
    units = {}
    for squad in squads:
        unit = table.get(fold(squad.type))
        if unit is None or unit.kind is not Kind.INFANTRY or squad.type == ARMED_CREW:
            unit = table[fold(CREW)]
        units[fold(squad.type)] = msgspec.to_builtins(unit) | {"name": squad.type, "kind": str(Kind.INFANTRY)}
    return list(units.values())


def _result(attackers: Outcome) -> results.Result:
    if attackers.facts["won"]:
        return results.Result.TAKEN
    beaten = attackers.status in (Status.ELIMINATED, Status.SURRENDERED)
    return results.Result.BEATEN if beaten else results.Result.WITHDRAWN


def _dead(outcome: Outcome, squads: Sequence[Squad]) -> dict[str, int]:
    """Those who went in, less those who are left. So troops that a GM adds on deck never reach a ship."""
    left = Counter[str]()
    for name, count in outcome.facts.items():
        kind, _, unit = name.partition(".")
        if kind in ("survivors", "prisoners") and isinstance(count, int):
            left[fold(unit)] += count
    dead = {}
    for squad in squads:
        alive = min(_fielded(squad), left[fold(squad.type)])
        left[fold(squad.type)] -= alive
        if alive < _fielded(squad):
            dead[squad.type] = _fielded(squad) - alive
    return dead
