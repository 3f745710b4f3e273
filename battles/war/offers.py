"""What the pages of places and musters offer: only what would pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.errors import FormatError, Refusal
from battles.models import Faction
from battles.war import mustering
from battles.war.commands import commands
from battles.war.hooks import BATTLE_ADAPTERS, WarBattleAdapter, WarSettings
from battles.war.models import Engagement, Place, Unit
from battles.war.visibility import VisibleWar


@dataclass(frozen=True)
class MusterOffer:
    is_open: bool
    units: Sequence[Unit] = ()
    held_back: Sequence[tuple[Unit, str]] = ()  # each with the game's reason
    garrison_alone: bool = False  # the side could muster with no unit at all


def could_attack(visible: VisibleWar, adapter: WarBattleAdapter, place: Place) -> list[Faction]:
    """The factions for which someone could open such a battle, given the forces."""
    if len(visible.factions) < 2:
        return []
    ours = [faction for faction in visible.factions if commands(visible.role, faction.pk)]
    return [faction for faction in ours if faction != adapter.defender(place)]


def attackers(visible: VisibleWar, adapter: WarBattleAdapter, place: Place, figures: WarSettings) -> list[Faction]:
    """Those for which they can now."""
    if visible.role.silenced or not adapter.can_be_fought_at(place):
        return []
    here = [seen.own for seen in visible.units if seen.own and seen.own.place_id == place.pk]
    return [
        faction
        for faction in could_attack(visible, adapter, place)
        if mustering.can_attack(adapter, (unit for unit in here if unit.faction_id == faction.pk), figures)
    ]


def to_muster(engagement: Engagement, side: str, figures: WarSettings) -> MusterOffer:
    battle = engagement.battle
    adapter = BATTLE_ADAPTERS[battle.rules_id]
    if battle.phase not in mustering.phases(adapter):
        return MusterOffer(is_open=False)
    state = battle.load_state()

    def objection(*units: Unit) -> str:
        try:
            adapter.rehearse(battle, state, side, units, figures)
        except (Refusal, FormatError) as error:
            return str(error)
        return ""

    ready = mustering.available(adapter, engagement.place, engagement.factions[side], figures)
    objections = {unit: objection(unit) for unit in ready}
    # Fighters and ships cannot land alone, but can with troops.
    escort = next((unit for unit in ready if not objections[unit]), None)
    units = [unit for unit in ready if not objections[unit] or (escort and not objection(escort, unit))]
    offered = set(units)
    held_back = [(unit, objections[unit]) for unit in ready if unit not in offered]
    return MusterOffer(is_open=True, units=units, held_back=held_back, garrison_alone=not objection())
