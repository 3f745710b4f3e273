"""What keeps a place for its holder (W4)."""

from battles.war.hooks import KINDS, Stronghold, Vessel
from battles.war.models import Place, Unit


def stronghold_at(place: Place | None) -> Unit | None:
    kinds = [key for key, kind in KINDS.items() if isinstance(kind, Stronghold)]
    return place.units.filter(kind_key__in=kinds, fate=Unit.Fate.SERVING).first() if place else None


def is_warship(unit: Unit) -> bool:
    return isinstance(unit.kind, Vessel) and unit.kind.can_fight(unit)


def guardships(place: Place) -> list[Unit]:
    """Its holder's warships there. One with stealth guards nothing, since that would give it away (W2)."""
    present = place.units.filter(faction__places=place, fate=Unit.Fate.SERVING)
    return [unit for unit in present if is_warship(unit) and not unit.kind.is_stealthy(unit)]
