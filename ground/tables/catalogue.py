from collections.abc import Mapping
from typing import Any

import msgspec

from battles.engine.names import fold
from battles.models import Campaign
from ground.rules import tables
from ground.rules.armoury import STOCK_ARMOURY, Armoury, read_armoury
from ground.rules.tables import CLEAR, UNITS, Kind
from ground.tables.models import UnitType


def unit_types_of(campaign: Campaign) -> list[UnitType]:
    """The stock table with the campaign's changes in it, then the campaign's own units. Unchanged ones are unsaved."""
    stock = {name: UnitType(campaign=campaign, **msgspec.to_builtins(unit)) for name, unit in UNITS.items()}
    return list((stock | {own.name: own for own in campaign.unit_types.order_by("name")}).values())


def units_added_to(table: Mapping[str, tables.UnitType], campaign: Campaign) -> list[tables.UnitType]:
    """The campaign's types that a battle's table, which is by folded name, does not have."""
    return [row.built for row in unit_types_of(campaign) if fold(row.name) not in table]


def armoury_of(campaign: Campaign) -> Armoury:
    return read_armoury(campaign.armoury.get("ground", {}))


def movement_aboard(campaign: Campaign) -> dict[str, dict[str, float]]:
    """All that a deck battle needs of the armoury, as a battle file's `movement`. A deck is clear ground."""
    ours, stock = _on_deck(armoury_of(campaign)), _on_deck(STOCK_ARMOURY)
    return {} if ours == stock else {Kind.INFANTRY.value: ours}


def _on_deck(armoury: Armoury) -> dict[str, float]:
    return {"move": armoury.rating(Kind.INFANTRY), CLEAR: armoury.terrains[CLEAR].infantry}


def changed_units(campaign: Campaign) -> list[dict[str, Any]]:
    """As a battle file's `unit`."""
    return [msgspec.to_builtins(own.built) for own in campaign.unit_types.order_by("name")]
