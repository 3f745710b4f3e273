"""The figures on a campaign's or a battle's rules page. Its units are among them, though not in its armoury."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms

from battles.engine.armoury import Kinds
from battles.engine.names import fold
from battles.engine.protocol import Table
from battles.games import ArmouryTable, OwnFigures
from battles.models import Campaign
from ground.battle.armoury import MOVEMENT_TABLE, STRUCTURE_TABLE, TERRAIN_TABLE
from ground.rules.armoury import Armoury, read_armoury, with_movement
from ground.rules.setup import unit_table
from ground.rules.tables import CLEAR, MOVEMENT, UNITS, Kind, Movement, UnitType
from ground.tables.catalogue import changed_units

STOCK_UNITS = {fold(name): unit for name, unit in UNITS.items()}
STOCK_INFANTRY = {key: unit for key, unit in STOCK_UNITS.items() if unit.kind is Kind.INFANTRY}


class UnitColumns(forms.Form):
    name = forms.CharField(label="Unit")
    attack = forms.FloatField()
    range = forms.IntegerField()
    hp = forms.IntegerField(label="HP")
    kind = forms.CharField()
    move = forms.FloatField(label="Own move")


UNIT_TABLE = ArmouryTable(
    key="unit", title="Units", about="", rule="units", kinds=Kinds("unit", STOCK_UNITS), form=UnitColumns
)
INFANTRY_TABLE = replace(UNIT_TABLE, rule="G5", kinds=Kinds("unit", STOCK_INFANTRY))
DECK_MOVEMENT_TABLE = replace(
    MOVEMENT_TABLE, rule="G4", kinds=Kinds("kind of unit", {Kind.INFANTRY.value: MOVEMENT[Kind.INFANTRY]})
)


def on_the_ground(campaign: Campaign, setup: Table | None) -> OwnFigures:
    armoury, units = _own(campaign, setup)
    return [
        (TERRAIN_TABLE, armoury.terrain),
        (MOVEMENT_TABLE, armoury.movement),
        (STRUCTURE_TABLE, armoury.structure),
        (UNIT_TABLE, units),
    ]


def on_deck(campaign: Campaign, setup: Table | None) -> OwnFigures:
    """Only infantry fight there, and every deck is clear ground."""
    armoury, units = _own(campaign, setup)
    squares = armoury.rating(Kind.INFANTRY) * armoury.terrains[CLEAR].infantry / 100
    is_stock = squares == MOVEMENT[Kind.INFANTRY].move
    return [
        (DECK_MOVEMENT_TABLE, {} if is_stock else {Kind.INFANTRY.value: Movement(Kind.INFANTRY, squares)}),
        (INFANTRY_TABLE, {key: unit for key, unit in units.items() if unit.kind is Kind.INFANTRY}),
    ]


def _own(campaign: Campaign, setup: Table | None) -> tuple[Armoury, Mapping[str, UnitType]]:
    if setup is None:
        setup = {"armoury": campaign.armoury.get("ground", {}), "unit": changed_units(campaign)}
    armoury = with_movement(read_armoury(setup.get("armoury", {})), setup.get("movement", {}))
    units = unit_table(setup.get("unit", []), [force.get("unit", []) for force in setup.get("force", ())])
    return armoury, {key: unit for key, unit in units.items() if unit != STOCK_UNITS.get(key)}
