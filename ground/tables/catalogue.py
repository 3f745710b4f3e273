from collections.abc import Mapping
from typing import Any

import msgspec
from django.db import transaction

from battles.engine.names import fold
from battles.models import Campaign
from ground.rules import tables
from ground.rules.tables import MOVEMENT, UNITS, Kind, Movement
from ground.tables.models import MovementRow, UnitType


def unit_types_of(campaign: Campaign) -> list[UnitType]:
    """The stock table with the campaign's changes in it, then the campaign's own units. Unchanged ones are unsaved."""
    stock = {name: UnitType(campaign=campaign, **msgspec.to_builtins(unit)) for name, unit in UNITS.items()}
    return list((stock | {own.name: own for own in campaign.unit_types.order_by("name")}).values())


def units_added_to(table: Mapping[str, tables.UnitType], campaign: Campaign) -> list[tables.UnitType]:
    """The campaign's types that a battle's table, which is by folded name, does not have."""
    return [row.built for row in unit_types_of(campaign) if fold(row.name) not in table]


def movement_of(campaign: Campaign) -> dict[Kind, Movement]:
    return MOVEMENT | {Kind(row.kind): row.built for row in campaign.movement_rows.all()}


@transaction.atomic
def set_movement(campaign: Campaign, table: Mapping[Kind, Movement]) -> None:
    """Only the rows that differ from stock are kept."""
    for kind, row in table.items():
        if row == MOVEMENT[kind]:
            campaign.movement_rows.filter(kind=kind).delete()
        else:
            MovementRow.objects.update_or_create(campaign=campaign, kind=kind, defaults=msgspec.structs.asdict(row))


def tables_of(campaign: Campaign) -> dict[str, Any]:
    """What the campaign has changed, as a battle file's `unit` and `movement`."""
    return {
        "unit": [msgspec.to_builtins(own.built) for own in campaign.unit_types.order_by("name")],
        "movement": {row.kind: msgspec.to_builtins(row.built) for row in campaign.movement_rows.order_by("kind")},
    }
