"""The unit table as a spreadsheet."""

from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.layout import Layout
from ground.rules.field_plan import name_key
from ground.rules.tables import UNITS
from ground.tables.catalogue import unit_types_of
from ground.tables.forms import MOST_UNIT_TYPES, UnitTypeForm
from ground.tables.models import UnitType

HEADINGS = {
    "name": "Unit | Unit name | Unit type",
    "attack": "Attack | Atk | Damage",
    "range": "Range",
    "hp": "HP | Hit points | Health",
    "kind": "Kind | Type",
    "move": "Move | Speed | Movement",
}
UNIT_TYPES = Catalogue(
    title="Ground units",
    route="ground-tables",
    layout=Layout(UnitTypeForm, HEADINGS),
    entries=unit_types_of,
    blank=lambda campaign: UnitType(campaign=campaign),
    form=lambda data, unit: UnitTypeForm(data, instance=unit),
    same=name_key,
    most=len(UNITS) + MOST_UNIT_TYPES,
)
